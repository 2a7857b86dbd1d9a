"""The bots of Oh Hell."""

from collections.abc import Sequence
from math import exp
from operator import sub
from random import Random
from typing import Any

from parlour import Bot, Move, Search, Sight, Table
from parlour.library import ACE_HIGH_RANKINGS, TrickTurn

from .cards import EXACT_BONUS, hand_sizes
from .estimates import chances, expected_tricks
from .learned import WHOLE_DECK, Holding, as_bits

# The chance that a ruff holds, and that a top card or a lower one survives each player to come.
RUFF_HOLDS, TOP_SURVIVES, LOWER_SURVIVES = 0.9, 0.96, 0.7
# A trick is easier to lose than to find. So bid this much less than the hand is worth, and play
# as if this much more were needed.
CAUTION, HURRY = 0.3, 0.25
MOST_BIDS, MOST_CARDS_WEIGHED = 3, 4
# With fewer cards in hand than this, a playout goes on to the end.
FEWEST_ESTIMATED = 3


def nearest_bids(hand: Sequence[str], seats: int, trump: str, offered: Sequence[int]) -> list[int]:
    """The bids on offer, the likeliest first."""
    tricks = expected_tricks(hand, seats, trump) - CAUTION
    return sorted(offered, key=lambda bid: abs(bid - tricks))


def chance_now(turn: TrickTurn, card: str, later: float) -> float:
    """The chance that a card takes this trick. `later` is its chance of taking some trick."""
    trump, to_come = turn.ranking.trump, len(turn.to_come)
    if card in turn.losing:
        return 0
    if not to_come:
        return 1
    if card[1] == trump and turn.trick and turn.trick[0][1] != trump:
        return RUFF_HOLDS
    if turn.is_top(card):
        return 1 if card[1] == trump else TOP_SURVIVES**to_come
    return later * LOWER_SURVIVES**to_come


def choose_card(turn: TrickTurn, needed: int, tricks_score: bool) -> str:
    """The card that leaves the hand's tricks nearest to the bid, and least in doubt."""
    if needed <= 0:
        return turn.to_win() if needed and tricks_score else turn.to_lose()
    later = chances(len(turn.others) + 1, len(turn.hand), turn.ranking.trump)
    short = needed + HURRY - sum(map(later.__getitem__, turn.hand))

    def squared_miss(card: str) -> float:
        kept = later[card]
        now = chance_now(turn, card, kept)
        return (short + kept - now) ** 2 + now * (1 - now) - kept * (1 - kept)

    return min(turn.cards, key=squared_miss)


def trump_of(sight: Sight) -> str:
    return sight.cards("upcard")[0][1]


def bids_of(sight: Sight) -> list[int]:
    hand = sight.cards(f"hand:{sight.seat}")
    return nearest_bids(hand, sight.seats, trump_of(sight), sight.choices("bid"))


def turn_of(sight: Sight) -> TrickTurn:
    return TrickTurn.seen(sight, ACE_HIGH_RANKINGS[trump_of(sight)], sight.cards("upcard"))


def easy(sight: Sight) -> Move:
    if "bid" in sight.actions:
        return Move("bid", bids_of(sight)[0])
    own = sight.view["infos"][f"tricks:{sight.seat}"]["args"]
    tricks_score = sight.options["scoring"] == "tricks"
    return Move("play", [choose_card(turn_of(sight), own["bid"] - own["won"], tricks_score)])


def candidates(sight: Sight) -> list[Move]:
    """The moves that are worth a search, in the order that the networks like them."""
    infos, seat, seats = sight.view["infos"], sight.seat, sight.seats
    keys = [f"tricks:{(seat + step) % seats}" for step in range(seats)]
    needs = [infos[key]["args"]["bid"] - infos[key]["args"]["won"] for key in keys if key in infos]
    hand = as_bits(sight.cards(f"hand:{seat}"))
    table = trump_of(sight), seats, sight.options["scoring"] == "tricks"
    if "bid" in sight.actions:
        holding = Holding(hand, WHOLE_DECK - hand - as_bits(sight.cards("upcard")), *table)
        bids = holding.best_bids(sight.choices("bid"), needs)
        return [Move("bid", bid) for bid in bids[:MOST_BIDS]]
    turn = turn_of(sight)
    cards = Holding(hand, as_bits(turn.unseen), *table).best_cards(turn.cards, turn.trick, needs)
    different = turn.distinct(cards[0])
    return [Move("play", [card]) for card in cards if card in different][:MOST_CARDS_WEIGHED]


def holding_at(table: Table[Any], seat: int) -> Holding:
    hand, shown = as_bits(table.cards(f"hand:{seat}")), table.cards("trick") + table.cards("upcard")
    for each in range(table.seats):
        shown += table.cards(f"won:{each}")
    unseen, tricks_score = WHOLE_DECK - hand - as_bits(shown), table.options["scoring"] == "tricks"
    return Holding(hand, unseen, table.state.trump, table.seats, tricks_score)


def needs_at(table: Table[Any], seat: int) -> list[int]:
    needs = list(map(sub, table.state.bids, table.state.tricks))
    return needs[seat:] + needs[:seat]


def rollout(table: Table[Any], seat: int, actions: Any, _: Random) -> Move:
    name, offered = actions[0].name, actions[0].options
    if name == "bid":
        made = needs_at(table, seat)[1 + (table.state.dealer - seat) % table.seats :]
        return Move(name, holding_at(table, seat).best_bids(offered, made)[0])
    if len(offered) > 1:
        needs = needs_at(table, seat)
        offered = holding_at(table, seat).best_cards(offered, table.cards("trick"), needs)
    return Move(name, [offered[0]])


def expected_points(table: Table[Any]) -> list[float] | None:
    """Each seat's likely points. None unless a trick is to be led, and stopping would save much."""
    if table.cards("trick") or len(table.cards("hand:0")) < FEWEST_ESTIMATED:
        return None
    state, [leader], points = table.state, table.waiting, []
    # In the last of several hands the standings matter, and only the end shows who wins.
    is_last = 0 < len(state.history) == len(hand_sizes(table)) - 1
    if is_last or f"tricks:{state.dealer}" not in table.infos:
        return None
    for seat, (bid, won) in enumerate(zip(state.bids, state.tricks, strict=True)):
        place = (seat - leader) % table.seats
        chance, to_come = holding_at(table, seat).prospects(place, needs_at(table, seat))
        if table.options["scoring"] == "tricks":
            points.append(chance * EXACT_BONUS + won + to_come)
        else:
            points.append(chance * (EXACT_BONUS + bid))
    return points


def bid_chance(table: Table[Any], seat: int, move: Move) -> float:
    tricks = expected_tricks(table.cards(f"hand:{seat}"), table.seats, table.state.trump)
    return max(exp(-0.8 * (tricks - CAUTION - move.value) ** 2), 0.03)


LEVELS: dict[str, Bot] = {
    "easy": easy,
    "strong": Search(
        rollout=rollout,
        candidates=candidates,
        likelihood={"bid": bid_chance},
        horizon=8,
        evaluate=expected_points,
        fallback=lambda sight: candidates(sight)[0],
        moves=3500,
    ),
}
