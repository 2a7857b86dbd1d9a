"""What the networks of Oh Hell make of a position. scripts/train_ohhell.py learns their weights."""

from collections.abc import Iterable, Sequence
from math import tanh
from pathlib import Path

from parlour import SUITS
from parlour.library import ACE_HIGH, deck_of

from . import features
from .network import Network

BIDS, CARDS, MAKING, TAKING = (
    Network(Path(__file__).parent / "data" / f"{name}.bin")
    for name in ("bids", "cards", "making", "taking")
)
NUMBERS = {card: number for number, card in enumerate(deck_of(ACE_HIGH))}
_BITS = {card: 1 << number for card, number in NUMBERS.items()}
WHOLE_DECK = sum(_BITS.values())


def as_bits(cards: Iterable[str]) -> int:
    return sum(map(_BITS.__getitem__, cards))


class Holding:
    """One seat's cards, and those that it has not seen, both as bits."""

    def __init__(self, hand: int, unseen: int, trump: str, seats: int, tricks_score: bool) -> None:
        self._hand, self._unseen, self._trump = hand, unseen, SUITS.index(trump)
        self._size, self._seats, self._scoring = hand.bit_count(), seats, int(tricks_score)
        self._features = features.hand_features(hand, unseen, self._trump, seats)

    def best_bids(self, offered: Sequence[int], made: Sequence[int]) -> list[int]:
        """The bids on offer, best first, after those already `made`."""
        size, seats = self._size, self._seats
        bidding = features.bidding_features(made, size, seats, self._scoring)
        hidden = BIDS.hidden(self._features + bidding)

        def worth(bid: int) -> float:
            return BIDS.output(features.bid_features(bid, made, size, seats), hidden)

        return sorted(offered, key=worth, reverse=True)

    def best_cards(
        self, offered: Sequence[str], trick: Sequence[str], needs: Sequence[int]
    ) -> list[str]:
        """The cards on offer, best first. `needs` are the tricks wanted, from this seat on."""
        hand, unseen, trump = self._hand, self._unseen, self._trump
        led, best, winner, found = -1, 0, 0, self._features.copy()
        for seat, card in enumerate(map(NUMBERS.__getitem__, trick), self._seats - len(trick)):
            if not winner or features.beats(card, best, trump):
                led, best, winner = led if winner else card // 13, card, seat
        if trick:
            found.append(features.trick_feature(led, best, unseen, trump))
        found += features.need_features(needs, self._size, len(trick), winner, self._scoring)
        hidden = CARDS.hidden(found)

        def worth(card: str) -> float:
            own = features.card_features(NUMBERS[card], hand, unseen, trump, led, best, needs)
            return CARDS.output(own, hidden)

        return sorted(offered, key=worth, reverse=True)

    def prospects(self, place: int, needs: Sequence[int]) -> tuple[float, float]:
        """Before a trick: the chance of making the bid, and the tricks to come that will score."""
        found = self._features + features.need_features(needs, self._size, place, 0, self._scoring)
        chance = (1 + tanh(MAKING.output(found) / 2)) / 2 if 0 <= needs[0] <= self._size else 0
        return chance, TAKING.output(found) if self._scoring else 0
