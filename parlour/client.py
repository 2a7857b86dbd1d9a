"""An asyncio client for a Parlour site. It reconnects, resumes and resends by itself."""

import asyncio
import contextlib
import random
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Self, TypeAlias
from urllib.parse import urlsplit, urlunsplit

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode

from .shared import wire

__all__ = ["Client", "RemoteTable", "RequestError"]

Json: TypeAlias = dict[str, Any]

_RESEND_SECONDS = 2.0
_UNAVAILABLE_SECONDS = 0.3
# After this many `unavailable`s in a row, another gateway may do better.
_UNAVAILABLE_LIMIT = 6
_LONGEST_BACK_OFF = 5.0


class RequestError(Exception):
    """The site answered with an `error`."""

    def __init__(self, answer: Json) -> None:
        super().__init__(f"{answer['code']}: {answer['message']}")
        self.code: str = answer["code"]
        self.answer = answer


@dataclass
class RemoteTable:
    """A watched table, kept up to date."""

    id: str
    seq: int = 0
    view: Json = field(default_factory=dict)
    room: Json = field(default_factory=dict)
    #: Every event since the watch began, in order and once each.
    events: list[Json] = field(default_factory=list)
    _events_reach: int | None = None

    @property
    def over(self) -> bool:
        return self.view.get("status") in ("finished", "abandoned")

    @property
    def prompt(self) -> Json | None:
        prompt: Json | None = self.view.get("prompt")
        return prompt

    def _take(self, update: Json) -> bool:
        """Returns whether events were missed."""
        self.seq, self.view = update["seq"], update["view"]
        self.room = update.get("room", self.room)
        reach = update["after"] if self._events_reach is None else self._events_reach
        if update["after"] > reach:
            return True
        self.events += [each for each in update["events"] if each.get("seq", self.seq) > reach]
        self._events_reach = self.seq
        return False


def socket_url(site: str) -> str:
    parts = urlsplit(site if "//" in site else f"//{site}")
    scheme = "wss" if parts.scheme in ("https", "wss") else "ws"
    return urlunsplit(
        (scheme, parts.netloc, parts.path.removesuffix("/ws").rstrip("/") + "/ws", "", "")
    )


