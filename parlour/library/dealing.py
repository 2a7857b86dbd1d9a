"""Dealing from the zone `deck`, and gathering the cards back into it."""

from collections.abc import Iterable
from typing import Any

from ..shared.rules.table import Table
from ..shared.rules.text import text
from .seats import give_badge, seats_from


def announce_dealer(table: Table[Any], dealer: int) -> None:
    """Move the dealer's badge to this seat, and say so in the log."""
    give_badge(table, dealer, "dealer", text("Dealer"))
    table.say(text("{who:seat} deals.", who=dealer))


def deal(table: Table[Any], count: int, dealer: int = -1, to: str = "hand") -> None:
    """Give each seat that is still in a packet of `count` cards, from the dealer's left."""
    for seat in seats_from(table, dealer + 1):
        table.move("deck", f"{to}:{seat}", count=count)


def deal_all(table: Table[Any], dealer: int = -1, to: str = "hand") -> None:
    """Share out the whole deck. The seats first from the dealer's left get any odd cards."""
    seats = seats_from(table, dealer + 1)
    each, odd = divmod(len(table.cards("deck")), len(seats))
    for place, seat in enumerate(seats):
        if count := each + (place < odd):
            table.move("deck", f"{to}:{seat}", count=count)


def draw_up(table: Table[Any], size: int, seats: Iterable[int], to: str = "hand") -> None:
    """Fill these seats' hands to `size`, one after another, for as long as the deck lasts."""
    for seat in seats:
        count = min(size - len(table.cards(f"{to}:{seat}")), len(table.cards("deck")))
        if count > 0:
            table.move("deck", f"{to}:{seat}", count=count)


def turn_up(table: Table[Any], to: str = "upcard") -> str:
    """Move the deck's top card to a zone, and return it."""
    table.move("deck", to, count=1)
    return table.cards(to)[-1]


def gather(table: Table[Any], *zones: str, per_seat: Iterable[str] = ()) -> None:
    """Return every seat's `per_seat` zones and then the other zones to the deck, and shuffle it."""
    owned = [f"{zone}:{seat}" for zone in per_seat for seat in range(table.seats)]
    for zone in (*owned, *zones):
        if table.cards(zone):
            table.move(zone, "deck")
    table.shuffle("deck")
