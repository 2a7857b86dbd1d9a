"""One player in a worker's memory: their record, and their sockets."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ...shared.durations import DAY_MS
from ...shared.model.format import FORMAT
from ...shared.model.players import PlayerRecord, decode_player
from ...shared.model.tables import ReplyTo
from ...shared.model.unknown_fields import unknown_fields, with_fields
from ...shared.protocol import batches, presenters, wire
from ...shared.protocol.chat_limits import chat_limits
from ...shared.protocol.commands import QueueEntry
from ...shared.storage import keys
from ...shared.storage.store import Call
from ..runtime.context import PartitionContext
from ..runtime.entities import Entity
from ..runtime.idempotency import IdempotencyLog
from ..runtime.publisher import SocketId

# How long a guest who has never finished a game is kept. Their token then starts a new record.
_NEW_GUEST_DAYS = 7


def player_reads(player: str) -> list[Call]:
    """The reads whose replies `Player` takes."""
    key = keys.player(player)
    return [("GET", key), ("LRANGE", keys.requests_of(key), 0, -1)]


def own_request_key(purpose: str, request_id: str) -> str:
    """A key for `Player.requests` that is too long for a client to send as an id. So a client that
    uses one id twice cannot have this outcome taken for another request's."""
    return f"{purpose} {request_id}".rjust(wire.MAX_ID_LENGTH + 1, "#")


class Reservation(NamedTuple):
    """A place in a player's limit on tables, kept until a request has been answered."""

    #: None while the request waits for the lobby to set the player's ticket aside.
    table: str | None
    at: int
    #: For a challenge to one player, that player's id and the game.
    challenge: tuple[str, str] | None = None


class Player(Entity):
    """Change `record` in place. `flush` finds the change, and has it sent and stored.

    Most players are idle between batches, so only the encoded record is kept, in a quarter of the
    memory. Do not hold on to `record` past the batch.
    """

    __slots__ = (
        "_context",
        "_encoded",
        "_record",
        "_unknown_fields",
        "_writes",
        "away_since",
        "invitations_due",
        "queued",
        "queued_at",
        "requests",
        "reservations",
        "sockets",
    )

    def __init__(self, context: PartitionContext, player: str, replies: Sequence[Any]) -> None:
        super().__init__(player)
        stored, requests = replies
        # A player who has no stored record gets an empty one.
        record = decode_player(stored) if stored else PlayerRecord(FORMAT, player)
        self._record: PlayerRecord | None = record
        self._encoded: bytes = stored or wire.encode(record)
        self.requests = IdempotencyLog(requests)
        #: For each of the player's sockets, whether it has asked for their standing.
        self.sockets: dict[SocketId, bool] = {}
        #: Since when they have been queued with no socket.
        self.away_since: int | None = None
        self.reservations: dict[ReplyTo, Reservation] = {}
        #: By challenger and game, when room was kept for a challenge whose table has yet to report.
        self.invitations_due: dict[tuple[str, str], int] = {}
        #: What the lobby was last told of their ticket, and when. After a load it is told again.
        self.queued = record.ticket and QueueEntry(record.player, record.ticket)
        self.queued_at: int | None = None
        self._context = context
        self._unknown_fields = unknown_fields(stored, PlayerRecord) if stored else b""
        self._writes: Sequence[Call] = ()
        if record.ticket is None:
            self.timer = None

    @property
    def record(self) -> PlayerRecord:
        if self._record is None:
            self._record = decode_player(self._encoded)
        return self._record

    @record.setter
    def record(self, record: PlayerRecord) -> None:
        self._record = record

    def send_standing(self, sockets: Sequence[SocketId]) -> None:
        if sockets:
            frame = wire.encode(wire.NewStanding(presenters.standing(self.record)))
            self._send(sockets, frame, batches.NO_NOTE)

    def send_match(self, sockets: Iterable[SocketId]) -> None:
        if match := self.record.announced_match:
            self.send_matched(match.table, sockets)

    def send_matched(self, table: str, sockets: Iterable[SocketId]) -> None:
        summary = known.summary if (known := self.record.tables.get(table)) else None
        tournament = summary.round.tournament if summary and summary.round else None
        self._send(sockets, wire.encode(wire.Matched(table, tournament)), batches.MATCHED)

    def reauthenticate(self, sockets: Iterable[SocketId]) -> None:
        """Have gateways read the record again, and rename or sign out these sockets by it."""
        self._send(sockets, wire.encode(chat_limits(self.record)), batches.REFRESH)

    def _send(self, sockets: Iterable[SocketId], frame: bytes, note: bytes) -> None:
        for gateway, socket in sockets:
            self._context.publisher.send(gateway, [socket], frame, note)

    def flush(self) -> None:
        kept = b"" if self.record.erased else self._unknown_fields
        encoded = with_fields(wire.encode(self.record), kept)
        if encoded != self._encoded:
            self._encoded, self._writes = encoded, self._record_writes(encoded)
            self.send_standing([socket for socket, wanted in self.sockets.items() if wanted])
        if not self.record.ticket:
            self._record = None
        if not self.reservations:
            # An emptied dict keeps its memory until it is cleared.
            self.reservations.clear()

    def in_use(self) -> bool:
        return bool(self.sockets or (self._record and self._record.ticket))

    def drop_gateway(self, gateway: str, *, died: bool) -> bool:
        dropped = [socket for socket in self.sockets if socket[0] == gateway]
        for socket in dropped:
            del self.sockets[socket]
        return bool(dropped)

    def take_writes(self) -> list[Call]:
        writes, self._writes = self._writes, ()
        return [*writes, *self.requests.take_writes(keys.player(self.id), self._context.clock.now)]

    def _record_writes(self, encoded: bytes) -> list[Call]:
        """A guest's record and history expire, unless something else still refers to them."""
        record, key, history = self.record, keys.player(self.id), keys.history(self.id)
        played = bool(record.stats or record.bot_stats)
        if record.has_account or record.barred or record.epoch or record.ticket or record.tables:
            store: Call = ("SET", key, encoded)
            return [store, ("PERSIST", history)] if played else [store]
        days = self._context.site.settings.keep_days
        remembered = played or record.blocked or record.blocked_by or record.muted_until
        kept = round(DAY_MS * (days if remembered else min(days, _NEW_GUEST_DAYS)))
        store = ("SET", key, encoded, "PX", kept)
        return [store, ("PEXPIRE", history, kept)] if played else [store]
