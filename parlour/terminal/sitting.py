"""Sits at one table: asks for moves, and obeys commands."""

from ..client import RemoteTable, RequestError
from ..shared.rules.description import Description
from . import board
from .matching import Mistake
from .menu import Item, listing
from .moves import names_a_move, read_move
from .narrator import Narrator
from .screen import Leaving
from .visit import Visit

_COMMANDS = {
    "table": "draw the table again, as does an empty line",
    "scores": "every score sheet, and all cards on display",
    "log": "all that has happened",
    "rules": "how to play",
    "say": "chat, as in: say well played",
    "mute": "hide the chat, or show it again",
    "resign": "give up the game, or your seat at a table that has not started",
    "lobby": "go to the lobby and keep your seat",
    "quit": "leave Parlour and keep your seat",
    "help": "this list. Put / before a command that could be read as a move",
}
# The table itself says when these are of use.
_SEATING_COMMANDS = ("accept", "bot", "start")


async def sit_at(visit: Visit, game: Description, table: RemoteTable) -> None:
    """Returns when the game is over, or the player goes to the lobby."""
    narrator = Narrator(visit, game, table, (await visit.request("ping"))["now"])
    await _Sitting(visit, table, narrator).run()
    await visit.wait(visit.client.unwatch(table))


class _Sitting:
    def __init__(self, visit: Visit, table: RemoteTable, narrator: Narrator) -> None:
        self._visit, self._client, self._screen = visit, visit.client, visit.screen
        self._table = table
        self._narrator = narrator
        self._staying = True

    async def run(self) -> None:
        table, narrator = self._table, self._narrator
        self._screen.note("Type help for the commands.")
        while self._staying:
            if table.lost:
                raise table.lost
            narrator.catch_up()
            if table.over:
                self._screen.show("", *board.outcome(narrator.scene))
                return
            news = self._client.until(narrator.has_news)
            wanted = bool(narrator.offer) or self._invited
            if (line := await self._screen.line_or(news, narrator.cue, wanted=wanted)) is not None:
                await self._consider(line)

    @property
    def _invited(self) -> bool:
        seat = self._table.view["seat"]
        return seat is not None and self._table.room["seats"][seat]["invited"]

    async def _consider(self, line: str) -> None:
        offer, scene = self._narrator.offer, self._narrator.scene
        word, _, rest = line.removeprefix("/").partition(" ")
        command = {"": "table", "?": "help", "exit": "quit"}.get(word, word.lower())
        known = command in _COMMANDS or command in _SEATING_COMMANDS
        try:
            if line.startswith("/") or (known and not (offer and names_a_move(offer, line))):
                await self._obey(command, rest.strip())
            elif offer:
                move = read_move(offer, line)
                await self._visit.wait(self._client.act(self._table, *move, prompt=offer.prompt))
            elif scene.seat is None:
                raise Mistake("You are only watching. Type help for the commands.")
            else:
                raise Mistake("It is not your turn. Type help for the commands.")
        except Mistake as mistake:
            self._screen.show(scene.text(str(mistake), "yellow"))
        except RequestError as error:
            if error.code == "unauthorized":
                raise
            self._screen.show(scene.text(error.answer.get("text") or error.message, "yellow"))

    async def _obey(self, command: str, rest: str) -> None:
        screen, narrator, scene = self._screen, self._narrator, self._narrator.scene
        match command:
            case "table":
                narrator.draw()
            case "scores":
                sheets = [board.sheet(scene, it) for it in scene.view.get("sheets", {}).values()]
                shows = [board.show(scene, it) for it in scene.view.get("shows", {}).values()]
                screen.show(board.seats(scene), *sheets, *shows)
            case "log":
                screen.show(*(list(narrator.story(0)) or ["Nothing has happened yet."]))
            case "rules":
                screen.show(scene.text(scene.game.how_to_play or "This game has no written rules."))
            case "say":
                await self._ask_table("chat", text=rest)
            case "mute":
                narrator.muted = not narrator.muted
                screen.note("The chat is hidden." if narrator.muted else "The chat is shown.")
            case "accept" if self._invited:
                await self._ask_table("join")
            case "bot":
                await self._seat_bot()
            case "start":
                await self._ask_table("start")
            case "resign":
                await self._resign()
            case "lobby":
                self._staying = False
            case "quit":
                raise Leaving
            case _:
                items = [Item(name, name, meaning) for name, meaning in _COMMANDS.items()]
                screen.show(listing(items, first=None))

    async def _ask_table(self, type: str, **fields: object) -> None:
        await self._visit.request(type, table=self._table.id, **fields)

    async def _seat_bot(self) -> None:
        seats = enumerate(self._table.room["seats"])
        free = [seat for seat, sitter in seats if not (sitter["player"] or sitter["bot"])]
        if not free:
            raise Mistake("There is no free seat.")
        levels = self._narrator.scene.game.bots
        await self._ask_table("seat_bot", seat=free[0], level=levels[0] if levels else "random")

    async def _resign(self) -> None:
        table, seated = self._table, self._table.view["seat"] is not None
        all_in = all(
            it["bot"] or (it["player"] and not it["invited"]) for it in table.room["seats"]
        )
        losing = seated and all_in and table.view["status"] == "playing"
        if losing and (await self._screen.ask("Resign and lose? (y/n) ")).lower()[:1] != "y":
            return
        if seated:
            await self._ask_table("leave")
        if losing:
            await self._visit.wait(self._client.until(lambda: table.over or table.lost))
        self._staying = losing
