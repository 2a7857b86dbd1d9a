"""Moves tables and histories to the archive: copy, commit, and only then take them from Redis.

Redis is read inside the archive's write, of which one runs at a time. So an older copy never
replaces a newer one, even when two workers move the same thing.
"""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any

from ...shared import metrics
from ...shared.archive.archive import Archive
from ...shared.archive.rows import CHAT, REQUESTS, Attachment, FinishedTable, HistoryRow
from ...shared.model.finished import can_archive, ended_at, facts_in
from ...shared.model.format import UNREADABLE
from ...shared.model.partitions import partition_of
from ...shared.model.players import HistoryEntry, decode_history_entry
from ...shared.model.table_encoding import decode_table
from ...shared.protocol import wire
from ...shared.settings import Settings
from ...shared.storage import keys
from ...shared.storage.site import paused_read
from ...shared.storage.store import Call, Script, Store, StoreError
from ...shared.storage.table_logs import log_reads, pack_log
from ...shared.storage.wrong_types import is_wrong_type
from ..runtime.reads import raise_if_refused

if TYPE_CHECKING:
    from ...shared.archive.queries import Queries

_HISTORY_ENTRIES_AT_ONCE = 500
_LEAST_FROM_A_HISTORY = 4

# KEYS: the mark, then the keys that were copied.  ARGV: the mark as it was read, lifetime, the
# number of keys. What has changed since has a new mark, and another entry on its way.
_RELEASE = Script(
    """
if (redis.call('GET', KEYS[1]) or '') ~= ARGV[1] then return end
redis.call('DEL', KEYS[1])
for at = 2, ARGV[3] + 1 do redis.call('PEXPIRE', KEYS[at], ARGV[2], 'LT') end
""",
    when_full=True,
)
# KEYS: site.  ARGV: address.
_NOTE_ADDRESS = Script(
    """
if redis.call('HGET', KEYS[1], 'archive') ~= ARGV[1] then
  redis.call('HSET', KEYS[1], 'archive', ARGV[1])
end
""",
    when_full=True,
)

log = logging.getLogger(__name__)


@dataclass
class _Copy:
    tables: list[FinishedTable] = field(default_factory=list)
    games: list[HistoryRow] = field(default_factory=list)
    #: The calls that take all of that out of Redis.
    releases: list[Call] = field(default_factory=list)
    #: The players whose history has more than was copied.
    unfinished: list[str] = field(default_factory=list)


