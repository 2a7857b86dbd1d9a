"""Turns what happened at a table into Redis writes, and reads a table back.

It remembers the record that Redis holds, and chooses what to write by comparing. So table logic
never has to say that something must be stored, or how.
"""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ...shared.durations import DAY_MS
from ...shared.engine.position import Position
from ...shared.model.finished import can_archive
from ...shared.model.format import UNREADABLE
from ...shared.model.table_encoding import decode_table, encode_delta, encode_table
from ...shared.model.tables import ChatEntry, TableRecord, decode_chat_entry, differ_only_by_moves
from ...shared.model.unknown_fields import unknown_fields, with_fields
from ...shared.protocol import wire
from ...shared.settings import Settings
from ...shared.storage import keys
from ...shared.storage.archive_queue import queue_table
from ...shared.storage.store import Call
from ..runtime.idempotency import KEEP_MS, IdempotencyLog
from .logic import events
from .logs import CHECKPOINT_STEPS

_MOST_DELTAS = 11
# Every table's first checkpoint is the same, so they share it.
_BEFORE_THE_START = Position()
_KEPT_CHAT_LINES = 50
_KEPT_CHAT_SECONDS = 7 * 24 * 60 * 60


def table_reads(table: str) -> list[Call]:
    """The reads whose replies `TableStorage.restore` takes."""
    return [
        ("GET", keys.table(table)),
        ("LRANGE", keys.requests_of(keys.table(table)), 0, -1),
        ("LRANGE", keys.table_chat(table), 0, -1),
        ("EXISTS", keys.packed_table_log(table)),
        # This fails if the log is not a list, which is better found now than in a commit.
        ("LLEN", keys.table_log(table)),
    ]


def _readable_chat(lines: Iterable[bytes]) -> Iterator[ChatEntry]:
    """A line that cannot be read is no reason to stop the game."""
    for line in lines:
        with contextlib.suppress(*UNREADABLE):
            yield decode_chat_entry(line)


