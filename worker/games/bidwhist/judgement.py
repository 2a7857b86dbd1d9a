"""What a hand is worth to its declarer: at a glance, and by playing it out on imagined deals."""

from collections.abc import Iterable, Sequence
from random import Random

from parlour import SUITS

from .bids import DIRECTIONS, NO_TRUMPS
from .counting import Count
from .tactics import ACE, Turn, discards
from .tricks import HAND_SIZE, NO_SUIT, SEATS, Ranking, cards_in_play, ranking_for

# In tricks at a glance: what No-Trumps calls for, and a gap too small to choose a direction by.
NO_TRUMPS_TRICKS = 3.5
CLOSE_CALL = 0.3


def rankings_under(kind: str) -> list[Ranking]:
    """What the winner of this kind of bid may declare."""
    if kind == NO_TRUMPS:
        return [ranking_for(direction, None) for direction in DIRECTIONS]
    return [ranking_for(kind, trump) for trump in SUITS]


def at_a_glance(ranking: Ranking, hand: Sequence[str]) -> float:
    """Roughly how many tricks these cards take by themselves."""
    tricks = 0.0
    for card in hand:
        suit, power = ranking.suit[card], ranking.power[card]
        if suit == ranking.trump:
            tricks += 0.7 + 0.1 * max(0, power - 9)
        elif suit != NO_SUIT:
            tricks += {ACE: 0.9, ACE - 1: 0.5, ACE - 2: 0.25, ACE - 3: 0.1}.get(power, 0)
    return tricks


def best_ranking(rankings: Iterable[Ranking], hand: Sequence[str]) -> Ranking:
    return max(rankings, key=lambda ranking: at_a_glance(ranking, hand))


def promising_contracts(hand: Sequence[str]) -> dict[str, Ranking]:
    """The kinds of bid worth playing out, at most two, each with what would be declared."""
    best = {kind: best_ranking(rankings_under(kind), hand) for kind in (*DIRECTIONS, NO_TRUMPS)}
    tricks = {kind: at_a_glance(ranking, hand) for kind, ranking in best.items()}
    first, second = sorted(DIRECTIONS, key=tricks.__getitem__, reverse=True)
    kinds = [first]
    if tricks[NO_TRUMPS] >= NO_TRUMPS_TRICKS:
        kinds.append(NO_TRUMPS)
    elif tricks[first] - tricks[second] < CLOSE_CALL:
        kinds.append(second)
    return {kind: best[kind] for kind in kinds}


def imagined_deals(hand: Sequence[str], jokers: int, random: Random, count: int) -> list[list[str]]:
    """Orders for the unseen cards: three hands, then the kitty."""
    unseen = [card for card in cards_in_play(jokers) if card not in hand]
    return [random.sample(unseen, len(unseen)) for _ in range(count)]


def books_won(ranking: Ranking, hand: Sequence[str], deal: Sequence[str]) -> int:
    """The books that a declarer's side takes if all four play as the strong bot does."""
    others = [list(deal[seat * HAND_SIZE :][:HAND_SIZE]) for seat in range(SEATS - 1)]
    kitty = deal[(SEATS - 1) * HAND_SIZE :]
    buried = discards(ranking, [*hand, *kitty], len(kitty))
    hands = [[card for card in (*hand, *kitty) if card not in buried], *others]

    count = Count(ranking, 0, (card for each in hands for card in each))
    turns = [Turn(count, seat, each) for seat, each in enumerate(hands)]
    books, leader = 1, 0
    for _ in range(HAND_SIZE):
        for place in range(SEATS):
            seat = (leader + place) % SEATS
            card = turns[seat].card()
            hands[seat].remove(card)
            count.note(seat, card)
        leader = (leader + ranking.winner(count.trick)) % SEATS
        books += leader % 2 == 0
        count.trick.clear()
    return books