class Mover:
    def __init__(self, settings: Settings, store: Store, archive: Archive) -> None:
        self._settings = settings
        self._store = store
        self._archive = archive
        #: How long a table also stays in Redis once it is archived.
        self.linger_ms = round(settings.archive_after_seconds * 1000)

    async def move(self, tables: Collection[str], players: Collection[str]) -> None:
        """Move these tables and these players' histories, if they are in Redis.

        Whatever is damaged, or from a newer release, stays there.
        """
        while tables or players:
            tables, players = (), await self._move_some(tables, players)

    async def _move_some(self, tables: Collection[str], players: Collection[str]) -> list[str]:
        copy = _Copy()

        async def write(queries: "Queries") -> None:
            await self._copy_tables(copy, tables)
            await self._copy_histories(copy, players, queries)
            await queries.add(copy.tables, copy.games)

        await self._archive.write(write)
        metrics.ARCHIVED.inc(len(copy.tables))
        # The address tells `parlour backup` that Redis no longer holds the whole site.
        calls = [_NOTE_ADDRESS([keys.SITE], self._archive.address), *copy.releases]
        for reply in await self._store.pipeline_with_one_flush(calls):
            if isinstance(reply, StoreError):
                raise reply
        return copy.unfinished

    async def _read(self, reads: Sequence[list[Call]]) -> list[list[Any]]:
        replies = await self._store.pipeline([call for calls in reads for call in calls])
        for reply in replies:
            if isinstance(reply, StoreError) and not is_wrong_type(reply):
                raise reply
        remaining = iter(replies)
        return [list(islice(remaining, len(calls))) for calls in reads]

    async def _copy_tables(self, copy: _Copy, tables: Collection[str]) -> None:
        fetched = await self._read([_table_reads(table) for table in tables])
        for table, (mark, *replies) in zip(tables, fetched, strict=True):
            try:
                raise_if_refused([mark, *replies])
                finished = _finished_table(replies, self._settings.keep_days)
            except UNREADABLE as error:
                log.warning("Table %s cannot be read, so it stays in Redis: %.200s", table, error)
                continue
            if finished:
                copy.tables.append(finished)
                copy.releases.append(_release(table, mark, self.linger_ms))

    async def _copy_histories(
        self, copy: _Copy, players: Collection[str], queries: "Queries"
    ) -> None:
        count = max(_LEAST_FROM_A_HISTORY, _HISTORY_ENTRIES_AT_ONCE // max(1, len(players)))
        oldest = await self._read([[("LRANGE", keys.history(it), -count, -1)] for it in players])
        entries: list[tuple[str, bytes, HistoryEntry]] = []
        for player, [stored] in zip(players, oldest, strict=True):
            intact = [] if isinstance(stored, StoreError) else _intact_entries(player, stored)
            entries += [(player, *it) for it in intact]
            # By value, since results are added to the list meanwhile.
            copy.releases += [("LREM", keys.history(player), -1, it) for it, _ in intact]
            if intact and len(stored) == count:
                copy.unfinished.append(player)
        records = await self._records(
            {it.table for *_, it in entries if it.private is None}, queries
        )
        for player, stored, entry in entries:
            if entry.private is None:
                entry = facts_in(records.get(entry.table)).added_to(entry)
                stored = wire.encode(entry)
            ids, private = [it.id for it in entry.players if it], bool(entry.private)
            copy.games.append(
                HistoryRow(entry.ended, entry.table, player, entry.game, private, ids, stored)
            )

    async def _records(self, tables: set[str], queries: "Queries") -> dict[str, bytes]:
        if not tables:
            return {}
        replies = await self._read([[("GET", keys.table(table))] for table in tables])
        return await queries.records(tables) | {
            table: b"damaged" if isinstance(it, StoreError) else it
            for table, [it] in zip(tables, replies, strict=True)
            if it
        }


def _release(table: str, mark: bytes | None, lifetime_ms: int) -> Call:
    copied = [keys.table(table), keys.table_log(table), keys.packed_table_log(table)]
    copied += _lists_of(table).values()
    return _RELEASE([keys.unarchived_mark(table), *copied], mark or "", lifetime_ms, len(copied))


def _lists_of(table: str) -> dict[str, str]:
    return {CHAT: keys.table_chat(table), REQUESTS: keys.requests_of(keys.table(table))}


def _table_reads(table: str) -> list[Call]:
    """The mark comes first, so that a change after any of these reads is noticed."""
    key = keys.table(table)
    reads: list[Call] = [
        *(("GET", keys.unarchived_mark(table)), ("GET", key), ("PEXPIRETIME", key)),
        paused_read(partition_of(table)),
        *log_reads(table),
    ]
    for each in _lists_of(table).values():
        reads += [("LRANGE", each, 0, -1), ("PEXPIRETIME", each)]
    return reads


def _finished_table(replies: Sequence[Any], keep_days: float) -> FinishedTable | None:
    stored, expires, paused, lines, packed, *lists = replies
    if not stored or not can_archive(record := decode_table(stored)):
        return None
    attachments = [
        Attachment(name, b"\n".join(items), until if until > 0 else None)
        for name, items, until in zip((CHAT, REQUESTS), lists[::2], lists[1::2], strict=True)
        if items and until != -2
    ]
    ended = ended_at(record, int(paused or 0), expires, keep_days)
    whole_log = packed or (pack_log(lines) if lines else None)
    return FinishedTable(
        record.id, record.game, record.created, ended, stored, whole_log, attachments
    )


def _intact_entries(player: str, stored: list[bytes]) -> list[tuple[bytes, HistoryEntry]]:
    """Oldest first."""
    entries = []
    for each in reversed(stored):
        try:
            entries.append((each, decode_history_entry(each)))
        except UNREADABLE as error:
            log.warning("A game of %s cannot be read, so it stays in Redis: %.200s", player, error)
    return entries
