"""What goes into the archive and comes out of it."""

import zlib
from typing import Any, NamedTuple

#: The attachments that hold a table's lists, a line for each item.
CHAT = "chat"
REQUESTS = "requests"


class Attachment(NamedTuple):
    """Something that is kept with a table, and is deleted with it."""

    name: str
    value: bytes
    #: When it is deleted even though the table is not.
    expires: int | None = None


class FinishedTable(NamedTuple):
    id: str
    game: str
    created: int
    ended: int
    #: As Redis held it, for `decode_table`.
    record: bytes
    #: As `pack_log` gives it. None leaves a log that the archive already has.
    log: bytes | None
    attachments: list[Attachment]


class HistoryRow(NamedTuple):
    """One game in one player's history."""

    ended: int
    table: str
    player: str
    game: str
    private: bool
    #: The ids of everyone who played.
    players: list[str]
    #: An encoded `HistoryEntry`.
    entry: bytes


class RawRow(NamedTuple):
    """A row of any of the database's tables, as it is stored."""

    table: str
    fields: dict[str, Any]


def decompressed(stored: bytes) -> bytes:
    """A damaged value is given as it is, so that it fails only whoever goes on to decode it."""
    try:
        return zlib.decompress(stored)
    except zlib.error:
        return stored


class HistoryFilter(NamedTuple):
    player: str
    #: Who is looking. A private game is shown only to those who played it.
    viewer: str | None
    game: str | None = None
    #: Another player at the table, on either side.
    opponent: str | None = None

    def admits(self, game: str, players: list[str], *, private: bool) -> bool:
        """The test that `Queries.history` makes in SQL, for an entry that is still in Redis."""
        return (
            (not private or self.viewer in players)
            and self.game in (None, game)
            and (self.opponent is None or self.opponent in players)
        )
