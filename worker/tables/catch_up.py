"""Answers `watch` with the events that the watcher has missed, reading the log only if it must."""

import time

from ...shared.engine.log import replay
from ...shared.protocol import wire
from ...shared.protocol.commands import ClientRequest
from ...shared.refusals import Refusal
from ...shared.storage.table_logs import log_from
from ..runtime.context import PartitionContext
from ..runtime.publisher import SocketId
from . import frames
from .logs import LogWork, Missed
from .recalls import Recalls, TableMissing
from .table import Table

# This far into a batch, a request that would replay a log waits for the next one.
_REPLAYS_UNTIL_SECONDS = 0.2


class CatchUp:
    def __init__(self, context: PartitionContext, log_work: LogWork, recalls: Recalls) -> None:
        self._context = context
        self._log_work = log_work
        self._recalls = recalls

    def watch(
        self, table: Table, request: wire.Watch, command: ClientRequest, socket: SocketId
    ) -> None:
        """Add the watcher now, or defer the command until the table's log has been read."""
        record, player, after = table.record, command.player.id, request.after
        logs, in_time = self._log_work.logs, self._has_time_to_replay()
        kept, lost = record.taken_back_seqs or (0, 0)
        if after is not None and kept < after <= lost:
            # The watcher may have been away while some of its events were taken back.
            after = kept
            frames.send_rewind(self._context, socket, record, record.seat_of(player), kept)
        if after is None or after >= record.state.position.seq:
            table.add_watcher(socket, player, request.id)
        elif in_time and (missed := self._since_checkpoint(table, after)):
            table.add_watcher(socket, player, request.id, missed)
        elif table.id in logs and in_time:
            lines = table.storage.whole_log(logs[table.id].lines) or self._archived_log(table)
            table.add_watcher(socket, player, request.id, (after, replay(lines)))
        else:
            self._log_work.deferred_watches[table.id, socket] = command

    def log_to_replay(self, table: Table) -> list[bytes]:
        """For a take-back. If this batch has no log or no time, the client must ask again."""
        if table.id not in self._log_work.logs or not self._has_time_to_replay():
            raise Refusal("unavailable")
        return table.storage.whole_log(self._log_work.logs[table.id].lines)

    def _has_time_to_replay(self) -> bool:
        return time.monotonic() - self._context.batch_began < _REPLAYS_UNTIL_SECONDS

    def _archived_log(self, table: Table) -> list[bytes]:
        """A table that is being watched stays in memory after its log has left Redis."""
        if table.storage.archived_log is None and self._recalls.may_have(table.id):
            raise TableMissing(table.id)
        return log_from([], table.storage.archived_log)

    def _since_checkpoint(self, table: Table, after: int) -> Missed | None:
        """None unless the table's checkpoint and the end of its log cover all since `after`."""
        start, ends = table.storage.checkpoint, self._log_work.ends
        if start is None or start.seq > after or table.id not in ends:
            return None
        lines = [*ends[table.id], *table.storage.unsaved_log]
        needed = table.record.state.position.seq - start.seq
        return (after, replay(lines[-needed:], start)) if needed <= len(lines) else None
