"""Every message on the socket. docs/protocol.md describes them for clients."""

from typing import Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from .engine.position import Status
from .refusals import Refusal
from .rules.description import Scalar, Zone
from .rules.text import Text

PROTOCOL = 1
MAX_ID_LENGTH = 40

RequestId = Annotated[str, Meta(min_length=1, max_length=MAX_ID_LENGTH)]
Word = Annotated[str, Meta(max_length=64)]
Number = Annotated[int, Meta(ge=-(2**53), le=2**53)]
Clock: TypeAlias = Literal["fast", "relaxed", "none"]

encode = msgspec.json.Encoder().encode


class Player(Struct, frozen=True):
    id: str
    name: str


# From clients.


class _Request(Struct, frozen=True, omit_defaults=True, tag_field="type", tag=str.lower):
    id: RequestId


class Hello(_Request, frozen=True):
    protocol: int
    name: str | None = None
    token: str | None = None


class Ping(_Request, frozen=True):
    pass


class Lobby(_Request, frozen=True):
    pass


class Queue(_Request, frozen=True):
    game: Word
    seats: Number


class Unqueue(_Request, frozen=True):
    pass


class Create(_Request, frozen=True):
    game: Word
    seats: Number
    options: dict[str, Any] | None = None
    bots: Number = 0
    level: Word | None = None
    public: bool = False
    clock: Clock | None = None


class Join(_Request, frozen=True):
    table: Word


class Watch(_Request, frozen=True):
    table: Word
    after: Annotated[int, Meta(ge=0, le=2**53)] | None = None


class Unwatch(_Request, frozen=True):
    table: Word


class Leave(_Request, frozen=True):
    table: Word


class Act(_Request, frozen=True):
    table: Word
    prompt: Number
    action: Word
    value: Any = None


LobbyRequest: TypeAlias = Lobby | Queue | Unqueue | Create | Join
TableRequest: TypeAlias = Watch | Unwatch | Leave | Act
Request: TypeAlias = Hello | Ping | LobbyRequest | TableRequest


# From the site.


class SeatInfo(Struct, frozen=True):
    player: Player | None
    bot: str | None
    connected: bool
    held: bool
    timeouts: int


class Room(Struct, frozen=True):
    game: str
    options: dict[str, Scalar]
    public: bool
    clock: Clock
    turn_seconds: float | None
    zones: tuple[Zone, ...]
    labels: dict[str, Text]
    seats: list[SeatInfo]
    seed_hash: str
    seed: str | None


class TicketInfo(Struct, frozen=True):
    game: str
    seats: int
    since: int


class TableInfo(Struct, frozen=True):
    table: str
    game: str
    status: Status


class Standing(Struct, frozen=True):
    ticket: TicketInfo | None
    match: str | None
    tables: list[TableInfo]


class _Message(Struct, frozen=True, omit_defaults=True, tag_field="type", tag=str.lower):
    pass


class Ok(_Message, frozen=True):
    id: str
    player: Player | None = None
    token: str | None = None
    tables: list[str] | None = None
    table: str | None = None
    seat: int | None = None
    standing: Standing | None = None
    now: int | None = None
    ready: bool | None = None


class Update(_Message, frozen=True):
    table: str
    after: int
    seq: int
    events: list[Any]
    view: dict[str, Any]
    room: Room | None = None
    id: str | None = None


class Error(_Message, frozen=True):
    id: str | None
    code: str
    message: str
    reason: str
    details: dict[str, Any] = {}
    text: Text | None = None
    table: str | None = None


class Matched(_Message, frozen=True):
    table: str


class NewStanding(_Message, frozen=True, tag="standing"):
    standing: Standing


Message: TypeAlias = Ok | Update | Error | Matched | NewStanding


def error_for(request_id: str | None, refusal: Refusal) -> Error:
    details = refusal.details
    return Error(
        request_id,
        refusal.code,
        refusal.message,
        refusal.reason,
        details,
        refusal.text,
        details.get("table"),
    )
