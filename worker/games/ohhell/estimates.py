"""How many tricks a hand of Oh Hell is likely to take."""

from collections.abc import Sequence
from functools import cache
from math import exp

from parlour.library import ACE_HIGH_RANKINGS

# How fast a card's chance falls with each higher card that is dealt, in trumps and outside them.
TRUMP_FALL, PLAIN_FALL = 0.22, 0.7
BEST_PLAIN_CHANCE = 0.95


@cache
def chances(seats: int, size: int, trump: str) -> dict[str, float]:
    """Each card's chance of a trick, scaled so that an average hand takes its share."""
    ranking, dealt = ACE_HIGH_RANKINGS[trump], (seats - 1) * size / (51 - size)
    trumps = [exp(-TRUMP_FALL * higher * dealt) for higher in range(13)]
    plain = [exp(-PLAIN_FALL * higher * dealt) for higher in range(13)]
    scale = min(max((52 / seats - sum(trumps)) / (3 * sum(plain)), 0.05), BEST_PLAIN_CHANCE)
    return {
        card: trumps[len(higher)] if card[1] == trump else scale * plain[len(higher)]
        for card, higher in ranking.higher.items()
    }


def expected_tricks(hand: Sequence[str], seats: int, trump: str) -> float:
    return sum(map(chances(seats, len(hand), trump).__getitem__, hand))
