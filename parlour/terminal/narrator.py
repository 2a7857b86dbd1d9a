"""Tells one table's news as it comes, and draws the table when there is reason to."""

import time
from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from ..client import RemoteTable
from ..shared.rules.description import Description
from . import board
from .offer import Offer
from .scene import Scene
from .screen import one_line
from .story import told
from .visit import Visit

_RECAP_MOVES = 4
_PAUSES = {
    "game_missing": "its game is not installed just now",
    "rules_unreachable": "its game's server is not answering",
    "rules_fault": "its game has a fault",
}


class Narrator:
    def __init__(self, visit: Visit, game: Description, table: RemoteTable, now: int) -> None:
        """`now` is the server's clock, by which deadlines are set."""
        #: The prompt on the screen, which is the one that a typed move answers.
        self.offer: Offer | None = None
        self.muted = False
        self._visit = visit
        self._game = game
        self._table = table
        self._server_lead = now / 1000 - time.time()
        self._told_up_to = max(0, table.seq - _RECAP_MOVES)
        self._lines_told = 0
        self._seats = table.room["seats"]
        self._paused: str | None = None
        self._drawn_for: object = None
        self._known: object = None

    @property
    def scene(self) -> Scene:
        return Scene(self._game, self._table.room, self._table.view)

    def has_news(self) -> bool:
        return self._facts() != self._known

    def catch_up(self) -> None:
        table, scene = self._table, self.scene
        self._known = self._facts()
        self._visit.screen.show(
            *self._comings_and_goings(scene),
            *self.story(self._told_up_to),
            *self._pause(),
            *self._chat(scene),
        )
        self._told_up_to = table.seq
        self.offer = table.prompt and Offer(scene, table.prompt)
        if (occasion := self._occasion(scene)) != self._drawn_for:
            self._drawn_for = occasion
            self.draw()

    def draw(self) -> None:
        scene, screen = self.scene, self._visit.screen
        screen.show("", *board.board(scene))
        seats = scene.room["seats"]
        if scene.seat is not None and seats[scene.seat]["invited"] and not self._table.over:
            screen.show("", "You are invited. Type accept, or resign to decline.")
        elif not self._table.over and not all(seat["player"] or seat["bot"] for seat in seats):
            link = Text(f"{self._visit.address}/t/{self._table.id}", "bold")
            screen.show("", "Friends can open this link, or give it to parlour play:", link)
            if scene.room["host"] == self._visit.client.player["id"]:
                screen.note("Type bot to seat a bot, or start to play with those who are here.")
        if self.offer:
            screen.show("", *self.offer.lines())

    def story(self, after: int) -> Iterator[RenderableType]:
        scene = self.scene
        for _, events in self._table.moves_after(after):
            yield from told(scene, events)

    def cue(self) -> str:
        view, scene = self._table.view, self.scene
        if not self._visit.client.online:
            return "Reconnecting… "
        if scene.room["paused"]:
            return "Paused… "
        if view["status"] == "open":
            return "Waiting for players… "
        deadlines = view.get("deadlines", {})
        deadline = deadlines.get(str(scene.seat)) or min(deadlines.values(), default=None)
        clock = f"[{_time_left(deadline / 1000 - self._server_lead)}] " if deadline else ""
        if self.offer:
            return f"{clock}> "
        names = ", ".join(scene.names[seat] for seat in view["waiting"])
        return f"{clock}Waiting for {names or 'the game'}… "

    def _facts(self) -> object:
        table = self._table
        return table.seq, table.view, table.room, table.lost, len(table.chat)

    def _occasion(self, scene: Scene) -> object:
        """The table is drawn whenever this changes."""
        table = self._table
        if table.view["status"] == "open":
            return scene.names
        if table.prompt:
            return "prompt", table.prompt["id"]
        if table.over or scene.seat is None:
            return table.seq
        # Between a player's own turns the log says enough, once they have seen the deal.
        return "waiting" if isinstance(self._drawn_for, list | None) else self._drawn_for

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
            elif was["invited"] and not now["invited"]:
                yield Text(f"{name} has accepted.", "dim")
            elif seat != scene.seat and now["connected"] != was["connected"]:
                yield Text(f"{name} is {'here' if now['connected'] else 'away'}.", "dim")

    def _pause(self) -> Iterator[Text]:
        was, self._paused = self._paused, self._table.room["paused"]
        if self._paused and self._paused != was:
            why = _PAUSES.get(self._paused, self._paused)
            yield Text(f"The table and its clock are paused: {why}.", "yellow")
        elif was and not self._paused:
            yield Text("Play goes on.", "yellow")

    def _chat(self, scene: Scene) -> Iterator[Text]:
        lines, self._lines_told = self._table.chat[self._lines_told :], len(self._table.chat)
        for line in [] if self.muted else lines:
            colour = "dim" if line["seat"] is None else scene.colour(line["seat"])
            name = (f"  <{one_line(line['player']['name'])}> ", colour)
            yield Text.assemble(name, one_line(line["text"]))


def _time_left(deadline: float) -> str:
    minutes, seconds = divmod(max(0, round(deadline - time.time())), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}h {minutes:02}m" if hours else f"{minutes}:{seconds:02}"
