"""What is stored about a table, as JSON. Workers write it and gateways read it.

Times that a clock acts on are in partition time: Redis's milliseconds, less the partition's pauses.
"""

from typing import Any, Literal, TypeAlias

import msgspec
from msgspec import UNSET, Raw, Struct, UnsetType
from msgspec.structs import replace

from ..engine.deals import Deal
from ..engine.play import TableState
from ..engine.position import Status
from ..rules.actions import Departure, Move
from ..rules.description import Scalar, Zone

Clock: TypeAlias = Literal["fast", "relaxed", "none", "leisure"]
Pause: TypeAlias = Literal["game_missing", "rules_unreachable", "rules_fault"]
#: Who provides a table's game. None stands for whoever had that id in the first release.
Provider: TypeAlias = Literal["built_in", "operator"] | None
#: How a table came to be. `unknown` is only the default in a record that was stored without an
#: origin, and `decode_table` replaces it.
Origin: TypeAlias = Literal[
    "queue", "play_now", "link", "public", "challenge", "rematch", "tournament", "daily", "unknown"
]
#: `excused` is for a player who was already out of the game. It costs them nothing.
LeaveReason: TypeAlias = Literal["resigned", "timeout", "excused"]
#: What the end of a grace period leads to: a lost game, a bot in the seat, a free seat, or the
#: table's end with no result.
AbsenceOutcome: TypeAlias = Literal["forfeit", "bot", "freed", "closed"]

DELETED_NAME = "Deleted player"


class PlayerRef(Struct, frozen=True, omit_defaults=True, gc=False):
    """A player's id, with the name and the kind of identity that they had when this was made."""

    id: str
    name: str
    account: bool = False

    @property
    def deleted(self) -> bool:
        return self.account and self.name == DELETED_NAME


def deleted_player(player_id: str) -> PlayerRef:
    """What stands for a deleted player, wherever their name was."""
    return PlayerRef(player_id, DELETED_NAME, account=True)


class ReplyTo(Struct, frozen=True, gc=False):
    """The socket that waits for an answer, and the id of the request to answer."""

    gateway: str
    socket: int
    request: str


class PendingMove(Struct, frozen=True, omit_defaults=True, gc=False):
    """A move on its way to the rules. It is stored only while they have yet to answer."""

    seat: int
    prompt: int
    action: str
    value: Any
    #: The idempotency key of the player's request, or for a bot's move a random one.
    key: str = msgspec.field(name="receipt")
    by: Literal["player", "bot", "timeout", "leave"] = "player"
    reply: ReplyTo | None = None

    def as_move(self) -> Move:
        """Only the worker sets `by`, so only the worker can make a seat leave."""
        return (Departure if self.by == "leave" else Move)(self.action, self.value)


class Leaver(Struct, frozen=True, gc=False):
    """A player who has left a game that had begun."""

    player: PlayerRef
    reason: LeaveReason
    #: The game's `seq` at the time.
    seq: int


class TakeBackPoint(Struct, frozen=True, gc=False):
    """What the log lacks of a game's state, as it was just before a player's move."""

    seq: int
    calls: int
    memory: Raw


class Handover(Struct, frozen=True, gc=False):
    """A person took a seat from a bot, or gave it back. Whoever opens a table takes theirs at 0."""

    seat: int
    player: PlayerRef
    joined: bool
    #: The level of that bot.
    bot: str
    #: The game's `seq`, and its counts of ended hands and of awards, at the time.
    seq: int
    hands: int
    awards: int
    at: int


class Absence(Struct, frozen=True, gc=False):
    """When an absent player's grace ends, and what happens then. It is stored only to be shown."""

    ends: int
    then: AbsenceOutcome


class Seat(Struct, frozen=True, omit_defaults=True, gc=False):
    player: PlayerRef | None = None
    #: The level of the bot whose seat this is.
    bot: str | None = None
    #: The seat is kept for its player, who has yet to accept.
    invited: bool = False
    #: Why a bot is playing for the seat's player: they disconnected, or they stopped moving.
    held: Literal["away", "idle"] | None = None
    #: How many turns in a row the player has let run out.
    timeouts: int = 0
    away_since: int | None = None
    deadline: int | None = None
    absence: Absence | None = None
    #: If the game went on without its player, the seat has this in place of `player`.
    left: Leaver | None = None
    #: For how many prompts its player has been given a hint.
    hints: int = 0

    @property
    def free(self) -> bool:
        return self.player is None and self.bot is None and self.left is None

    @property
    def person(self) -> PlayerRef | None:
        """Whoever gets this seat's result, even if they have left."""
        return self.left.player if self.left else self.player

    @property
    def deserted(self) -> bool:
        return self.left is not None and self.left.reason != "excused"


class EventTable(Struct, frozen=True, omit_defaults=True, gc=False):
    """A table's part in something larger: a round of a tournament, or the deal of a day."""

    tournament: str | None = None
    round: int = 0
    day: str | None = None
    #: Other tables have the same seed. Its bots are seeded too.
    shared_seed: bool = False
    #: Others have yet to play its deals. Ask `withholding.py` what may be shown.
    withheld: bool = False
    #: When it stops being withheld by itself, by Redis's clock.
    release_at: int | None = None
    #: The organiser has stopped the clocks.
    paused: bool = False
    #: The game ends after so many hands, if it has not before.
    deal_limit: int | None = None
    deals: tuple[Deal, ...] = ()


