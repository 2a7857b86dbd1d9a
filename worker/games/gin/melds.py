"""Melds, deadwood and lay-offs, on sets of cards held as bit masks.

Each rank has four bits, aces lowest. So the next card of a suit is four bits up, no run can turn
the corner from king to ace, and the highest bit of a set is its most costly card.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from parlour import RANKS, SUITS

Cards: TypeAlias = int

_NAMES = [rank + suit for rank in RANKS for suit in SUITS]
BIT = {name: 1 << place for place, name in enumerate(_NAMES)}
DECK = sum(BIT.values())
STEP = len(SUITS)
_CLUBS = sum(BIT[rank + "C"] for rank in RANKS)
_ALL_SUITS = 0b1111
# The cards whose value has each binary digit, so that four counts add up a whole hand.
_ONES, _TWOS, _FOURS, _EIGHTS = (
    sum(bit for name, bit in BIT.items() if min(RANKS.index(name[0]) + 1, 10) & digit)
    for digit in (1, 2, 4, 8)
)


class Layout(NamedTuple):
    """A hand as it is put on the table."""

    melds: tuple[Cards, ...]
    unmatched: Cards
    laid_off: Cards = 0

    @property
    def deadwood(self) -> int:
        return value(self.unmatched)


def mask(names: Iterable[str]) -> Cards:
    return sum(map(BIT.__getitem__, names))


def each(cards: Cards) -> Iterator[Cards]:
    """One card at a time, lowest first."""
    while cards:
        lowest = cards & -cards
        yield lowest
        cards ^= lowest


def names(cards: Cards) -> list[str]:
    return [_NAMES[card.bit_length() - 1] for card in each(cards)]


def value(cards: Cards) -> int:
    """Aces count 1 and faces 10."""
    return (
        (cards & _ONES).bit_count()
        + 2 * (cards & _TWOS).bit_count()
        + 4 * (cards & _FOURS).bit_count()
        + 8 * (cards & _EIGHTS).bit_count()
    )


def same_rank(card: Cards) -> Cards:
    """All four cards of a card's rank."""
    return _ALL_SUITS << (card.bit_length() - 1) // STEP * STEP


def is_set(meld: Cards) -> bool:
    return not meld & ~same_rank(meld & -meld)


def meldable(hand: Cards) -> Cards:
    """The cards that belong to some meld of a hand, whether or not those melds overlap."""
    starts = hand & hand >> STEP & hand >> 2 * STEP
    diamonds, hearts, spades = hand >> 1, hand >> 2, hand >> 3
    threes = (hand & diamonds & (hearts | spades) | hearts & spades & (hand | diamonds)) & _CLUBS
    return starts | starts << STEP | starts << 2 * STEP | hand & threes * _ALL_SUITS


def _melds_from(lowest: Cards, hand: Cards) -> Iterator[Cards]:
    """The melds that hold the lowest card of a hand."""
    run = lowest
    while (longer := run << STEP | lowest) & hand == longer:
        run = longer
        if run.bit_count() >= 3:
            yield run
    alike = hand & same_rank(lowest)
    if alike.bit_count() >= 3:
        yield alike
    if alike.bit_count() == 4:
        yield from (alike ^ other for other in each(alike ^ lowest))


@lru_cache(maxsize=1 << 14)
def _best_melds(cards: Cards) -> tuple[tuple[Cards, ...], ...]:
    """Every way to meld the most value, fewest melds first.

    It is asked about meldable cards alone. The same few turn up in many hands, so the cache hits.
    """
    if not cards:
        return ((),)
    lowest = cards & -cards
    ways = list(_best_melds(meldable(cards ^ lowest)))
    for meld in _melds_from(lowest, cards):
        ways += [(meld, *rest) for rest in _best_melds(meldable(cards ^ meld))]
    most = max(value(sum(melds)) for melds in ways)
    return tuple(sorted((melds for melds in ways if value(sum(melds)) == most), key=len))


def unmatched(hand: Cards) -> Cards:
    """The cards left over by the best melds."""
    return hand - sum(_best_melds(meldable(hand))[0])


def deadwood(hand: Cards) -> int:
    return value(unmatched(hand))


def best_layouts(hand: Cards) -> list[Layout]:
    """Every layout with the least deadwood."""
    return [Layout(melds, hand - sum(melds)) for melds in _best_melds(meldable(hand))]


def _lay_offs(hand: Cards, melds: Sequence[Cards]) -> set[Cards]:
    """Every set of a hand's cards that can be added to these melds, the empty set included."""
    found = {0}
    for meld in melds:
        if is_set(meld):
            found |= {laid | hand & same_rank(meld & -meld) for laid in found}
            continue
        for grow in (int.__lshift__, int.__rshift__):
            run, chains = meld, []
            while card := grow(run, STEP) & ~run & hand:
                run |= card
                chains.append(run ^ meld)
            found |= {laid | chain for laid in found for chain in chains}
    return found


def defence(hand: Cards, knocker: Layout) -> Layout:
    """The defender's best melds and lay-offs, taken together. Nothing is laid off on gin."""
    choices = _lay_offs(hand, knocker.melds if knocker.unmatched else ())
    laid = min(choices, key=lambda laid: (deadwood(hand ^ laid), laid.bit_count(), laid))
    return best_layouts(hand ^ laid)[0]._replace(laid_off=laid)


def showdown(knocker: Cards, defender: Cards) -> tuple[Layout, Layout]:
    """Lay out both hands. Of the knocker's best layouts, take the worst for the defender."""
    pairs = [(layout, defence(defender, layout)) for layout in best_layouts(knocker)]
    return max(pairs, key=lambda pair: pair[1].deadwood)
