"""Runs one batch over all the partitions that a worker holds: read, load, apply, commit, mail."""

import logging
import time
from collections.abc import Iterator, Sequence
from itertools import islice

from ...shared.model.set_aside import Cause
from ...shared.storage.store import Call, Store, StoreError
from .context import SiteState
from .jobs import JobRunner
from .partition import Partition
from .reads import Fetched, Read
from .steps import Step
from .watchdog import Stalled, Watchdog

# Every partition commits at least this often, which renews its lease.
_HEARTBEAT_SECONDS = 0.8
_ENTRIES_AT_ONCE = 200
# A gateway writes a little later than it means to.
_WINDOW_SLACK = 1.5
_LONGEST_GATHERING_SECONDS = 0.1

log = logging.getLogger(__name__)


async def fetch(store: Store, reads: Sequence[Read]) -> list[Fetched]:
    replies = iter(await store.pipeline([call for read in reads for call in read.calls]))
    return [(read, list(islice(replies, len(read.calls)))) for read in reads]


class BatchRunner:
    def __init__(self, store: Store, site: SiteState, jobs: JobRunner) -> None:
        #: A partition whose commit fails is removed, and must be claimed again.
        self.held: dict[str, Partition] = {}
        self.watchdog = Watchdog()
        self._store = store
        self._site = site
        self._jobs = jobs
        self._next_heartbeat = 0.0
        self._write_expected_by = 0.0
        self._scheduled_for = 0

    def add(self, partition: Partition) -> None:
        self.held[partition.name] = partition
        # The first batch under a new incarnation tells gateways to send their watches again.
        self._next_heartbeat = 0

    async def run_batch(self, return_by: float) -> None:
        """Waits for a command or a timer, though not past `return_by` on the monotonic clock."""
        if self._scheduled_for != self._site.reachable_until:
            self._scheduled_for = self._site.reachable_until
            for partition in self.held.values():
                partition.schedule()
        active = await self._read_streams(return_by)
        now = time.monotonic()
        heartbeat = now >= self._next_heartbeat
        if heartbeat:
            self._next_heartbeat = now + _HEARTBEAT_SECONDS
        # A commit is also how a partition learns that Redis's clock has reached its next timer.
        working = [it for it in self.held.values() if heartbeat or it in active or it.due_at <= now]
        if timed := [each for each in working if each.timers.due]:
            replies = await self._store.run([it for each in timed for it in each.timers.reads()])
            for partition, due, later in zip(timed, replies[::2], replies[1::2], strict=True):
                partition.receive_timers(due, later)
        reads = [each.take_reads() for each in working]
        fetched = iter(await fetch(self._store, [read for own in reads for read in own]))
        began, applied = time.monotonic(), []
        for partition, own in zip(working, reads, strict=True):
            read = list(islice(fetched, len(own)))
            if partition.is_stale(read):
                log.warning("Letting go of partition %s: the fence has changed", partition.name)
                del self.held[partition.name]
                continue
            steps = partition.steps(read, began, heartbeat=heartbeat)
            if await self._take_steps(partition, steps):
                applied.append(partition)
        await self._deliver_mail(await self._commit(applied, heartbeat=heartbeat))

    async def _take_steps(self, partition: Partition, steps: Iterator[Step | None]) -> bool:
        """Returns false if a step stalled, or raised past its handler. The partition is then
        dropped, since it may be half changed, and the next claim sets that step aside."""
        watchdog, suspects = self.watchdog, partition.suspects
        step: Step | None = None
        try:
            try:
                for step in steps:
                    if suspects.noting_steps:
                        watchdog.step = None
                        await self._store.call(*suspects.note_running(step))
                    watchdog.step = step
            finally:
                watchdog.step = None
        except StoreError:
            raise
        except (Stalled, Exception) as error:
            cause: Cause = "stalled" if isinstance(error, Stalled) else "crashed"
            log.exception("A step in %s has %s.", partition.name, cause)
            del self.held[partition.name]
            if step:
                await self._store.call(*suspects.note_harmful(step, cause))
            return False
        if suspects.noting_steps:
            await self._store.call(*suspects.note_running(None))
        return True

    async def _read_streams(self, return_by: float) -> set[Partition]:
        """Returns the partitions that have received entries.

        While a busy gateway's next write is expected, mail, timers and the results of jobs wait to
        share its batch.
        """
        by_stream = {each.stream: each for each in self.held.values()}
        until = min(return_by, self._next_heartbeat, *[it.due_at for it in by_stream.values()])
        wait = max(until, self._write_expected_by) - time.monotonic()
        active: set[Partition] = set()
        while True:
            cursors = {stream: each.cursor for stream, each in by_stream.items()}
            window_ms = 0
            for stream, entries in await self._store.read_streams(cursors, _ENTRIES_AT_ONCE, wait):
                partition = by_stream[stream.decode()]
                window_ms = max(window_ms, partition.receive(entries))
                active.add(partition)
            if window_ms:
                expected_within = min(window_ms * _WINDOW_SLACK / 1000, _LONGEST_GATHERING_SECONDS)
                self._write_expected_by = time.monotonic() + expected_within
                return active
            if (wait := self._write_expected_by - time.monotonic()) <= 0:
                return active

    async def _commit(self, working: list[Partition], *, heartbeat: bool) -> list[Partition]:
        """Returns the partitions whose commit succeeded."""
        direct_mail = self._store.spans_partitions
        calls = [each.commit(heartbeat=heartbeat, direct_mail=direct_mail) for each in working]
        replies = await self._store.pipeline_with_one_flush(calls)
        stored, lost = [], []
        for partition, reply in zip(working, replies, strict=True):
            if reply is None or isinstance(reply, StoreError):
                lost.append(partition.name)
                why = reply or "the lease or the fence has changed"
                del self.held[partition.name]
                continue
            partition.committed(reply)
            stored.append(partition)
            for job in partition.context.jobs:
                self._jobs.start(partition.name, job)
            partition.context.jobs.clear()
        if lost:
            log.warning("Letting go of partition %s: %s", ", ".join(lost), why)
        return stored

    async def _deliver_mail(self, partitions: list[Partition]) -> None:
        """Put committed mail on its streams. What a full Redis refuses waits for the next batch."""
        outboxes = [each.context.outbox for each in partitions]
        while rounds := [(box, mail) for box in outboxes if (mail := box.next_deliveries())]:
            calls: list[Call] = [call for _, mail in rounds for call in mail.values()]
            replies = iter(await self._store.pipeline(calls))
            outboxes = []
            for box, mail in rounds:
                delivered = [index for index in mail if not isinstance(next(replies), StoreError)]
                box.mark_delivered(delivered)
                if len(delivered) == len(mail):
                    outboxes.append(box)
