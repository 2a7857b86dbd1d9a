"""What travels on a partition's stream. Each entry has one field, `parcel`."""

from typing import Any, TypeAlias

import msgspec
from msgspec import Struct

from . import keys, wire
from .engine.position import Status
from .rules.description import Scalar
from .store import Call


class ReplyTo(Struct, frozen=True):
    """The socket that waits for an answer, and the request that it answers."""

    gateway: str
    socket: int
    request: str


class _Command(Struct, frozen=True, omit_defaults=True, tag_field="command", tag=str.lower):
    pass


# From gateways. A `table` of None is the player's standing in the lobby.


class Ask(_Command, frozen=True):
    socket: int
    player: wire.Player
    request: wire.LobbyRequest | wire.TableRequest


class Resync(_Command, frozen=True):
    """Forget this gateway's watches. Those it still has follow in the same parcel."""


class Present(_Command, frozen=True):
    """A socket watches, and wants no answer."""

    socket: int
    player: wire.Player
    table: str | None = None
    wants_standing: bool = False
    # The `queue` request whose `matched` this socket has not had.
    awaits_match: str | None = None


class Gone(_Command, frozen=True):
    socket: int
    player: str
    table: str | None = None


# From bots.


class BotMove(_Command, frozen=True):
    table: str
    seat: int
    prompt: int
    action: str
    value: Any


# Between partitions, through the outbox.


class OpenTable(_Command, frozen=True):
    table: str
    game: str
    seats: int
    players: list[wire.Player]
    options: dict[str, Scalar]
    clock: wire.Clock
    public: bool = False
    bots: int = 0
    level: str = ""
    # None for a match, which is announced instead.
    reply: ReplyTo | None = None


class JoinTable(_Command, frozen=True):
    table: str
    player: wire.Player
    reply: ReplyTo


class TableNews(_Command, frozen=True):
    """How a table stands now. The lobby answers `reply` once it has noted the news."""

    table: str
    game: str
    status: Status
    players: list[str]
    left: list[str] = []
    reply: ReplyTo | None = None
    seat: int | None = None


Command: TypeAlias = Ask | Resync | Present | Gone | BotMove | OpenTable | JoinTable | TableNews


class Parcel(Struct, frozen=True, omit_defaults=True):
    # The id of a gateway or worker, or for mail the name of a partition.
    sender: str
    commands: list[Command]
    # Mail is numbered upwards, so that a second delivery is recognised.
    number: int = 0


decode_parcel = msgspec.json.Decoder(Parcel).decode


def post(partition: str, parcel: bytes) -> Call:
    return ("XADD", keys.in_partition(partition, "commands"), "*", "parcel", parcel)
