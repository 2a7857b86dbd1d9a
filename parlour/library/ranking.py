"""Decks, rank orders, following suit and winning a trick."""

from collections.abc import Sequence
from functools import cached_property

from ..shared.rules.cards import SUITS

ACE_HIGH = "23456789TJQKA"


def deck_of(ranks: str, suits: str = SUITS) -> tuple[str, ...]:
    """One card of each rank in each suit. `deck_of("9TJQKA")` is Euchre's deck."""
    return tuple(rank + suit for suit in suits for rank in ranks)


class Ranking:
    """How cards follow and beat each other under one contract.

    `ranks` are lowest first. The cards in `top`, lowest first too, are trumps above all others,
    whatever suit they show. With no `trump` they have no suit, and never win.
    """

    def __init__(
        self, ranks: str = ACE_HIGH, trump: str | None = None, top: Sequence[str] = ()
    ) -> None:
        self.trump = trump
        #: The suit that each card counts as, or "" for none.
        self.suit = {card: card[1] for card in deck_of(ranks)}
        #: Each card's strength within that suit.
        self.power = {card: ranks.index(card[0]) for card in self.suit}
        for power, card in enumerate(top, len(ranks)):
            self.suit[card], self.power[card] = (trump, power) if trump else ("", -1)

    @cached_property
    def higher(self) -> dict[str, frozenset[str]]:
        """For each card, the cards of its suit that beat it."""
        return {
            card: frozenset(
                it for it in self.suit if self.suit[it] == suit and self.beats(it, card)
            )
            for card, suit in self.suit.items()
        }

    @cached_property
    def lower(self) -> dict[str, frozenset[str]]:
        """For each card, the cards of its suit that it beats."""
        return {
            card: frozenset(it for it in self.suit if card in self.higher[it]) for card in self.suit
        }

    @cached_property
    def worth(self) -> dict[str, int]:
        """A number for each card, by which any trump sorts above any other card."""
        above_all = len(self.power)
        return {
            it: power + above_all * (self.suit[it] == self.trump)
            for it, power in self.power.items()
        }

    def groups(self) -> list[list[str]]:
        """Each suit's cards, lowest first, for `table.order`. Colours alternate, trumps last."""
        cards = sorted(self.power, key=self.power.__getitem__)
        before, trump, after = "CDSH".partition(self.trump or "H")
        suits = [it for it in ("", *after, *before, trump) if it in self.suit.values()]
        return [[card for card in cards if self.suit[card] == suit] for suit in suits]

    def suit_led(self, trick: Sequence[str]) -> str | None:
        """The suit to follow. If a card with no suit is led, the next card sets it."""
        for card in trick:
            if self.suit[card]:
                return self.suit[card]
        return None

    def playable(self, hand: Sequence[str], trick: Sequence[str]) -> Sequence[str]:
        """The cards that follow suit, or the whole hand if none does."""
        led = self.suit_led(trick)
        return [card for card in hand if self.suit[card] == led] or hand

    def beats(self, card: str, best: str) -> bool:
        """Whether `card` takes the trick from `best`, the card that is winning it."""
        if self.suit[card] == self.suit[best]:
            return self.power[card] > self.power[best]
        return self.suit[card] == self.trump or not self.suit[best]

    def winner(self, trick: Sequence[str]) -> int:
        """The index of the card that is winning a trick. Of equal cards, the first wins."""
        best = 0
        for place in range(1, len(trick)):
            if self.beats(trick[place], trick[best]):
                best = place
        return best


#: The usual ranking under each trump suit, and under "" for none.
ACE_HIGH_RANKINGS = {trump: Ranking(ACE_HIGH, trump or None) for trump in ("", *SUITS)}
