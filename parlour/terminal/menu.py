"""A numbered list to pick from, by number or by name."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from rich.table import Table
from rich.text import Text

from .matching import Mistake, either, meant, named
from .screen import Leaving, Screen

Value = TypeVar("Value")


class Item(NamedTuple, Generic[Value]):
    value: Value
    name: str
    detail: str = ""
    #: Other words that pick it.
    aliases: Sequence[str] = ()


def listing(items: Sequence[Item[Value]], first: int | None = 1) -> Table:
    table = Table.grid(padding=(0, 2))
    for place, item in enumerate(items):
        number = "" if first is None else str(first + place)
        table.add_row(Text(f"{number:>3}", "cyan"), item.name, Text(item.detail, "dim"))
    return table


def picked(items: Sequence[Item[Value]], typed: str, *, numbered: bool = True) -> Value:
    if numbered and typed in (numbers := [str(place + 1) for place in range(len(items))]):
        return items[numbers.index(typed)].value
    find = named if typed.isdecimal() else meant
    fitting = find(typed, [(item, [item.name, *item.aliases]) for item in items])
    if len(fitting) == 1:
        return fitting[0].value
    if typed.lower() == "quit":
        raise Leaving
    if fitting or not numbered:
        raise Mistake(f"Which one: {either(item.name for item in fitting or items)}?")
    raise Mistake(f"Type a number from 1 to {len(items)}, or the start of a name.")


async def choose(
    screen: Screen, title: str, items: Sequence[Item[Value]], *, numbered: bool = True
) -> Value:
    screen.show("", Text(title, "bold"), listing(items, 1 if numbered else None))
    while True:
        try:
            return picked(items, await screen.ask(), numbered=numbered)
        except Mistake as mistake:
            screen.warn(str(mistake))
