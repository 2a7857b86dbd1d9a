"""A worker's two archiving loops. They run beside its batches, so play never waits for them."""

import asyncio
import contextlib
import logging
import re
import time
from collections.abc import Awaitable, Callable

from ...shared import metrics
from ...shared.archive.archive import Archive
from ...shared.archive.deleting import delete_expired_attachments, delete_tables, erase_name
from ...shared.archive.errors import ArchiveError
from ...shared.durations import DAY_MS
from ...shared.model.partitions import LOBBY
from ...shared.protocol import wire
from ...shared.protocol.commands import CommandBatch, EraseName
from ...shared.storage import keys
from ...shared.storage.archive_queue import ERASURE, HISTORY, TABLE
from ...shared.storage.site import redis_time
from ...shared.storage.store import Store, StoreError
from ...shared.storage.streams import append_to_stream
from ..runtime.context import SiteState
from . import streams
from .moving import Mover
from .sweep import sweep

ROUND_SECONDS = 1.0
# A transaction costs as much as dozens of moves, so games that end soon after one share the next.
_ROUNDS_AFTER_A_WRITE = 4
_DELETE_EVERY_SECONDS = 60
_SWEEP_EVERY_SECONDS = 3600
_AFTER_BUG_SECONDS = 30
# A player and a time. A later release may add more words.
_ERASURE_SUBJECT = re.compile(r"([\w-]+) (\d{1,18})(?: .*)?")

log = logging.getLogger(__name__)


class Archiver:
    def __init__(self, worker: str, site: SiteState, store: Store, archive: Archive) -> None:
        self._worker = worker
        self._site = site
        self._store = store
        self._archive = archive
        self._mover = Mover(site.settings, store, archive)
        self._upgraded = False
        self._next_deletion = self._next_sweep = 0.0

    async def run(self) -> None:
        """Until it is cancelled, which is safe at any point."""
        if self._archive.exists:
            # So that a wrong password is in the log at once, and not after the first game.
            with contextlib.suppress(ArchiveError):
                await self._archive.check()
        await asyncio.gather(self._repeat(self._drain), self._repeat(self._maintain))

    async def _repeat(self, work: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                if await self._may_begin():
                    await work()
            except (ArchiveError, StoreError):
                # The archive logs its own outages, and the worker's main loop logs Redis's.
                pass
            except Exception:
                log.exception("Archiving failed, and will be tried again.")
                await asyncio.sleep(_AFTER_BUG_SECONDS)
            await asyncio.sleep(ROUND_SECONDS)

    async def _may_begin(self) -> bool:
        """Not while a gateway of the first release may be running, since it reads only Redis.

        A later gateway sets the site's field `players` once there is none.
        """
        if not self._upgraded and self._site.gateways:
            self._upgraded = bool(await self._store.call("HEXISTS", keys.SITE, "players"))
        return self._upgraded or not self._site.gateways

    async def _drain(self) -> None:
        """Archive the backlog of this worker's partitions."""
        while True:
            waiting = await streams.backlogs(self._store, list(self._site.held))
            metrics.ARCHIVE_BACKLOG.set(backlog := sum(waiting.values()))
            if not waiting:
                return
            done = await self._archive_entries(await streams.take(self._store, list(waiting)))
            metrics.ARCHIVE_BACKLOG.set(max(0, backlog - done))
            if not 0 < done < backlog:
                await asyncio.sleep(_ROUNDS_AFTER_A_WRITE * ROUND_SECONDS)
                return

    async def _archive_entries(self, entries: list[streams.Entry]) -> int:
        """Returns how many it has acknowledged."""
        await self._mover.move(
            {it.subject for it in entries if it.kind == TABLE},
            {it.subject for it in entries if it.kind == HISTORY},
        )
        for entry in entries:
            if entry.kind == ERASURE:
                await self._erase(entry)
        await streams.acknowledge(self._store, entries)
        return len(entries)

    async def _erase(self, entry: streams.Entry) -> None:
        """Erase the name in the archive, and have it erased wherever in Redis that leads."""
        if not (found := _ERASURE_SUBJECT.fullmatch(entry.subject)):
            log.warning("Dropped a deletion that cannot be read: %.200r", entry.subject)
            return
        player, at = found.groups()
        async for tables, opponents in erase_name(self._archive, player, int(at)):
            order = CommandBatch(self._worker, [EraseName(player, tables, sorted(opponents))])
            await self._store.call(*append_to_stream(entry.partition, wire.encode(order)))

    async def _maintain(self) -> None:
        """The work for the whole site, which falls to the worker that holds the lobby."""
        if LOBBY not in self._site.held:
            return
        if time.monotonic() >= self._next_deletion:
            if self._archive.exists:
                await self._delete_what_is_due()
            self._next_deletion = time.monotonic() + _DELETE_EVERY_SECONDS
        if time.monotonic() >= self._next_sweep:
            await sweep(self._store, self._archive, self._mover)
            self._next_sweep = time.monotonic() + _SWEEP_EVERY_SECONDS

    async def _delete_what_is_due(self) -> None:
        now = await redis_time(self._store)
        await delete_expired_attachments(self._archive, now)
        if days := self._site.settings.archive_keep_days:
            async for _ in delete_tables(self._archive, now - round(days * DAY_MS)):
                continue
