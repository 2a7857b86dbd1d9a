"""The worker's main loop: keep an even share of the partitions, and run their batches."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping

from ...shared.model.partitions import PartitionKind
from ...shared.process import OutageLogger, sleep_unless_stopped
from ...shared.storage.site import open_site
from ...shared.storage.store import Store, StoreError
from .batch import BatchRunner, fetch
from .context import SiteState
from .handler import HandlerFactory
from .jobs import JobRunner
from .leases import Claim, Leases, Roster
from .partition import Partition

_ROSTER_SECONDS = 0.2
_UNOPENED_SECONDS = 2
# Gateways report twice a second. Clocks stop once the last of them has been silent this long.
_GATEWAY_SILENCE_MS = 1200

log = logging.getLogger(__name__)


class PartitionLoop:
    """`on_roster` is awaited after each heartbeat, before any partition is claimed."""

    def __init__(
        self,
        worker: str,
        store: Store,
        site: SiteState,
        handlers: Mapping[PartitionKind, HandlerFactory],
        on_roster: Callable[[Roster], Awaitable[None]],
    ) -> None:
        self._worker = worker
        self._store = store
        self._site = site
        self._handlers = handlers
        self._on_roster = on_roster
        self._leases = Leases(worker, store)
        self._jobs = JobRunner(worker, store)
        self._batches = BatchRunner(store, site, self._jobs)
        self._next_roster = 0.0
        self._waiting = False
        self._claim_after: dict[str, float] = {}
        self.held = site.held = self._batches.held
        self.watchdog = self._batches.watchdog

    async def run(self, stop: asyncio.Event) -> None:
        outage = OutageLogger("worker")
        try:
            while not stop.is_set():
                try:
                    if time.monotonic() >= self._next_roster:
                        await self._rebalance(await self._report())
                    if self.held:
                        await self._batches.run_batch(self._next_roster)
                    else:
                        await sleep_unless_stopped(stop, _ROSTER_SECONDS)
                    outage.ended()
                except StoreError as error:
                    # What Redis holds is now unknown, and memory may be ahead of it.
                    self.held.clear()
                    outage.began(error)
                    await sleep_unless_stopped(stop, _ROSTER_SECONDS)
        finally:
            await self._shut_down()

    async def _report(self) -> Roster:
        site, roster = self._site, await self._leases.heartbeat()
        self._next_roster = time.monotonic() + _ROSTER_SECONDS
        was_waiting, self._waiting = self._waiting, self._worker not in roster.workers
        if self._waiting and not was_waiting:
            log.info("Waiting for the first release's workers to stop, before taking over.")
        if roster.joined or roster.partitions is None:
            # Redis may have come back empty.
            await open_site(self._store, site.partitions)
        await self._on_roster(roster)
        site.partitions = max(site.partitions, roster.partitions or 0)
        site.alone = len(roster.workers) == 1
        site.gateways = frozenset(roster.gateways)
        if roster.gateways:
            site.reachable_until = max(roster.gateways.values()) + _GATEWAY_SILENCE_MS
        return roster

    async def _rebalance(self, roster: Roster) -> None:
        factories = {
            name: factory
            for kind, factory in self._handlers.items()
            for name in kind.partition_names(self._site.partitions)
        }
        share = roster.share_of(self._worker, len(factories))
        if len(self.held) > share:
            surplus = list(self.held)[share:]
            for name in surplus:
                del self.held[name]
            await self._leases.release(surplus)
        elif len(self.held) < share:
            now = time.monotonic()
            others = [
                name
                for name in factories
                if name not in self.held and self._claim_after.get(name, 0) <= now
            ]
            for name, claim in (await self._leases.claim(others, share - len(self.held))).items():
                await self._open(name, claim, factories[name])

    async def _open(self, name: str, claim: Claim | StoreError, factory: HandlerFactory) -> None:
        """A partition whose own keys are damaged is left alone, so that the others can run."""
        try:
            if isinstance(claim, StoreError):
                raise ValueError(claim)
            partition = Partition(name, self._worker, self._site, claim, factory)
            reads = partition.handler.reads_on_claim()
            for read, replies in await fetch(self._store, reads):
                read.receive(replies)
        except StoreError:
            raise
        except Exception as error:
            log.error("Partition %s cannot be opened, and will be tried again: %s", name, error)
            self._claim_after[name] = time.monotonic() + _UNOPENED_SECONDS
        else:
            self._batches.add(partition)

    async def _shut_down(self) -> None:
        """Every batch is committed by now, so the leases can go to other workers at once."""
        try:
            await self._leases.leave_roster(list(self.held))
        except StoreError:
            log.warning("Redis is away, so this worker's leases are left to expire.")
        self.held.clear()
        await self._jobs.close()
