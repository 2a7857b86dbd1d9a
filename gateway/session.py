"""One client's conversation: who they are, what they watch, and where each request goes."""

from collections.abc import Callable, Iterator
from itertools import count

import msgspec

from ..shared import batches, keys, wire
from ..shared.commands import Ask, Gone, Present
from ..shared.records import decode_player, decode_table
from ..shared.refusals import Refusal
from ..shared.store import StoreError
from .hub import Hub
from .identity import checked_name, new_guest
from .limits import Allowance
from .parsing import id_within, parse_request

# What the requests that make a worker replay a log, or a gateway read many tables, count as.
_HEAVY_REQUEST = 10

_socket_numbers = count(1)


class Session:
    __slots__ = (
        *("_address", "_allowance", "_awaits_match", "_hub", "_send", "_tables"),
        *("_wants_standing", "number", "player"),
    )

    def __init__(self, hub: Hub, address: str, send: Callable[[bytes], None]) -> None:
        self.number = next(_socket_numbers)
        self.player: wire.Player | None = None
        self._hub = hub
        self._address = address
        self._send = send
        self._allowance = Allowance(hub.settings.rate_limit)
        self._tables: set[str] = set()
        self._wants_standing = False
        self._awaits_match: str | None = None
        hub.relay.listeners[self.number] = self

    def close(self) -> None:
        relay = self._hub.relay
        del relay.listeners[self.number]
        for partition, present in self.watches():
            relay.send(partition, Gone(self.number, present.player.id, present.table))

    # What the relay asks of it

    def deliver(self, note: bytes, frame: bytes) -> None:
        if note == batches.MATCHED:
            self._awaits_match = None
        elif note != batches.NO_NOTE:
            self._tables.discard(note.decode())
        self._send(frame)

    def refuse(self, request: str | None, refusal: Refusal) -> None:
        self._send(wire.encode(wire.error_for(request, refusal)))

    def watches(self) -> Iterator[tuple[str, Present]]:
        if player := self.player:
            yield (
                keys.LOBBY,
                Present(self.number, player, None, self._wants_standing, self._awaits_match),
            )
            for table in self._tables:
                yield keys.partition_of(table), Present(self.number, player, table)

    # Requests

    def receive(self, frame: bytes) -> None:
        try:
            self._charge(1)
            self._route(parse_request(frame))
        except Refusal as refusal:
            self.refuse(id_within(frame), refusal)

    def _charge(self, cost: int) -> None:
        if not self._allowance.take(cost):
            raise Refusal("too_fast")

    def _route(self, request: wire.Request) -> None:
        hub = self._hub
        if isinstance(request, wire.Hello):
            self._greet(request)
            return
        if self.player is None:
            raise Refusal("hello_first")
        if isinstance(request, wire.Ping):
            self._send(wire.encode(wire.Ok(request.id, now=hub.now, ready=hub.relay.writable)))
            return

        partition = keys.LOBBY
        if isinstance(request, wire.TableRequest | wire.Join):
            if not keys.is_table_id(request.table, hub.partitions):
                raise Refusal("unknown_table")
            # A join passes through the lobby, which counts each player's tables.
            if not isinstance(request, wire.Join):
                partition = keys.partition_of(request.table)
        match request:
            case wire.Watch():
                self._begin_watch(request)
            case wire.Unwatch():
                self._tables.discard(request.table)
            case wire.Lobby():
                self._wants_standing = True
            case wire.Queue():
                self._awaits_match = request.id
        hub.relay.send(partition, Ask(self.number, self.player, request))

    def _begin_watch(self, request: wire.Watch) -> None:
        limit = self._hub.settings.watches_per_socket
        if request.table not in self._tables and len(self._tables) >= limit:
            raise Refusal("too_many_watches", limit=limit)
        if request.after is not None:
            self._charge(_HEAVY_REQUEST - 1)
        self._tables.add(request.table)

    def _greet(self, hello: wire.Hello) -> None:
        hub = self._hub
        if hello.protocol != wire.PROTOCOL:
            raise Refusal("bad_protocol", protocol=wire.PROTOCOL)
        known = self.player if hello.token is None else hub.tokens.holder(hello.token)
        if known and hello.name is None:
            player = known
        else:
            name = checked_name(hello.name or "")
            if known is None and not hub.addresses.admit_guest(self._address):
                raise Refusal("too_many_guests")
            player = wire.Player(known.id, name) if known else new_guest(name)
        if known:
            self._charge(_HEAVY_REQUEST - 1)

        if self.player and self.player.id != player.id:
            # A new number, so that nothing on its way to the last player reaches this one.
            self.close()
            self.number = next(_socket_numbers)
            self._tables, self._wants_standing, self._awaits_match = set(), False, None
            hub.relay.listeners[self.number] = self
        self.player = player
        hub.relay.send(*next(self.watches()))
        if known:
            hub.spawn(self._welcome_back(hello.id, player))
        else:
            self._welcome(hello.id, player, [])

    def _welcome(self, request: str, player: wire.Player, tables: list[str]) -> None:
        token = self._hub.tokens.issue(player)
        self._send(wire.encode(wire.Ok(request, player, token, tables)))

    async def _welcome_back(self, request: str, player: wire.Player) -> None:
        store = self._hub.store
        try:
            stored = await store.call("GET", keys.player(player.id))
            listed = decode_player(stored).tables if stored else {}
            # The lobby hears of a game's end a moment late, so each table is asked too.
            records = await store.run([("GET", keys.table(table)) for table in listed])
            tables = [
                record.id
                for record in map(decode_table, filter(None, records))
                if not record.state.position.over and record.seat_of(player.id) is not None
            ]
        except StoreError:
            self.refuse(request, Refusal("unavailable"))
        except msgspec.DecodeError:
            self.refuse(request, Refusal("site_fault"))
        else:
            self._welcome(request, player, tables)
