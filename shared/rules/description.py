"""What a game says about itself: enough for the lobby and the table to draw it."""

import re
from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from .cards import NAMED_DECKS
from .errors import RulesError
from .text import Strings, Text

Scalar: TypeAlias = bool | int | str
MAX_SEATS = 10
NAME = re.compile(r"[a-z][a-z0-9_-]{0,31}")


def is_one_of(value: object, allowed: tuple[Scalar, ...]) -> bool:
    """Like `in`, but JSON's `true` and `1.0` are not `1`."""
    return any(type(value) is type(each) and value == each for each in allowed)


class Zone(Struct, frozen=True):
    """A place for cards. A per-seat zone named `hand` is addressed as `hand:0`, `hand:1`…"""

    name: str
    per_seat: bool = False
    visible: Literal["all", "owner", "none"] = "none"
    layout: Literal["stack", "fan", "row", "trick"] = "stack"
    label: Text | None = None


class Option(Struct, frozen=True, omit_defaults=True):
    """A choice made when a table is created: one of `values`, or a whole number in a range."""

    name: str
    label: Text
    default: Scalar
    values: tuple[Scalar, ...] = ()
    labels: tuple[Text, ...] = ()
    min: int | None = None
    max: int | None = None
    # The seat counts at which it matters, when not all. Forms hide it at the others.
    seats: tuple[int, ...] = ()

    def allows(self, value: object) -> bool:
        if self.min is not None and self.max is not None:
            return type(value) is int and self.min <= value <= self.max
        return is_one_of(value, self.values)


class Face(Struct, frozen=True, omit_defaults=True):
    """How to draw one of a game's own cards."""

    label: Text
    symbol: str = ""
    color: Literal["black", "red", "green", "blue", "yellow", "purple"] = "black"


class Description(Struct, frozen=True):
    id: str
    name: Text
    seats: tuple[int, ...]
    deck: str | tuple[str, ...] | None
    zones: tuple[Zone, ...]
    version: str = "1"
    summary: Text = ""
    how_to_play: Text = ""
    options: tuple[Option, ...] = ()
    strings: Strings = {}
    faces: dict[str, Face] = {}
    order: tuple[str, ...] = ()
    bots: tuple[str, ...] = ()
    # What the rules give away on purpose. Only the test kit reads these.
    mentions: tuple[str, ...] = ()
    disclosing: tuple[str, ...] = ()
    overt: tuple[str, ...] = ()

    def with_defaults(self, options: Mapping[str, Any]) -> dict[str, Scalar]:
        return {each.name: options.get(each.name, each.default) for each in self.options}

    def with_deck_zone(self) -> "Description":
        """Cards start in `deck`, so a game that has some and declares none gets a hidden one."""
        if self.deck and all(zone.name != "deck" for zone in self.zones):
            return replace(self, zones=(Zone("deck"), *self.zones))
        return self

    def check(self) -> None:
        """Raise `RulesError` if no table could be played from this description."""
        names = [zone.name for zone in self.zones]
        for name in (self.id, *names):
            if not NAME.fullmatch(name):
                raise RulesError(f"{name!r} must be lower-case letters, digits, - and _")
        if not self.seats or not all(1 <= count <= MAX_SEATS for count in self.seats):
            raise RulesError(f"seats must list counts from 1 to {MAX_SEATS}")
        if isinstance(self.deck, str) and self.deck not in NAMED_DECKS:
            raise RulesError('deck must be "52", "54", a list of cards or null')
        if not all(self.deck or ()):
            raise RulesError("a card needs a name")
        if len(set(names)) < len(names):
            raise RulesError("two zones share a name")
        for zone in self.zones:
            if zone.visible == "owner" and not zone.per_seat:
                raise RulesError(f"zone {zone.name} is visible to its owner, so must be per_seat")
            if zone.name == "deck" and zone.per_seat:
                raise RulesError("zone deck cannot be per_seat")
        if len({option.name for option in self.options}) < len(self.options):
            raise RulesError("two options share a name")
        for option in self.options:
            if [option.min, option.max].count(None) != (2 if option.values else 0):
                raise RulesError(f"option {option.name} needs either values, or min and max")
            if not option.allows(option.default):
                raise RulesError(f"option {option.name} does not allow its own default")
            if option.labels and len(option.labels) != len(option.values):
                raise RulesError(f"option {option.name} needs one label for each value")
