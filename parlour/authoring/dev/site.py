"""Serves the panel, and under /seat/N/ the real client with a socket that sits in that seat."""

import asyncio
import contextlib
import time
from importlib import resources
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
import orjson
from aiohttp import WSMsgType, web
from msgspec import Struct
from msgspec.structs import replace

from ...gateway.sockets.parsing import id_within, parse_request
from ...shared.protocol import presenters, wire
from ...shared.protocol.catalog import catalog_entry
from ...shared.refusals import Refusal
from ...shared.settings import StartupError
from ..server import json_response
from .frames import panel_state, player_in, update_for
from .loaders import RulesLoader
from .table import TABLE, Deal, DevTable, Played

_SEAT = r"/seat/{seat:\d|spectator}"
# There is only one table, so each of these requests deals it again.
_NEW_TABLE_REQUESTS = ("create", "play_now", "queue", "rematch")
_NO_CACHE = {"Cache-Control": "no-cache"}


class _PanelCommand(Struct):
    """A message from the panel."""

    do: Literal["deal", "undo", "bot", "reload"]
    deal: Deal = Deal()
    seat: int = 0


class _Watch(NamedTuple):
    """What a watching socket has been sent."""

    seat: int | None
    edition: int
    seq: int


class DevSite:
    def __init__(self, table: DevTable, loader: RulesLoader) -> None:
        self._table, self._loader = table, loader
        # Changes await the rules, so they must take turns.
        self._change_lock = asyncio.Lock()
        self._panels: set[web.WebSocketResponse] = set()
        self._watchers: dict[web.WebSocketResponse, _Watch] = {}
        self._client_files = _files_in(Path(str(resources.files("parlour.web"))))
        self._panel_files = _files_in(Path(__file__).with_name("panel"))
        self.app = web.Application()
        self.app.add_routes(
            [
                web.get("/ws", self._panel_socket),
                web.get(_SEAT + "/ws", self._seat_socket),
                web.get(_SEAT + "/api/site", self._about),
                web.get(_SEAT + "/api/catalog", self._catalog),
                web.get(_SEAT + "/api/games", self._games),
                web.get(_SEAT + "/api/games/{game}", self._game),
                web.get(_SEAT + "/t/{table}", self._table_page),
                web.get(_SEAT + "/{file:.*}", self._file),
                web.get("/{file:.*}", self._file),
            ]
        )

    async def reload(self) -> str:
        """Load the rules again and replay the table on them. Returns a line on how that went."""
        table = self._table
        async with self._change_lock:
            try:
                table.game = await self._loader.load()
                await table.start(table.deal, table.moves)
            except StartupError as error:
                table.problem = str(error)
            await self._publish()
        return table.problem or f"Reloaded, and replayed to move {len(table.moves)}."

    async def _file(self, request: web.Request) -> web.FileResponse:
        files = self._client_files if "seat" in request.match_info else self._panel_files
        if path := files.get(request.match_info["file"] or "index.html"):
            return web.FileResponse(path, headers=_NO_CACHE)
        raise web.HTTPNotFound

    async def _table_page(self, _: web.Request) -> web.Response:
        page = self._client_files["index.html"].read_bytes().replace(b'href="./"', b'href="../"', 1)
        return web.Response(body=page, content_type="text/html", headers=_NO_CACHE)

    async def _about(self, _: web.Request) -> web.Response:
        about = {"name": "Parlour", "admit": "everyone", "embedders": [], "development": True}
        return web.json_response(body=orjson.dumps(about))

    async def _games(self, _: web.Request) -> web.Response:
        return json_response({"games": [self._table.game.description]})

    async def _game(self, _: web.Request) -> web.Response:
        return json_response(self._table.game.description)

    async def _catalog(self, _: web.Request) -> web.Response:
        return json_response({"games": [catalog_entry(self._table.game.description)]})

    async def _panel_socket(self, request: web.Request) -> web.WebSocketResponse:
        socket = await _accept(request)
        self._panels.add(socket)
        try:
            await _send(socket, panel_state(self._table))
            async for frame in socket:
                with contextlib.suppress(msgspec.DecodeError, TypeError):
                    await self._run_command(msgspec.json.decode(frame.data, type=_PanelCommand))
        finally:
            self._panels.discard(socket)
        return socket

    async def _run_command(self, command: _PanelCommand) -> None:
        if command.do == "reload":
            await self.reload()
            return
        async with self._change_lock:
            if command.do == "deal":
                await self._table.start(command.deal)
            elif command.do == "bot":
                await self._table.play_for(command.seat)
            else:
                self._table.undo()
            await self._publish()

    async def _seat_socket(self, request: web.Request) -> web.WebSocketResponse:
        socket, named = await _accept(request), request.match_info["seat"]
        seat = int(named) if named.isdecimal() else None
        answered: set[str] = set()
        try:
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT:
                    break
                try:
                    asked = parse_request(frame.data.encode())
                    # The client repeats a request while slow rules are still on it.
                    if asked.id not in answered:
                        answered.add(asked.id)
                        await self._answer(socket, seat, asked)
                except Refusal as refusal:
                    await _send(socket, wire.error_for(id_within(frame.data.encode()), refusal))
        finally:
            self._watchers.pop(socket, None)
        return socket

    async def _answer(
        self, socket: web.WebSocketResponse, seat: int | None, asked: wire.Request
    ) -> None:
        table = self._table
        answer: wire.Message = wire.Ok(asked.id)
        match asked:
            case wire.Hello():
                answer = wire.Ok(
                    asked.id, player=presenters.player(player_in(seat)), token=TABLE, tables=[]
                )
            case wire.Ping():
                answer = wire.Ok(asked.id, now=int(time.time() * 1000), ready=True)
            case wire.Lobby():
                nothing = wire.Standing(ticket=None, match=None, tables=[])
                answer = wire.Ok(asked.id, standing=nothing)
            case wire.Unwatch():
                self._watchers.pop(socket, None)
            case wire.Watch() if table.steps:
                self._watchers[socket] = _Watch(seat, table.edition, len(table.steps))
                after = len(table.steps) if asked.after is None else asked.after
                answer = replace(update_for(table, seat, after), id=asked.id)
            case wire.Watch():
                raise Refusal("unknown_table")
            case _:
                async with self._change_lock:
                    try:
                        answer = await self._change(seat, asked)
                    finally:
                        await self._publish()
        await _send(socket, answer)

    async def _change(self, seat: int | None, asked: wire.Request) -> wire.Message:
        table = self._table
        if asked.__struct_config__.tag in _NEW_TABLE_REQUESTS:
            await table.start(replace(table.deal, seed=""))
            return wire.Ok(asked.id, table=TABLE, seat=seat)
        if not isinstance(asked, wire.Act | wire.Leave):
            raise Refusal("bad_message", detail="this is a development table, with no lobby.")
        if seat is None or not table.steps or seat >= table.state.position.seats:
            raise Refusal("not_seated")
        if isinstance(asked, wire.Leave):
            await table.resign(seat)
            return wire.Ok(asked.id)
        await table.act(Played(seat, asked.action, asked.value), asked.prompt)
        return replace(update_for(table, seat, len(table.steps)), id=asked.id)

    async def _publish(self) -> None:
        table = self._table
        for socket, (seat, edition, seq) in list(self._watchers.items()):
            if edition == table.edition and seq < len(table.steps) and socket in self._watchers:
                self._watchers[socket] = _Watch(seat, edition, len(table.steps))
                await _send(socket, update_for(table, seat, seq))
        for socket in list(self._panels):
            await _send(socket, panel_state(table))


def _files_in(folder: Path) -> dict[str, Path]:
    """Index a folder's files. Requests are looked up here, so their paths never reach the disk."""
    return {str(each.relative_to(folder)): each for each in folder.rglob("*") if each.is_file()}


async def _accept(request: web.Request) -> web.WebSocketResponse:
    """Open a socket for our own pages only, since any page in the browser can reach loopback."""
    own = f"http://{request.host}"
    if request.headers.get("Origin", own) != own:
        raise web.HTTPForbidden
    socket = web.WebSocketResponse()
    await socket.prepare(request)
    return socket


async def _send(socket: web.WebSocketResponse, message: object) -> None:
    with contextlib.suppress(ConnectionError):
        await socket.send_str(wire.encode(message).decode())