class Client:
    """One player. `async with Client(url, name="Ada") as client` returns once they are greeted.

    With several addresses, each reconnection tries the next. `on_message` sees all that arrives.
    """

    def __init__(
        self,
        url: str | Sequence[str],
        name: str | None = None,
        token: str | None = None,
        on_message: Callable[[Json], None] | None = None,
    ) -> None:
        self.token = token
        self.player: Json = {}
        #: The unfinished tables where the player sat at the last `hello`.
        self.seated_at: list[str] = []
        self.standing: Json = {}
        self.tables: dict[str, RemoteTable] = {}
        self.online = False
        self._urls = [socket_url(each) for each in ([url] if isinstance(url, str) else url)]
        self._name = name
        self._on_message = on_message
        self._ids = map((secrets.token_urlsafe(6) + "{}").format, count())
        self._socket: ClientConnection | None = None
        self._pending: dict[str, tuple[bytes, asyncio.Future[Json]]] = {}
        self._changed = asyncio.Event()
        self._unavailable = 0
        self._failure: BaseException | None = None

    async def __aenter__(self) -> Self:
        self._keeping = asyncio.create_task(self._stay_connected())
        try:
            await self.until(lambda: self.online)
        except BaseException:
            await self.close()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        if self._socket:
            self._failure = ConnectionError("the client is closed")
            await self._socket.close()
        self._keeping.cancel()
        await asyncio.wait([self._keeping])

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait for a condition on what the client knows. It is checked after each message."""
        while not condition():
            if self._failure:
                raise self._failure
            await self._changed.wait()

    async def request(self, type: str, **fields: Any) -> Json:
        """Send a request until it is answered. Raises `RequestError` for a refusal."""
        request_id = fields.pop("id", None) or next(self._ids)
        frame = wire.encode({"type": type, "id": request_id, **fields})
        try:
            while True:
                await self.until(lambda: self.online)
                answered = asyncio.get_running_loop().create_future()
                self._pending[request_id] = (frame, answered)
                await self._send(frame)
                try:
                    async with asyncio.timeout(_RESEND_SECONDS):
                        answer: Json = await answered
                except TimeoutError:
                    continue
                if answer["type"] != "error":
                    return answer
                if answer["code"] != "unavailable":
                    raise RequestError(answer)
                await asyncio.sleep(_UNAVAILABLE_SECONDS)
        finally:
            self._pending.pop(request_id, None)

    async def create(self, game: str, seats: int, **fields: Any) -> RemoteTable:
        """Make a table and watch it."""
        created = await self.request("create", game=game, seats=seats, **fields)
        return await self.watch(created["table"])

    async def join(self, table: str) -> RemoteTable:
        await self.request("join", table=table)
        return await self.watch(table)

    async def find_match(self, game: str, seats: int) -> RemoteTable:
        """Queue, wait to be matched, and watch the table."""
        while True:
            await self.request("queue", game=game, seats=seats)
            await self.request("lobby")
            await self.until(lambda: not self.standing["ticket"])
            # With neither a ticket nor a match, the ticket lapsed while this client was away.
            if table := self.standing["match"]:
                return await self.watch(table)

    async def watch(self, table: str, after: int | None = 0) -> RemoteTable:
        """By default `events` go back to the start of the game."""
        watched = self.tables.setdefault(table, RemoteTable(table, _events_reach=after))
        try:
            await self.request("watch", table=table, after=watched._events_reach)
        except RequestError:
            self.tables.pop(table, None)
            raise
        return watched

    async def unwatch(self, table: RemoteTable) -> None:
        self.tables.pop(table.id, None)
        await self.request("unwatch", table=table.id)

    async def next_prompt(self, table: RemoteTable) -> Json | None:
        """Wait until it is this player's turn. Returns None once the game is over."""
        await self.until(lambda: table.prompt or table.over)
        return table.prompt

    async def act(self, table: RemoteTable, action: str, value: Any = None) -> Json:
        prompt = table.prompt["id"] if table.prompt else 0
        return await self.request("act", table=table.id, prompt=prompt, action=action, value=value)

    async def _send(self, frame: bytes) -> None:
        if self._socket:
            with contextlib.suppress(ConnectionClosed):
                await self._socket.send(frame, text=True)

    async def _tell(self, type: str, **fields: Any) -> None:
        """Send a request that nobody waits for. If it is lost, the gateway renews the watch."""
        await self._send(wire.encode({"type": type, "id": next(self._ids), **fields}))

    def _notify(self) -> None:
        self._changed.set()
        self._changed.clear()

    async def _stay_connected(self) -> None:
        failures = 0
        for attempt in count():
            url, told_to_move = self._urls[attempt % len(self._urls)], False
            try:
                async with connect(
                    url, compression=None, max_size=None, proxy=None, open_timeout=3,
                    ping_interval=5, ping_timeout=5, close_timeout=1,
                ) as socket:  # fmt: skip
                    self._socket = socket
                    await self._greet(socket)
                    failures = 0
                    await self._listen(socket)
            except ConnectionClosed as closed:
                told_to_move = bool(closed.rcvd and closed.rcvd.code == CloseCode.SERVICE_RESTART)
            except RequestError as error:
                if error.code != "unavailable":
                    self._failure = error
            except (OSError, WebSocketException):
                pass
            except Exception as error:
                self._failure = error
            self.online, self._socket = False, None
            self._notify()
            if self._failure:
                return
            if not told_to_move:
                await asyncio.sleep(random.uniform(0, min(_LONGEST_BACK_OFF, 0.1 * 2**failures)))
                failures = min(failures + 1, 10)

    async def _greet(self, socket: ClientConnection) -> None:
        proof = {"token": self.token} if self.token else {"name": self._name}
        await self._tell("hello", protocol=wire.PROTOCOL, **proof)
        async with asyncio.timeout(2 * _RESEND_SECONDS):
            while "id" not in (answer := await self._receive(socket)):
                pass
        if answer["type"] == "error":
            raise RequestError(answer)
        self.player, self.token, self.seated_at = (
            answer["player"],
            answer["token"],
            answer["tables"],
        )
        if self.standing:
            await self._tell("lobby")
        for table in list(self.tables.values()):
            await self._tell("watch", table=table.id, after=table._events_reach)
        for frame, _ in list(self._pending.values()):
            await self._send(frame)
        self.online, self._unavailable = True, 0
        self._notify()

    async def _receive(self, socket: ClientConnection) -> Json:
        message: Json = msgspec.json.decode(await socket.recv(decode=False))
        if self._on_message:
            self._on_message(message)
        return message

    async def _listen(self, socket: ClientConnection) -> None:
        while self._unavailable < _UNAVAILABLE_LIMIT:
            message = await self._receive(socket)
            self._unavailable = self._unavailable + 1 if message.get("code") == "unavailable" else 0
            self.standing = message.get("standing", self.standing)
            table = self.tables.get(message["table"]) if message["type"] == "update" else None
            if table and table._take(message):
                await self._tell("watch", table=table.id, after=table._events_reach)
            _, answered = self._pending.get(message.get("id", ""), (b"", None))
            if answered and not answered.done():
                answered.set_result(message)
            self._notify()
