"""What travels on a partition's stream. Each entry has one field, `parcel`."""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

import msgspec
from msgspec import Raw, Struct

from . import keys, wire
from .engine.position import Result
from .records import ReplyTo, Seat
from .rules.description import Scalar
from .rules.effects import Award
from .store import Call


class _Command(
    Struct, frozen=True, omit_defaults=True, tag_field="command", tag=str.lower, gc=False
):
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
    # That of the socket's token, which signing out everywhere leaves behind.
    epoch: int = 0
    # At `hello`, where the name comes from: the guest, or the site that embeds us.
    named_by: Literal["guest", "embedder"] | None = None


class Gone(_Command, frozen=True):
    socket: int
    player: str
    table: str | None = None


class Doubt(_Command, frozen=True):
    """The lobby's record of a player disagrees with these tables."""

    player: str
    tables: list[str]


# From gateways and from `parlour admin`.

AccountAction: TypeAlias = Literal[
    "register", "password", "sign_out", "delete", "rename", "ban", "unban", "reset", "admit"
]


class Account(_Command, frozen=True):
    action: AccountAction
    player: str
    reply: ReplyTo
    name: str = ""
    # Hashes, both. No password or invitation ever reaches a stream.
    password: str = ""
    invitation: str | None = None


class Invite(_Command, frozen=True):
    digest: str
    reply: ReplyTo


class EndTable(_Command, frozen=True):
    table: str
    reply: ReplyTo


# From work that ran aside.


class BotMove(_Command, frozen=True):
    table: str
    seat: int
    prompt: int
    action: str
    value: Any


class RulesReply(_Command, frozen=True):
    """What a rules server said of the move with this receipt, or with none, of the start."""

    table: str
    seq: int
    receipt: str | None
    replies: Raw = Raw(b"[]")
    refusal: wire.Error | None = None
    failure: wire.Pause | None = None


# Between partitions, through the outbox.


class OpenTable(_Command, frozen=True):
    table: str
    game: str
    seats: list[Seat]
    options: dict[str, Scalar]
    clock: wire.Clock
    public: bool = False
    manual: bool = False
    # None for a match, which is announced instead of answered.
    host: str | None = None
    reply: ReplyTo | None = None


class Relayed(_Command, frozen=True):
    """A request that one partition has looked at, for another to finish."""

    table: str
    player: wire.Player
    request: wire.Join | wire.Rematch | wire.Challenge
    reply: ReplyTo
    # To a table: the lobby has checked that this makes no second challenge between two players.
    vetted: bool = False
    # The table that this request was led to, and found to be over.
    dead_end: str | None = None


class Accepting(_Command, frozen=True):
    """Someone wants to take up an open challenge, which the lobby must vet."""

    game: str
    challenger: str
    join: Relayed


class Enquire(_Command, frozen=True):
    """Asks for a table's news, and with `vacate`, first makes the player leave it."""

    table: str
    player: str
    vacate: bool = False


class Outcome(Struct, frozen=True):
    ended: int
    players: list[wire.Player | None]
    teams: Sequence[Sequence[int]]
    result: Result
    awards: Sequence[Award]
    # Those who saw the end, for whom it is no news. None when this repeats an earlier report.
    witnesses: list[str] | None


class TableNews(_Command, frozen=True):
    """How a table stands now. The lobby answers `reply` once it has noted the news."""

    table: str
    # None if there is no such table.
    info: wire.TableInfo | None
    # When it was made, if it is public.
    listed: int | None = None
    left: list[str] = []
    outcome: Outcome | None = None
    reply: ReplyTo | None = None
    seat: int | None = None


Command: TypeAlias = (
    Ask
    | Resync
    | Present
    | Gone
    | Doubt
    | Account
    | Invite
    | EndTable
    | BotMove
    | RulesReply
    | OpenTable
    | Relayed
    | Accepting
    | Enquire
    | TableNews
)


class Parcel(Struct, frozen=True, omit_defaults=True):
    # The id of a gateway or worker, or for mail the name of a partition.
    sender: str
    commands: list[Command]
    # Mail is numbered upwards, so that a second delivery is recognised.
    number: int = 0


decode_parcel = msgspec.json.Decoder(Parcel).decode


def post(partition: str, parcel: bytes) -> Call:
    return ("XADD", keys.in_partition(partition, "commands"), "*", "parcel", parcel)
