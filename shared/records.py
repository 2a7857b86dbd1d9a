"""What is stored about a table and a player, as JSON. Workers write it and gateways read it.

Times that a clock acts on are in partition time: Redis's milliseconds, less the partition's pauses.
"""

import zlib
from collections.abc import Sequence
from typing import Final, Literal

import msgspec
from msgspec import Struct

from . import wire
from .engine.play import TableState
from .engine.position import Status
from .engine.views import Seen, labels_for
from .rules.description import Zone
from .rules.dice import seed_hash

FORMAT: Final = 1


class Seat(Struct, omit_defaults=True):
    player: wire.Player | None = None
    # The level of the bot whose seat this is.
    bot: str | None = None
    # A bot is playing for a player who has gone away, or who has stopped moving.
    held: Literal["away", "idle"] | None = None
    timeouts: int = 0
    away_since: int | None = None
    deadline: int | None = None

    @property
    def free(self) -> bool:
        return self.player is None and self.bot is None


class TableRecord(Struct, omit_defaults=True):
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
        )

    def update(self, seen: Seen, after: int, paused: int, *, room: bool) -> wire.Update:
        """What a viewer has seen, with the deadlines turned into ordinary time."""
        view, viewer = seen.view, seen.view["seat"]
        if self.turn_ms:
            deadlines = view["deadlines"] = {
                index: seat.deadline + paused
                for index, seat in enumerate(self.seats)
                if seat.deadline is not None
            }
            if viewer in deadlines:
                view["prompt"]["deadline"] = deadlines[viewer]
        seq = self.state.position.seq
        return wire.Update(
            self.id, after, seq, seen.events, view, self.room_for(viewer) if room else None
        )


class Ticket(Struct, frozen=True):
    game: str
    seats: int
    since: int
    request: str


class Match(Struct, frozen=True):
    table: str
    ticket: Ticket


class Sitting(Struct, frozen=True):
    game: str
    # None from when the lobby asks for the table until it hears that the table exists.
    status: Status | None


class PlayerRecord(Struct, omit_defaults=True):
    format: Literal[1]
    id: str
    name: str = ""
    ticket: Ticket | None = None
    match: Match | None = None
    tables: dict[str, Sitting] = {}

    @property
    def announced_match(self) -> Match | None:
        sitting = self.match and self.tables.get(self.match.table)
        return self.match if sitting and sitting.status else None

    def standing(self) -> wire.Standing:
        ticket, match = self.ticket, self.announced_match
        if self.match and not match:
            # Until its table exists, a matched ticket is shown as still waiting.
            ticket = self.match.ticket
        return wire.Standing(
            wire.TicketInfo(ticket.game, ticket.seats, ticket.since) if ticket else None,
            match.table if match else None,
            [
                wire.TableInfo(table, sitting.game, sitting.status)
                for table, sitting in self.tables.items()
                if sitting.status
            ],
        )


decode_table = msgspec.json.Decoder(TableRecord).decode
decode_player = msgspec.json.Decoder(PlayerRecord).decode


def pack_log(lines: Sequence[bytes]) -> bytes:
    return zlib.compress(b"\n".join(lines))


def unpack_log(packed: bytes) -> list[bytes]:
    return zlib.decompress(packed).split(b"\n")
