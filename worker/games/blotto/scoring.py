"""The size of the battle, and who wins what."""

from collections.abc import Sequence

TROOPS = 100
FIELDS = 5


def fields_won(ours: Sequence[int], theirs: Sequence[int]) -> float:
    """More troops takes a field, and a tie is half each."""
    halves = sum((mine >= other) + (mine > other) for mine, other in zip(ours, theirs, strict=True))
    # A whole score stays an int, to be shown as 3 and not 3.0.
    return halves / 2 if halves % 2 else halves // 2
