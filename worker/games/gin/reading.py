"""What a seat can tell about the cards from the play so far."""

from typing import NamedTuple

from parlour import Sight

from .melds import BIT, DECK, STEP, Cards, each, mask, same_rank, value
from .scoring import KNOCK_LIMIT

# What multiplies the odds that the opponent holds a card: each neighbour of it that they took,
# each that they refused, and its being worth more than a card they have already thrown away.
NEAR_TAKEN = 2.5
NEAR_REFUSED = 0.6
ABOVE_DISCARD = 0.3
MOST_LIKELY = 0.9


class Reading(NamedTuple):
    hand: Cards
    pile: Cards
    # The opponent's cards that came from the pile, and those they discarded or left lying there.
    taken: Cards
    refused: Cards
    lowest_discard: int
    stock: int
    knock_limit: int

    @property
    def unseen(self) -> Cards:
        return DECK ^ self.hand ^ self.pile ^ self.taken


def read(sight: Sight) -> Reading:
    """Go through the moves since the deal."""
    theirs = f"hand:{1 - sight.seat}"
    moves = []
    for event in reversed(sight.events):
        if event["effect"] in ("shuffle", "start"):
            break
        if event["effect"] == "move":
            moves.append(event)

    taken = refused = upcard = 0
    lowest_discard = 10
    for move in reversed(moves):
        cards = mask(move.get("cards", ()))
        if move["to"] == "discard":
            upcard = cards
            if move["from"] == theirs:
                taken &= ~cards
                refused |= cards
                lowest_discard = min(lowest_discard, value(cards))
        elif move["to"] == theirs and move["from"] == "discard":
            taken |= cards
        elif move["to"] == theirs:
            refused |= upcard
    return Reading(
        hand=mask(sight.cards(f"hand:{sight.seat}")),
        pile=mask(sight.cards("discard")),
        taken=taken,
        refused=refused,
        lowest_discard=lowest_discard,
        stock=sight.count("deck"),
        knock_limit=sight.view["infos"].get("knock_limit", KNOCK_LIMIT),
    )


def _partners(card: Cards) -> list[tuple[Cards, Cards]]:
    """Each pair of cards that makes a meld with this one."""
    first, second, third = each(same_rank(card) ^ card)
    below, above = card >> STEP, card << STEP & DECK
    runs = [(below >> STEP, below), (below, above), (above, above << STEP & DECK)]
    return [(first, second), (first, third), (second, third), *filter(all, runs)]


PARTNERS = {card: _partners(card) for card in BIT.values()}
NEIGHBOURS = {
    card: (same_rank(card) ^ card | card >> STEP | card << STEP) & DECK for card in BIT.values()
}


def _weight(card: Cards, reading: Reading) -> float:
    near_taken = (NEIGHBOURS[card] & reading.taken).bit_count()
    near_refused = (NEIGHBOURS[card] & reading.refused).bit_count()
    weight = NEAR_TAKEN**near_taken * NEAR_REFUSED**near_refused
    if value(card) > reading.lowest_discard and not near_taken:
        return weight * ABOVE_DISCARD
    return weight


def chances_held(reading: Reading) -> dict[Cards, float]:
    """How likely the opponent is to hold each card that they might."""
    weights = {card: _weight(card, reading) for card in each(reading.unseen)}
    scale = (len(weights) - reading.stock) / sum(weights.values())
    chances = {card: min(weight * scale, MOST_LIKELY) for card, weight in weights.items()}
    return chances | dict.fromkeys(each(reading.taken), 1.0)


def danger(card: Cards, held: dict[Cards, float]) -> float:
    """The chance that a discard gives the opponent a meld."""
    safe = 1.0
    for one, other in PARTNERS[card]:
        safe *= 1 - held.get(one, 0) * held.get(other, 0)
    return 1 - safe
