"""How the strong bot judges draws, discards and knocks. Costs are in points of deadwood.

The weights were chosen by playing many hands against a bot that always knocks at once.
"""

from functools import cached_property
from random import Random

from .melds import Cards, deadwood, each, unmatched, value
from .reading import Reading, chances_held, danger

FUTURES = 240
# What it is worth to be able to knock, and what it costs to hand the opponent a meld.
KNOCK_WORTH = 5
GIFT_COST = 5
# The opponent may knock first, so the deadwood held now counts for a little.
PRESENT_WEIGHT = 0.05
# An upcard that melds nothing must beat the blind draw it replaces by this much.
TAKE_RATIO = 0.8
TAKE_MARGIN = 0.5
# With the stock this low the opponent is well melded, and a high knock invites an undercut.
LATE_STOCK = 8
LATE_KNOCK = 7
# With no more than this in the stock after drawing, a seat gets no further turn from it.
LAST_TURN_STOCK = 3


def dares_knock(left: int, stock: int) -> bool:
    """Whether to knock with this much deadwood. On the last turn it is that or a void hand."""
    return left <= LATE_KNOCK or not LAST_TURN_STOCK < stock <= LATE_STOCK


class Judge:
    """Compares hands by playing each of them through the same imagined draws."""

    def __init__(self, reading: Reading, random: Random) -> None:
        self._reading = reading
        self._random = random
        # Six draws ahead at the deal, and fewer as a knock grows near.
        self._draws = max(1, min(round(reading.stock / 5), reading.stock // 2 - 1))

    @cached_property
    def _held(self) -> dict[Cards, float]:
        return chances_held(self._reading)

    @cached_property
    def _futures(self) -> list[Cards]:
        unseen = list(each(self._reading.unseen))
        futures: list[Cards] = []
        while len(futures) < FUTURES:
            # Dealing out whole shuffles gives each card its share of the futures, with less noise.
            stock = [card for card in unseen if self._random.random() > self._held[card]]
            self._random.shuffle(stock)
            ends = range(self._draws, len(stock) + 1, self._draws)
            futures += [sum(stock[end - self._draws : end]) for end in ends]
        return futures

    def _cost_after(self, hand: Cards, drawn: Cards) -> int:
        """A hand's deadwood once it has drawn these cards and shed as many of its worst."""
        loose = unmatched(hand | drawn)
        for _ in range(min(self._draws, loose.bit_count())):
            loose ^= 1 << loose.bit_length() - 1
        left = value(loose)
        return left - KNOCK_WORTH if left <= self._reading.knock_limit else left

    def _outlook(self, hand: Cards) -> float:
        later = sum(self._cost_after(hand, drawn) for drawn in self._futures)
        return later / len(self._futures) + PRESENT_WEIGHT * deadwood(hand)

    def _discard_cost(self, hand: Cards, card: Cards) -> float:
        return self._outlook(hand ^ card) + GIFT_COST * danger(card, self._held)

    def wants(self, upcard: Cards, *, free: bool) -> bool:
        """A `free` upcard is the dealer's first: to pass it earns no draw from the stock."""
        hand = self._reading.hand
        now = deadwood(hand)
        then = min(deadwood(hand ^ card | upcard) for card in each(hand))
        melds = deadwood(hand | upcard) <= now
        if then < now and (melds or then <= self._reading.knock_limit < now):
            return True
        spare = list(each(unmatched(hand)))
        if free:
            staying = self._outlook(hand)
            return any(self._discard_cost(hand | upcard, card) < staying for card in spare)
        if then >= now:
            return False
        to_beat = TAKE_RATIO * self._outlook(hand) - TAKE_MARGIN
        return any(self._outlook(hand ^ card | upcard) < to_beat for card in spare)

    def best_discard(self, allowed: Cards) -> Cards:
        hand = self._reading.hand
        # A meld is broken only when nothing else may go.
        left = {card: deadwood(hand ^ card) for card in each(allowed)}
        most = max(deadwood(hand), min(left.values()))
        return min(
            (card for card in left if left[card] <= most),
            key=lambda card: self._discard_cost(hand, card),
        )
