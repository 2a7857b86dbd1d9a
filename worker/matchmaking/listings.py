"""Keeps the public lists of open and live tables, which gateways read straight from Redis."""

import contextlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...shared.model.format import UNREADABLE
from ...shared.model.partitions import partition_of
from ...shared.model.tables import TableSummary, decode_summary
from ...shared.protocol import wire
from ...shared.protocol.commands import RequestTableStatus, TableStatus
from ...shared.storage import keys
from ...shared.storage.store import Call, in_pairs
from ...shared.storage.wrong_types import items_or_empty
from ..rules.runner import Runners
from ..runtime.context import PartitionContext
from ..runtime.reads import Read
from .head_count import HeadCount
from .play_now import SeatFinder

_READ_LISTED: list[Call] = [("HVALS", keys.LISTINGS), ("HGETALL", keys.PLAYING)]


class _Listing(NamedTuple):
    #: The key of the list that the table belongs in, if any.
    key: str | None
    created: int
    summary: TableSummary | None


class Listings:
    def __init__(self, context: PartitionContext, games: Runners) -> None:
        self.seat_finder = SeatFinder(context)
        self._head_count = HeadCount(context)
        self._context = context
        self._games = games
        self._changed: dict[str, _Listing] = {}

    def read_listed(self) -> Read:
        return Read(_READ_LISTED, self._restore)

    def _restore(self, replies: Sequence[Any]) -> None:
        (summaries, counts), listed = items_or_empty(_READ_LISTED, replies), []
        for stored in summaries:
            with contextlib.suppress(*UNREADABLE):
                listed.append(decode_summary(stored))
        self._head_count.restore(listed, dict(in_pairs(counts)))
        for summary in listed:
            self.seat_finder.note(summary.table, summary)
            rules = self._games.get(summary.game)
            if rules is None or rules.description.version != summary.version:
                # This wakes the table, so that it pauses and is unlisted.
                request = RequestTableStatus(summary.table, player="")
                self._context.outbox.send(partition_of(summary.table), request)

    def record(self, status: TableStatus) -> None:
        summary = status.summary
        if summary and status.listed is None:
            return
        if summary and (summary.paused or not summary.unfinished):
            summary = None
        self._changed[status.table] = _Listing(_list_for(summary), status.listed or 0, summary)
        self.seat_finder.note(status.table, summary)
        self._head_count.note(status.table, summary)

    def end_batch(self) -> None:
        """Store all the batch's changes together, which costs much less than a write for each."""
        self._head_count.end_batch()
        changed, self._changed = self._changed.items(), {}
        write = self._context.write_many
        for key in (keys.OPEN_TABLES, keys.LIVE_TABLES):
            write("ZADD", key, [(it.created, table) for table, it in changed if it.key == key])
            write("ZREM", key, [(table,) for table, it in changed if it.key != key])
        shown = [(table, wire.encode(it.summary)) for table, it in changed if it.key]
        write("HSET", keys.LISTINGS, shown)
        write("HDEL", keys.LISTINGS, [(table,) for table, it in changed if not it.key])


def _list_for(summary: TableSummary | None) -> str | None:
    if summary and summary.free:
        return keys.OPEN_TABLES
    return keys.LIVE_TABLES if summary and summary.status == "playing" else None
