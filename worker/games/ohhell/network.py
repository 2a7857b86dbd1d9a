"""A neural network with one hidden layer, quick enough in plain Python for a search's playouts."""

from collections.abc import Iterable
from functools import cached_property
from itertools import repeat
from pathlib import Path
from struct import Struct
from typing import TypeAlias

#: A kind and three small numbers, which together say one thing about a position or a choice.
Feature: TypeAlias = tuple[int, int, int, int]

UNITS = 64
#: A row of the file: a feature, and then its weight for each hidden unit.
ROW = Struct(f"{4 + UNITS}b")
#: What 1 in the file stands for, and what each unit adds to the output, or takes from it in turn.
WEIGHT_STEP, UNIT_SHARE = 1 / 48, 1 / 4

# All the units are held in one integer, sixteen bits each, so that one addition updates them all.
# Each starts from the middle of fifteen bits, where its top bit tells whether it is positive.
_ONES = sum(1 << 16 * unit for unit in range(UNITS))
_AT_REST = _ONES << 14
_ZEROS = repeat(0)


class Network:
    """Each hidden unit sums a weight for every feature, and counts only if it is positive."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def _weights(self) -> dict[tuple[int, ...], int]:
        return {
            row[:4]: sum([weight << 16 * unit for unit, weight in enumerate(row[4:])])
            for row in ROW.iter_unpack(self.path.read_bytes())
        }

    def hidden(self, features: Iterable[Feature]) -> int:
        """The hidden units after these features, which several outputs can then share."""
        return sum(map(self._weights.get, features, _ZEROS), _AT_REST)

    def output(self, features: Iterable[Feature], hidden: int = _AT_REST) -> float:
        """A feature that was never met in training weighs nothing."""
        hidden = sum(map(self._weights.get, features, _ZEROS), hidden)
        positive = hidden & (hidden >> 14 & _ONES) * 0x3FFF
        # Modulo 2**16 + 1, a number is the alternating sum of its sixteen-bit digits.
        return ((positive + 0x8000) % 0x10001 - 0x8000) * (WEIGHT_STEP * UNIT_SHARE)
