"""Keeps the public lists of open and live tables, which gateways read straight from Redis."""

import contextlib
from collections.abc import Sequence
from typing import Any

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


class Listings:
    def __init__(self, context: PartitionContext, games: Runners) -> None:
        self.seat_finder = SeatFinder(context)
        self._head_count = HeadCount(context)
        self._context = context
        self._games = games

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
        self._context.writes += _writes(status.table, summary, status.listed or 0)
        self.seat_finder.note(status.table, summary)
        self._head_count.note(status.table, summary)


def _writes(table: str, summary: TableSummary | None, created: int) -> list[Call]:
    belongs_in = None
    if summary and summary.free:
        belongs_in = keys.OPEN_TABLES
    elif summary and summary.status == "playing":
        belongs_in = keys.LIVE_TABLES
    writes: list[Call] = [
        ("ZADD", key, created, table) if key == belongs_in else ("ZREM", key, table)
        for key in (keys.OPEN_TABLES, keys.LIVE_TABLES)
    ]
    if belongs_in:
        return [*writes, ("HSET", keys.LISTINGS, table, wire.encode(summary))]
    return [*writes, ("HDEL", keys.LISTINGS, table)]