class TableRecord(Struct, frozen=True, omit_defaults=True, gc=False):
    """Never changed in place, lists included: a change makes a new record."""

    format: Literal[1]
    id: str
    game: str
    version: str
    zones: tuple[Zone, ...]
    public: bool
    clock: Clock
    #: The time allowed for one prompt, or 0 without a clock.
    turn_ms: int
    created: int
    last_move: int
    seats: list[Seat]
    state: TableState
    origin: Origin = "unknown"
    host: str | None = None
    #: The game starts when the host says so, even if the table is full before then.
    manual: bool = False
    #: The id of the table that was opened as a rematch of this one.
    rematch: str | None = None
    #: The partition that sent the order for that table, if not the lobby. Mail for the table goes
    #: the same way, so that none arrives before it exists.
    rematch_via: str | None = None
    #: The rules have been asked to start the game, and have yet to answer.
    starting: bool = False
    #: The moves that the rules have yet to answer, in the order in which they will be asked.
    pending: list[PendingMove] = msgspec.field(name="turns", default_factory=list)
    paused: Pause | None = None
    #: False for a casual table. None for one that the first release opened. Ask `is_rated`.
    rated: bool | None = None
    #: Anyone may see the result, though the table itself is not public.
    public_result: bool = False
    #: The seats whose player has yet to make a move in person, with bit N for seat N.
    unmoved: int = 0
    #: The seat that had the first move or, before the start of a rematch, is to have it.
    opener: int | None = None
    #: The id of the table of which this one is a rematch.
    previous: str | None = None
    declined: tuple[PlayerRef, ...] = ()
    provider: Provider = None
    #: It was opened with hints for everyone. Ask `may_hint`.
    hints: bool = False
    #: Oldest first.
    take_back_points: tuple[TakeBackPoint, ...] = ()
    #: How many times moves were taken back. A `seq` names one position only together with this.
    taken_back: int = 0
    #: Every move that was taken back came after the first `seq`, and no later than the second.
    taken_back_seqs: tuple[int, int] | None = None
    #: Oldest first, at a table whose policy has `drop_in`.
    handovers: tuple[Handover, ...] = ()
    event: EventTable | None = None

    @property
    def complete(self) -> bool:
        """Whether every seat is taken, and nobody has yet to accept."""
        return not any(seat.free or seat.invited for seat in self.seats)

    @property
    def begun(self) -> bool:
        """Whether the game is under way. A challenge is not until it has been accepted."""
        return self.complete and (self.starting or self.state.position.status == "playing")

    def seat_of(self, player: str) -> int | None:
        for index, seat in enumerate(self.seats):
            if seat.player and seat.player.id == player:
                return index
        return None

    def seat_played_by(self, player: str | None) -> int | None:
        """The seat whose result is the player's, even if they have left it."""
        people = [seat.person.id if seat.person else None for seat in self.seats]
        return people.index(player) if player and player in people else None


def differ_only_by_moves(before: TableRecord, after: TableRecord) -> bool:
    """Whether all that has changed is the game in play, and with it the deadlines.

    Most moves change nothing else, and are cheaper to deliver and to store.
    """
    if before.state.position.status != after.state.position.status:
        return False
    if len(before.seats) != len(after.seats):
        return False
    for index, old in enumerate(before.seats):
        if (new := after.seats[index]) is not old and new != replace(old, deadline=new.deadline):
            return False
    return after == replace(
        before,
        state=after.state,
        last_move=after.last_move,
        seats=after.seats,
        unmoved=after.unmoved,
    )


class RoundSummary(Struct, frozen=True, gc=False):
    tournament: str
    #: The ids of the players who have yet to come to the table.
    awaited: list[str]


class TableSummary(Struct, frozen=True, gc=False):
    """What is kept of a table in its players' records and in the public lists."""

    table: str
    game: str
    status: Status
    clock: Clock
    seats: int
    free: int
    players: list[PlayerRef]
    #: The ids of the players who have yet to accept.
    invited: list[str]
    #: The ids of the players whose home page should say that it is their move.
    waiting: list[str]
    deadline: int | None
    #: None in a summary that the first release stored.
    rated: bool | None = None
    paused: bool = False
    #: It has a free seat, for whoever is given its link.
    by_link: bool = False
    #: The version of the game that the table began with.
    version: str = ""
    #: The table's options, if its policy has `drop_in`.
    drop_in_options: dict[str, Scalar] | UnsetType = UNSET
    round: RoundSummary | UnsetType = UNSET

    @property
    def unfinished(self) -> bool:
        return self.status in ("open", "playing")


class ChatEntry(Struct, frozen=True, omit_defaults=True):
    #: Rises by one with each line at a table.
    number: int
    player: PlayerRef
    seat: int | None
    text: str
    at: int
    heard_by: Literal["all", "seats", "spectators"] = "all"


decode_summary = msgspec.json.Decoder(TableSummary).decode
decode_chat_entry = msgspec.json.Decoder(ChatEntry).decode
