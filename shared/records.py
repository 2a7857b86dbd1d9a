"""What is stored about a table, as JSON. Workers write it and gateways read it.

Times that a clock acts on are in partition time: Redis's milliseconds, less the partition's pauses.
"""

import zlib
from collections.abc import Iterable
from typing import Any, Final, Literal

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from . import keys, wire
from .engine.log import decode_entry, follow
from .engine.play import TableState
from .engine.views import Event, labels_for, view_for
from .rules.description import Zone
from .rules.dice import seed_hash
from .rules.errors import RulesError
from .store import Call

FORMAT: Final = 1


class ReplyTo(Struct, frozen=True, gc=False):
    """The socket that waits for an answer, and the request that it answers."""

    gateway: str
    socket: int
    request: str


class Turn(Struct, omit_defaults=True, gc=False):
    """A move that its prompt allows. At a rules server's table it is stored until answered."""

    seat: int
    prompt: int
    action: str
    value: Any
    # The request's receipt, or for a bot's move any unique word.
    receipt: str
    by: Literal["player", "bot", "timeout"] = "player"
    reply: ReplyTo | None = None


class Seat(Struct, omit_defaults=True, gc=False):
    player: wire.Player | None = None
    # The level of the bot whose seat this is.
    bot: str | None = None
    # The seat is kept for its player, who has yet to accept.
    invited: bool = False
    # A bot is playing for a player who has gone away, or who has stopped moving.
    held: Literal["away", "idle"] | None = None
    timeouts: int = 0
    away_since: int | None = None
    deadline: int | None = None

    @property
    def free(self) -> bool:
        return self.player is None and self.bot is None


class TableRecord(Struct, omit_defaults=True, gc=False):
    format: Literal[1]
    id: str
    game: str
    version: str
    zones: tuple[Zone, ...]
    public: bool
    clock: wire.Clock
    # The time for one prompt, or 0 without a clock.
    turn_ms: int
    created: int
    last_move: int
    seats: list[Seat]
    state: TableState
    host: str | None = None
    # The host starts the game, even when the table is full.
    manual: bool = False
    rematch: str | None = None
    # Waiting on a rules server: for the start, or for these moves in order.
    starting: bool = False
    turns: list[Turn] = []
    paused: wire.Pause | None = None

    @property
    def is_challenge(self) -> bool:
        return self.clock == "leisure"

    @property
    def complete(self) -> bool:
        """Whether every seat is taken, and nobody has yet to accept."""
        return not any(seat.free or seat.invited for seat in self.seats)

    def seat_of(self, player: str) -> int | None:
        for index, seat in enumerate(self.seats):
            if seat.player and seat.player.id == player:
                return index
        return None

    def room_for(self, viewer: int | None) -> wire.Room:
        position = self.state.position
        seats = [
            wire.SeatInfo(
                seat.player,
                seat.bot,
                not seat.free and seat.away_since is None,
                seat.held is not None,
                seat.timeouts,
                seat.invited,
            )
            for seat in self.seats
        ]
        return wire.Room(
            self.game,
            self.state.options,
            self.public,
            self.clock,
            self.turn_ms / 1000 or None,
            self.zones,
            labels_for(position, viewer),
            seats,
            seed_hash(self.state.seed),
            self.state.seed if position.over else None,
            self.host,
            self.manual,
            self.paused,
            # A finished table's id is public, and would lead a stranger to a private rematch.
            None if viewer is None else self.rematch,
        )

    def update(
        self, viewer: int | None, events: list[Event], after: int, paused: int, *, room: bool
    ) -> wire.Update:
        """The viewer's view with these events, and the deadlines turned into ordinary time."""
        view = view_for(self.state.position, viewer)
        if self.turn_ms and not self.paused:
            deadlines = view["deadlines"] = {
                index: seat.deadline + paused
                for index, seat in enumerate(self.seats)
                if seat.deadline is not None
            }
            if viewer in deadlines:
                view["prompt"]["deadline"] = deadlines[viewer]
        seq = self.state.position.seq
        return wire.Update(
            self.id, after, seq, events, view, self.room_for(viewer) if room else None
        )


class Sequel(Struct, frozen=True, gc=False):
    """Moves that changed nothing else. It is appended to the stored record as one more line, which
    costs much less than storing the record again."""

    entries: list[Raw]
    last_move: int
    deadlines: list[int | None]
    calls: int
    memory: Raw


_decode_record = msgspec.json.Decoder(TableRecord).decode
_decode_sequel = msgspec.json.Decoder(Sequel).decode


def one_line(value: TableRecord | Sequel) -> bytes:
    # The rules' state may hold JSON that came raw, with its own line breaks.
    return wire.encode(value).replace(b"\n", b" ")


def encode_sequel(record: TableRecord, lines: Iterable[bytes]) -> bytes:
    """`lines` are the log's entries since the record was last stored or appended to."""
    state, deadlines = record.state, [seat.deadline for seat in record.seats]
    sequel = Sequel(list(map(Raw, lines)), record.last_move, deadlines, state.calls, state.memory)
    return b"\n" + one_line(sequel)


def decode_table(stored: bytes) -> TableRecord:
    """Raises `msgspec.DecodeError` if it is damaged."""
    first, *rest = stored.split(b"\n")
    record = _decode_record(first)
    try:
        for sequel in map(_decode_sequel, rest):
            _bring_up_to(record, sequel)
    except (LookupError, ValueError, RulesError) as error:
        raise msgspec.DecodeError(f"its moves do not follow from it: {error!r}") from error
    return record


def _bring_up_to(record: TableRecord, sequel: Sequel) -> None:
    position = record.state.position
    for entry in map(decode_entry, sequel.entries):
        if entry.seq != position.seq + 1:
            raise ValueError(f"seq {entry.seq} comes after {position.seq}")
        position, _ = follow(position, entry)
    record.state = replace(
        record.state, position=position, calls=sequel.calls, memory=sequel.memory
    )
    record.last_move = sequel.last_move
    for seat, deadline in zip(record.seats, sequel.deadlines, strict=True):
        seat.deadline = deadline


def pack_log(lines: Iterable[bytes]) -> bytes:
    return zlib.compress(b"\n".join(lines))


def log_reads(table: str) -> list[Call]:
    """In this order, they find the log even if it is packed between the two."""
    key = keys.table(table)
    return [("LRANGE", f"{key}:log", 0, -1), ("GET", f"{key}:replay")]


def log_from(lines: list[bytes], packed: bytes | None) -> list[bytes]:
    return zlib.decompress(packed).split(b"\n") if packed else lines
