"""What is stored about a player, as JSON. The lobby writes it and gateways read it."""

import hashlib
from typing import Literal

import msgspec
from msgspec import Struct

from . import wire
from .refusals import Refusal
from .rules.text import Text

INVITATION_DAYS = 30


class Ticket(Struct, frozen=True):
    game: str
    seats: int
    since: int
    request: str


class Match(Struct, frozen=True):
    table: str
    ticket: Ticket


class Sitting(Struct, frozen=True, omit_defaults=True, gc=False):
    game: str
    # None from when the lobby asks for the table until it hears that the table exists.
    info: wire.TableInfo | None = None
    # In a challenge, the other player's id, or "" while it is open to anyone.
    rival: str | None = None
    invited: bool = False


class Tally(Struct):
    played: int = 0
    won: int = 0
    lost: int = 0
    drawn: int = 0


class Stats(Tally):
    # OpenSkill's estimate of skill, and its doubt about it.
    mu: float = 25.0
    sigma: float = 25.0 / 3
    # The rating after each of the latest games, oldest first.
    trend: list[int] = []

    @property
    def rating(self) -> int:
        """A skill that the player very probably has, on a scale where a newcomer has 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


class Achievement(Struct, frozen=True):
    game: str
    name: str
    label: Text
    table: str
    at: int


class PlayerRecord(Struct, omit_defaults=True, gc=False):
    format: Literal[1]
    id: str
    # Empty for a player whom the lobby has not met, or has forgotten.
    name: str = ""
    joined: int = 0
    # The last day on which they came, counted from 1970.
    seen: int = 0

    # An Argon2 hash. Whoever has one also owns their name as a username.
    password: str | None = None
    embedded: bool = False
    invited: bool = False
    barred: Literal["banned", "deleted"] | None = None
    # Tokens of an earlier epoch are signed out.
    epoch: int = 0

    ticket: Ticket | None = None
    match: Match | None = None
    tables: dict[str, Sitting] = {}
    results: list[wire.PastGame] = []

    stats: dict[str, Stats] = {}
    bot_stats: dict[str, Tally] = {}
    achievements: list[Achievement] = []

    @property
    def has_account(self) -> bool:
        return self.embedded or self.password is not None

    @property
    def erased(self) -> bool:
        """Deleted, and if an embedding site's user, not yet back."""
        return self.barred == "deleted" or (self.epoch > 0 and not self.name)

    def check_not_barred(self) -> None:
        if self.barred:
            raise Refusal("banned" if self.barred == "banned" else "bad_token")

    @property
    def player(self) -> wire.Player:
        return wire.Player(self.id, self.name, self.has_account)

    @property
    def announced_match(self) -> Match | None:
        sitting = self.match and self.tables.get(self.match.table)
        return self.match if sitting and sitting.info else None

    def standing(self) -> wire.Standing:
        ticket, match = self.ticket, self.announced_match
        if self.match and not match:
            # Until its table exists, a matched ticket is shown as still waiting.
            ticket = self.match.ticket
        return wire.Standing(
            wire.TicketInfo(ticket.game, ticket.seats, ticket.since) if ticket else None,
            match.table if match else None,
            [sitting.info for sitting in self.tables.values() if sitting.info],
            self.results,
        )


decode_player = msgspec.json.Decoder(PlayerRecord).decode


def invitation_digest(code: str) -> str:
    return hashlib.sha256(code.strip().lower().encode()).hexdigest()[:32]