class TableStorage:
    __slots__ = (
        *("_deltas", "_key", "_log_cut_to", "_stored", "_unknown_fields", "_unqueued"),
        "_unsaved_chat",
        *("archived_log", "chat", "checkpoint", "log_is_packed", "requests", "unsaved_log"),
    )

    def __init__(self, table: str) -> None:
        """Storage for a table that Redis does not have yet."""
        self.requests = IdempotencyLog()
        self.chat: tuple[ChatEntry, ...] = ()
        #: The log's entries from this batch. Earlier ones are only in Redis.
        self.unsaved_log: tuple[bytes, ...] = ()
        self.log_is_packed = False
        #: The packed log, if it has had to be read from the archive.
        self.archived_log: bytes | None = None
        #: A recent position, from which a watcher can be caught up without the whole log.
        self.checkpoint: Position | None = None
        self._key = keys.table(table)
        self._stored: TableRecord | None = None
        # How many deltas have been appended since the record was last written in full.
        self._deltas = 0
        self._unsaved_chat = 0
        # After a take-back in this batch, how many of the entries in Redis still count.
        self._log_cut_to: int | None = None
        # The log was packed in this batch, so the table is ready for the archive.
        self._unqueued = False
        self._unknown_fields = b""

    @classmethod
    def restore(cls, replies: Sequence[Any]) -> "tuple[TableRecord, TableStorage] | None":
        stored, requests, chat, packed, _ = replies
        if not stored:
            return None
        record = decode_table(stored)
        storage = cls(record.id)
        storage.requests = IdempotencyLog(requests)
        storage.chat = tuple(_readable_chat(chat))
        storage.log_is_packed = bool(packed)
        storage._stored, storage._deltas = record, stored.count(b"\n")
        storage._unknown_fields = unknown_fields(stored.partition(b"\n")[0], TableRecord)
        first = decode_table(stored.partition(b"\n")[0]) if storage._deltas else record
        storage.checkpoint = first.state.position
        return record, storage

    def note_packed(self) -> None:
        self.log_is_packed = self._unqueued = True

    def note(self, happened: Sequence[events.TableEvent], now: int) -> None:
        for event in happened:
            if type(event) is events.GameAdvanced:
                self.unsaved_log += (event.step.line,)
                old = self.checkpoint
                if old is None or event.before.seq - old.seq >= CHECKPOINT_STEPS:
                    self.checkpoint = event.before if event.before.seq else _BEFORE_THE_START
            elif type(event) is events.RequestGranted:
                self.requests.record(event.key, now, event.outcome)
            elif type(event) is events.MovesTakenBack:
                self._cut_log(event.record.state.position)
            elif type(event) is events.ChatPosted:
                self.chat = (*self.chat[1 - _KEPT_CHAT_LINES :], event.entry)
                self._unsaved_chat += 1
            elif type(event) is events.ChatRewritten:
                self.chat, self._unsaved_chat = event.entries, len(event.entries)

    def whole_log(self, stored: list[bytes]) -> list[bytes]:
        """The log as it stands, given what Redis held when this batch began."""
        return [*stored[: self._log_cut_to], *self.unsaved_log]

    def _cut_log(self, position: Position) -> None:
        in_redis = self._log_cut_to or (self._stored.state.position.seq if self._stored else 0)
        self.unsaved_log = self.unsaved_log[: max(0, position.seq - in_redis)]
        self._log_cut_to = min(in_redis, position.seq) or None
        self.checkpoint = position

    def take_writes(self, record: TableRecord, now: int, settings: Settings) -> list[Call]:
        if self.log_is_packed and settings.database_url and can_archive(record):
            return self._archiving_writes(record, now, settings)
        return self._writes(record, now, settings)

    def _archiving_writes(self, record: TableRecord, now: int, settings: Settings) -> list[Call]:
        """A table that changes may have left Redis by now, so it is all written and queued again.

        Only the log is not, since it never changes.
        """
        unqueued, self._unqueued = self._unqueued, False
        if record == self._stored and not self._unsaved_chat:
            return queue_table(record.id) if unqueued else []
        self.requests.mark_unsaved()
        self._stored, self._unsaved_chat = None, len(self.chat)
        return [
            ("DEL", keys.requests_of(self._key), keys.table_chat(record.id)),
            *self._writes(record, now, settings),
            *queue_table(record.id),
        ]

    def _writes(self, record: TableRecord, now: int, settings: Settings) -> list[Call]:
        writes = self.requests.take_writes(self._key, now)
        if self._unsaved_chat:
            writes += self._chat_writes(record.id)
        if self._log_cut_to:
            writes.append(("LTRIM", keys.table_log(record.id), 0, self._log_cut_to - 1))
            self._log_cut_to = None
        if self.unsaved_log or record != self._stored:
            for line in self.unsaved_log:
                writes.append(("RPUSH", keys.table_log(record.id), line))
            writes += self._record_writes(record, settings)
        self._stored, self.unsaved_log, self._unsaved_chat = record, (), 0
        return writes

    def _chat_writes(self, table: str) -> list[Call]:
        key = keys.table_chat(table)
        return [
            ("RPUSH", key, *map(wire.encode, self.chat[-self._unsaved_chat :])),
            ("LTRIM", key, -len(self.chat), -1),
            ("EXPIRE", key, _KEPT_CHAT_SECONDS),
        ]

    def _record_writes(self, record: TableRecord, settings: Settings) -> list[Call]:
        key, stored, position = self._key, self._stored, record.state.position
        if (
            stored
            and self.unsaved_log
            and self._deltas < _MOST_DELTAS
            and differ_only_by_moves(stored, record)
        ):
            self._deltas += 1
            return [("APPEND", key, encode_delta(record, self.unsaved_log))]
        self._deltas, encoded = 0, with_fields(encode_table(record), self._unknown_fields)
        if not position.over or (settings.database_url and can_archive(record)):
            return [("SET", key, encoded)]
        if stored and stored.state.position.over:
            return [("SET", key, encoded, "XX", "KEEPTTL")]
        # A table where no game was played need only outlast the repeats of requests that name it.
        kept = round(settings.keep_days * DAY_MS) if position.seats else KEEP_MS
        return [("SET", key, encoded, "PX", kept), ("PEXPIRE", keys.table_log(record.id), kept)]
