"""The input loop at one table: reads each line as a move or a command, and carries it out."""

from ..client import RemoteTable, RequestError
from ..shared.rules.actions import Move
from ..shared.rules.bots import usual_level
from ..shared.rules.description import Description
from . import board, results
from .menu import Item, listing
from .move_text import as_line
from .moves import names_a_move, read_move
from .name_matching import InputError
from .screen import Quit
from .session import Session
from .table_printer import TablePrinter

_COMMANDS = {
    "table": "draw the table again, as does an empty line",
    "scores": "every score sheet, and all cards on display",
    "log": "all that has happened",
    "rules": "how to play",
    "hint": "what a bot would play, against bots or where the table allows it",
    "undo": "take your last move back, against bots",
    "say": "chat, as in: say well played",
    "mute": "hide the chat, or show it again",
    "resign": "give up the game, or your seat at a table that has not started",
    "lobby": "go to the lobby and keep your seat",
    "quit": "leave Parlour and keep your seat",
    "help": "this list. Put / before a command that could be read as a move",
}
# These are left out of `help`, because the table prints a hint when they apply.
_SEATING_COMMANDS = ("accept", "bot", "start")


async def run_table(session: Session, game: Description, table: RemoteTable) -> None:
    """Run until the game is over or the player goes to the lobby."""
    printer = TablePrinter(session, game, table, (await session.request("ping"))["now"])
    await _TableLoop(session, table, printer).run()
    await session.wait(session.client.unwatch(table))


class _TableLoop:
    def __init__(self, session: Session, table: RemoteTable, printer: TablePrinter) -> None:
        self._session, self._client, self._screen = session, session.client, session.screen
        self._table = table
        self._printer = printer
        self._staying = True

    async def run(self) -> None:
        table, printer = self._table, self._printer
        self._screen.note("Type help for the commands.")
        while self._staying:
            if table.lost:
                raise table.lost
            printer.print_changes()
            if table.over:
                self._screen.show("", *results.outcome(printer.snapshot))
                return
            event = self._client.until(printer.has_changed)
            wanted = bool(printer.choices) or self._invited
            if (
                line := await self._screen.line_or(event, printer.prefix, wanted=wanted)
            ) is not None:
                await self._handle_line(line)

    @property
    def _invited(self) -> bool:
        seat = self._table.view["seat"]
        return seat is not None and self._table.room["seats"][seat]["invited"]

    async def _handle_line(self, line: str) -> None:
        choices, snapshot = self._printer.choices, self._printer.snapshot
        word, _, rest = line.removeprefix("/").partition(" ")
        command = {"": "table", "?": "help", "exit": "quit"}.get(word, word.lower())
        known = command in _COMMANDS or command in _SEATING_COMMANDS
        try:
            if line.startswith("/") or (known and not (choices and names_a_move(choices, line))):
                await self._run_command(command, rest.strip())
            elif choices:
                move = read_move(choices, line)
                await self._session.wait(
                    self._client.act(self._table, *move, prompt=choices.prompt)
                )
            elif snapshot.seat is None:
                raise InputError("You are only watching. Type help for the commands.")
            else:
                raise InputError("It is not your turn. Type help for the commands.")
        except InputError as error:
            self._screen.show(snapshot.text(str(error), "yellow"))
        except RequestError as error:
            if error.code == "unauthorized":
                raise
            self._screen.show(snapshot.text(error.answer.get("text") or error.message, "yellow"))

    async def _run_command(self, command: str, rest: str) -> None:
        screen, printer, snapshot = self._screen, self._printer, self._printer.snapshot
        match command:
            case "table":
                printer.draw()
            case "scores":
                sheets = [
                    results.sheet(snapshot, it) for it in snapshot.view.get("sheets", {}).values()
                ]
                shows = [board.show(snapshot, it) for it in snapshot.view.get("shows", {}).values()]
                ended = snapshot.view.get("last_hand")
                last_hand = [results.hand_result(snapshot, ended)] if ended else []
                screen.show(board.seats(snapshot), *sheets, *last_hand, *shows)
            case "log":
                screen.show(*(list(printer.log_after(0)) or ["Nothing has happened yet."]))
            case "rules":
                screen.show(
                    snapshot.text(snapshot.game.how_to_play or "This game has no written rules.")
                )
            case "hint":
                await self._show_hint()
            case "undo":
                await self._request("take_back")
            case "say":
                await self._request("chat", text=rest)
            case "mute":
                printer.muted = not printer.muted
                screen.note("The chat is hidden." if printer.muted else "The chat is shown.")
            case "accept" if self._invited:
                await self._request("join")
            case "bot":
                await self._seat_bot()
            case "start":
                await self._request("start")
            case "resign":
                await self._resign()
            case "lobby":
                self._staying = False
            case "quit":
                raise Quit
            case _:
                items = [Item(name, name, meaning) for name, meaning in _COMMANDS.items()]
                screen.show(listing(items, first=None))

    async def _request(self, type: str, **fields: object) -> None:
        await self._session.request(type, table=self._table.id, **fields)

    async def _show_hint(self) -> None:
        choices = self._printer.choices
        hint = await self._session.request("hint", table=self._table.id)
        if choices and choices.prompt == self._table.prompt:
            lead = "No bot has advice. You may play" if hint["level"] == "random" else "Hint"
            line = as_line(choices, Move(hint["action"], hint["value"]))
            self._screen.show(choices.snapshot.text(f"{lead}: {line}", "magenta"))

    async def _seat_bot(self) -> None:
        seats = enumerate(self._table.room["seats"])
        free = [seat for seat, occupant in seats if not (occupant["player"] or occupant["bot"])]
        if not free:
            raise InputError("There is no free seat.")
        level = usual_level(self._printer.snapshot.game.bots)
        await self._request("seat_bot", seat=free[0], level=level)

    async def _resign(self) -> None:
        table, seated = self._table, self._table.view["seat"] is not None
        all_in = all(
            it["bot"] or (it["player"] and not it["invited"]) for it in table.room["seats"]
        )
        out = str(table.view["seat"]) in table.view.get("retired", {})
        losing = (
            seated
            and all_in
            and not (out or table.room["paused"] or table.room.get("drop_in"))
            and table.view["status"] == "playing"
        )
        if losing and (await self._screen.ask("Resign and lose? (y/n) ")).lower()[:1] != "y":
            return
        if seated:
            await self._request("leave")
        if losing:
            # If the others play on, the leaver is shown a spectator's view.
            await self._session.wait(
                self._client.until(lambda: table.over or table.lost or table.view["seat"] is None)
            )
        self._staying = losing and table.view["seat"] is not None
