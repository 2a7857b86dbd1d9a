"""Going round the table."""

from typing import Any

from ..shared.rules.table import Table
from ..shared.rules.text import Text

#: The usual sides of four, with partners opposite.
PARTNERS = ((0, 2), (1, 3))


def seats_from(table: Table[Any], first: int) -> list[int]:
    """The seats that have not retired, in the order of play, from `first` or the next one in."""
    seats, retired = ((first + step) % table.seats for step in range(table.seats)), table.retired
    return [seat for seat in seats if seat not in retired]


def next_seat(table: Table[Any], seat: int) -> int:
    """The first seat to the left of this one that has not retired."""
    return seats_from(table, seat + 1)[0]


def give_badge(table: Table[Any], seat: int, name: str, text: Text) -> None:
    """Put a badge on one seat, and take the badge of that name off every other."""
    for each in range(table.seats):
        table.decorate(each, name, text if each == seat else None)


def clear_badges(table: Table[Any], name: str) -> None:
    """Take the badge of this name off every seat."""
    for seat in range(table.seats):
        table.decorate(seat, name, None)
