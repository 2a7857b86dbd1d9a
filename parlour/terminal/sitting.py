"""Sits at one table: tells what happens, asks for moves, and obeys commands."""

import time
from collections.abc import Iterator
from functools import partial

from rich.console import RenderableType
from rich.text import Text

from ..client import RemoteTable, RequestError
from ..shared.rules.description import Description
from . import board
from .matching import Mistake
from .menu import Item, listing
from .moves import names_a_move, read_move
from .offer import Offer
from .scene import Scene
from .screen import Leaving
from .story import told
from .visit import Visit

_COMMANDS = {
    "table": "draw the table again, as does an empty line",
    "scores": "every score sheet, and all cards on display",
    "log": "all that has happened",
    "rules": "how to play",
    "resign": "give up the game, or your seat at a table that has not started",
    "lobby": "go to the lobby and keep your seat",
    "quit": "leave Parlour and keep your seat",
    "help": "this list. Put / before a command that could be read as a move",
}
_RECAP_MOVES = 4


class Sitting:
    def __init__(self, visit: Visit, game: Description, table: RemoteTable) -> None:
        self._visit, self._client, self._screen = visit, visit.client, visit.screen
        self._game = game
        self._table = table
        self._told_up_to = max(0, table.seq - _RECAP_MOVES)
        self._seats = table.room["seats"]
        self._drawn_for: object = None
        self._offer: Offer | None = None
        self._server_lead = 0.0
        self._staying = True

    async def run(self) -> None:
        """Returns when the game is over, or the player goes to the lobby."""
        client, table = self._client, self._table
        pong = await self._visit.request("ping")
        self._server_lead = pong["now"] / 1000 - time.time()
        self._screen.note("Type help for the commands.")
        while self._staying:
            if table.lost:
                raise table.lost
            self._catch_up()
            if table.over:
                self._screen.show("", *board.outcome(self._scene))
                break
            change = client.until(partial(self._has_changed, self._news()))
            line = await self._screen.line_or(change, self._cue, wanted=bool(self._offer))
            if line is not None:
                await self._consider(line)
        await self._visit.wait(client.unwatch(table))

    @property
    def _scene(self) -> Scene:
        return Scene(self._game, self._table.room, self._table.view)

    def _news(self) -> object:
        table = self._table
        return table.view, table.room, table.lost

    def _has_changed(self, known: object) -> bool:
        return self._news() != known

    # Telling

    def _catch_up(self) -> None:
        table, scene = self._table, self._scene
        self._screen.show(*self._comings_and_goings(scene), *self._story(self._told_up_to))
        self._told_up_to = table.seq
        self._offer = table.prompt and Offer(scene, table.prompt)
        if table.view["status"] == "open":
            occasion: object = scene.names
        elif table.prompt:
            occasion = ("prompt", table.prompt["id"])
        elif table.over or scene.seat is None:
            occasion = table.seq
        else:
            # Between a player's own turns the log says enough, once they have seen the table.
            occasion = "waiting" if isinstance(self._drawn_for, list | None) else self._drawn_for
        if occasion != self._drawn_for:
            self._drawn_for = occasion
            self._draw()

    def _draw(self) -> None:
        scene = self._scene
        self._screen.show("", *board.board(scene))
        if scene.view["status"] == "open":
            link = Text(f"{self._visit.address}/t/{self._table.id}", "bold")
            self._screen.show("Friends can open this link, or give it to parlour play:", link)
        elif self._offer:
            self._screen.show("", *self._offer.lines())

    def _story(self, after: int) -> Iterator[RenderableType]:
        scene = self._scene
        for _, events in self._table.moves_after(after):
            yield from told(scene, events)

    def _comings_and_goings(self, scene: Scene) -> Iterator[Text]:
        before, self._seats = self._seats, scene.room["seats"]
        for seat, (was, now) in enumerate(zip(before, self._seats, strict=False)):
            name = scene.names[seat]
            if not now["player"] or was["player"] != now["player"]:
                continue
            if now["held"] and not was["held"]:
                yield Text(f"A bot stands in for {name}.", "yellow")
            elif now["timeouts"] > was["timeouts"]:
                yield Text(f"{name} ran out of time.", "yellow")
            elif seat != scene.seat and now["connected"] != was["connected"]:
                yield Text(f"{name} is {'here' if now['connected'] else 'away'}.", "dim")

    def _cue(self) -> str:
        view, scene = self._table.view, self._scene
        if not self._client.online:
            return "Reconnecting… "
        if view["status"] == "open":
            return "Waiting for players… "
        deadlines = view.get("deadlines", {})
        deadline = deadlines.get(str(scene.seat)) or min(deadlines.values(), default=None)
        clock = f"[{time_left(deadline / 1000 - self._server_lead)}] " if deadline else ""
        if self._offer:
            return f"{clock}> "
        return f"{clock}Waiting for {', '.join(scene.names[seat] for seat in view['waiting'])}… "

    # Obeying

    async def _consider(self, line: str) -> None:
        offer = self._offer
        word, _, rest = line.removeprefix("/").partition(" ")
        command = {"": "table", "?": "help", "exit": "quit"}.get(word, word.lower())
        try:
            if line.startswith("/") or (
                command in _COMMANDS and not (offer and names_a_move(offer, line))
            ):
                await self._obey(command, rest.strip())
            elif offer:
                move = read_move(offer, line)
                await self._visit.wait(self._client.act(self._table, *move, prompt=offer.prompt))
            elif self._table.view["seat"] is None:
                raise Mistake("You are only watching. Type help for the commands.")
            else:
                raise Mistake("It is not your turn. Type help for the commands.")
        except Mistake as mistake:
            self._screen.show(self._scene.text(str(mistake), "yellow"))
        except RequestError as error:
            if error.code == "unauthorized":
                raise
            self._screen.show(self._scene.text(error.answer.get("text") or error.message, "yellow"))

    async def _obey(self, command: str, rest: str) -> None:
        screen, scene = self._screen, self._scene
        match command:
            case "table":
                self._draw()
            case "scores":
                sheets = [board.sheet(scene, it) for it in scene.view.get("sheets", {}).values()]
                shows = [board.show(scene, it) for it in scene.view.get("shows", {}).values()]
                screen.show(board.seats(scene), *sheets, *shows)
            case "log":
                screen.show(*(list(self._story(0)) or ["Nothing has happened yet."]))
            case "rules":
                screen.show(scene.text(self._game.how_to_play or "This game has no written rules."))
            case "resign":
                await self._resign()
            case "lobby":
                self._staying = False
            case "quit":
                raise Leaving
            case _:
                items = [Item(name, name, meaning) for name, meaning in _COMMANDS.items()]
                screen.show(listing(items, first=None))

    async def _resign(self) -> None:
        table = self._table
        playing = table.view["status"] == "playing" and table.view["seat"] is not None
        if playing and (await self._screen.ask("Resign and lose? (y/n) ")).lower()[:1] != "y":
            return
        if table.view["seat"] is not None:
            await self._visit.request("leave", table=table.id)
        if playing:
            await self._visit.wait(self._client.until(lambda: table.over or table.lost))
        self._staying = playing


def time_left(deadline: float) -> str:
    minutes, seconds = divmod(max(0, round(deadline - time.time())), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}h {minutes:02}m" if hours else f"{minutes}:{seconds:02}"
