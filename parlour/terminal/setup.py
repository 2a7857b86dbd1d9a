"""Asks how a game is to be played: with whom, at how many seats, and with which options."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from ..shared.rules.bots import usual_level
from ..shared.rules.description import Description, Option, Scalar
from .formatting import TextFormatter
from .menu import Item, choose
from .screen import Screen

Mode: TypeAlias = Literal["bots", "queue", "invite", "now"]

_CLOCKS = ("none", "relaxed", "fast")


@dataclass
class Setup:
    """The player's choices for one game, remembered from one table to the next.

    `table` holds the seats, bot level and clock, and `options` the game's own options.
    """

    game: Description
    table: dict[str, Scalar] = field(default_factory=dict)
    options: dict[str, Scalar] = field(default_factory=dict)

    @property
    def seats(self) -> int:
        return int(self.table.get("seats", self.game.usual_seats))

    def create_fields(self, *, bots: bool) -> dict[str, Any]:
        fields = {"game": self.game.id, "seats": self.seats, "options": self.options}
        return {**self.table, **fields, "bots": self.seats - 1 if bots else 0}

    def play_now_fields(self) -> dict[str, Any]:
        """Only what the player has chosen, so that otherwise any table will do."""
        chosen = {name: it for name, it in self.table.items() if name != "clock"}
        return {**chosen, "game": self.game.id, "options": self.options or None}

    async def ask(self, screen: Screen) -> Mode | None:
        """Show the menu until the player picks how to play. Returns None if they go back."""
        formatter = TextFormatter(self.game)
        while True:
            match await choose(
                screen, formatter.plain(self.game.name), list(self._items(formatter))
            ):
                case (Option() as option, dict() as chosen):
                    chosen[option.name] = await _ask_for(screen, formatter, option)
                case "rules":
                    screen.show("", formatter.text(self.game.how_to_play))
                case choice:
                    mode: Mode | None = choice
                    return mode

    def _items(self, formatter: TextFormatter) -> Iterator[Item[Any]]:
        game = self.game
        bots = {1: "Play alone", 2: "Play a bot"}.get(self.seats, "Play with bots")
        yield Item("bots", bots, aliases=["bot", "bots", "play"])
        if self.seats > 1:
            yield Item("queue", "Queue", "for whoever comes; usual options, with a clock")
            yield Item("invite", "Invite friends", "with a link", ["link"])
            yield Item("now", "Play now", "with bots, whose seats people may take", ["now"])
        settings = [
            (Option("seats", "Seats", game.usual_seats, tuple(game.seats)), self.table),
            (Option("level", "Level", usual_level(game.bots), tuple(game.bots)), self.table),
            (Option("clock", "Clock", "none", _CLOCKS), self.table),
            *((option, self.options) for option in game.options),
        ]
        for option, chosen in settings:
            matters = not option.seats or self.seats in option.seats
            if matters and (len(option.values) > 1 or option.min is not None):
                label, value = (
                    formatter.plain(option.label),
                    chosen.get(option.name, option.default),
                )
                name = label.partition(":")[0]
                yield Item(
                    (option, chosen), name, _name_of(formatter, option, value), [option.name]
                )
        if game.how_to_play:
            yield Item("rules", "How to play", aliases=["rules", "help"])
        yield Item(None, "Back")


def house_rules(formatter: TextFormatter, values: Mapping[str, Scalar]) -> str:
    """The options that are not at their default, in words, or "" if there are none."""
    return "; ".join(
        f"{formatter.plain(option.label)}: {_name_of(formatter, option, value)}"
        for option in formatter.game.options
        if (value := values.get(option.name, option.default)) != option.default
        and option.allows(value)
    )


def _name_of(formatter: TextFormatter, option: Option, value: Scalar) -> str:
    return formatter.plain(option.labels[option.values.index(value)] if option.labels else value)


async def _ask_for(screen: Screen, formatter: TextFormatter, option: Option) -> Scalar:
    label = formatter.plain(option.label)
    if option.values:
        items = [Item(value, _name_of(formatter, option, value)) for value in option.values]
        numbered = not any(item.name[:1].isdigit() for item in items)
        return await choose(screen, label, items, numbered=numbered)
    while True:
        try:
            number = int(await screen.ask(f"{label} ({option.min} to {option.max}): "))
        except ValueError:
            number = None
        if number is not None and option.allows(number):
            return number
        screen.warn(f"Type a whole number from {option.min} to {option.max}.")
