"""One claimed partition: turns stream entries and timers into a commit. It does no I/O itself."""

import logging
import math
import re
import sys
import time
from collections.abc import Iterator, Sequence
from typing import Any

from ...shared import metrics
from ...shared.protocol.command_encoding import decode_command_batch
from ...shared.protocol.commands import (
    ClientRequest,
    CommandBatch,
)
from ...shared.refusals import Refusal
from ...shared.storage import keys
from ...shared.storage.site import ALIVE_MS
from ...shared.storage.store import Argument, Call
from . import scripts
from .clock import PartitionClock
from .commands import CommandRunner
from .context import PartitionContext, SiteState
from .handler import HandlerFactory
from .leases import Claim, new_fence
from .outbox import Outbox
from .publisher import GatewayPublisher
from .reads import Fetched, Read
from .set_aside import SetAsideList
from .steps import RECORD, RECORD_PREFIX, Step, step_name
from .suspects import Suspects

# A batch must end within its lease. This far into one, requests are turned away, to be sent again.
_REQUESTS_UNTIL_SECONDS = 1.5

log = logging.getLogger(__name__)


class Partition:
    def __init__(
        self, name: str, worker: str, site: SiteState, claim: Claim, make_handler: HandlerFactory
    ) -> None:
        metrics.FAILOVERS.inc(claim.after_failure)
        meta = claim.meta
        self.name = name
        self.stream = keys.in_partition(name, "commands")
        self.cursor = meta.get("cursor", "0-0")
        # One read covers all of a worker's streams, and Redis would refuse the whole of it.
        if not re.fullmatch(r"[0-9]{1,19}-[0-9]{1,19}", self.cursor):
            raise ValueError(f"its cursor is {self.cursor!r}")
        self.clock = PartitionClock(int(meta["beat"]), int(meta["paused"]))
        writes: list[Call] = []
        set_aside = SetAsideList(name, claim.set_aside, self.clock, lambda *it: writes.append(it))
        publisher, outbox = GatewayPublisher(name), Outbox(name, meta, claim.outbox)
        self.context = PartitionContext(
            name, site, self.clock, publisher, outbox, set_aside, writes
        )
        self.handler = make_handler(self.context)
        self.timers = self.handler.entities.timers
        self.suspects = Suspects(name, worker, meta)
        for step, cause in self.suspects.causes.items():
            if step.startswith(RECORD_PREFIX):
                self.handler.entities.bar(step.removeprefix(RECORD_PREFIX), cause)
        self._commands = CommandRunner(self.handler)
        self._worker = worker
        self._fence = meta["fence"]
        self._keys = [
            keys.in_partition(name, each) for each in ("lease", "meta", "commands", "outbox")
        ]
        self._received: list[tuple[str, CommandBatch]] = []
        self._fired: list[str] = []
        # The commands of this batch for which loading failed.
        self._unloaded: set[Step] = set()
        self._oldest_stamp: int | None = None
        #: When it needs a batch even if no command comes, by the monotonic clock.
        self.due_at = 0.0

    def schedule(self) -> None:
        """Set `due_at`. Only a commit, or news of the gateways, can change it."""
        clock, context = self.clock, self.context
        clock.tick()
        if self.timers.due or self.handler.has_deferred_work or context.set_aside.retries:
            self.due_at = 0
        elif clock.wall > context.site.reachable_until:
            # Its time stands still.
            self.due_at = math.inf
        else:
            self.due_at = time.monotonic() + (self.timers.earliest - clock.now) / 1000

    def receive(self, entries: Sequence[Any]) -> int:
        """Take stream entries for the next batch. Returns the longest of their `window_ms`."""
        self.clock.tick()
        window_ms = 0
        for entry_id, fields in entries:
            self.cursor = entry_id.decode()
            stamp = int(self.cursor.partition("-")[0])
            self._oldest_stamp = self._oldest_stamp or stamp
            self.clock.settle_until(stamp, self.context.site.reachable_until)
            batch = decode_command_batch(fields[1])
            if batch.number:
                if not self.context.outbox.accept(batch):
                    continue
            elif batch.sender:
                self.context.publisher.heard_from(batch.sender, min(stamp, self.clock.wall))
            self._received.append((self.cursor, batch))
            window_ms = max(window_ms, batch.window_ms)
        return window_ms

    def receive_timers(self, due: Sequence[bytes], later: Sequence[bytes]) -> None:
        self._fired = self.timers.take_due(due, later)

    def take_reads(self) -> list[Read]:
        """What must be read for `steps`."""
        handler, routes, set_aside = self.handler, self.handler.routes, self.context.set_aside
        if set_aside.retries:
            retries, set_aside.retries = dict(set_aside.retries), []
            # They are older than anything on the stream. One that fails again is added again.
            self._received[:0] = [(name, decode_command_batch(it)) for name, it in retries.items()]
            for name in retries:
                set_aside.remove(name)
        for entity_id in self._fired:
            handler.entities.want(entity_id)
        for entry_id, batch in self._received:
            for index, command in enumerate(batch.commands):
                if route := routes.get(type(command)):
                    try:
                        route.load(handler, command)
                    except Exception:
                        log.exception("Loading for a command failed in %s.", self.name)
                        self._unloaded.add((entry_id, index))
        if reads := handler.take_reads():
            # Last, so that if it is unchanged, nobody else had written before any of them.
            reads.append(Read([("HGET", self._keys[1], "fence")], lambda _: None))
        return reads

    def is_stale(self, fetched: Sequence[Fetched]) -> bool:
        """Whether what was read may disagree with memory, as it does once another worker writes."""
        return bool(fetched) and fetched[-1][1] != [self._fence.encode()]

    def steps(
        self, fetched: Sequence[Fetched], began: float, *, heartbeat: bool
    ) -> Iterator[Step | None]:
        """Apply the batch, yielding each step just before taking it, and None before other work.

        `began` is when the worker started on this batch, in whichever partition. A `heartbeat`
        batch also forgets dead gateways and idle entities.
        """
        context, handler = self.context, self.handler
        self.clock.tick()
        context.batch_began = began
        for read, replies in fetched:
            yield (read.entity_id, RECORD) if read.entity_id else None
            read.receive(replies)
        yield None
        for sender, command in handler.begin_batch():
            step = (handler.subject(command), RECORD)
            yield step
            self._commands.apply(step, sender, command)
        for entry_id, batch in self._received:
            yield from self._command_steps(entry_id, batch, began)
        yield None
        for entity_id in self._fired:
            handler.entities.timer_fired(entity_id)
        self._received, self._fired = [], []
        if heartbeat:
            for gateway in context.publisher.forget_dead(context.site.gateways, self.clock.wall):
                handler.drop_gateway(gateway, died=True)
            handler.entities.evict_idle()
        yield from handler.end_batch()

    def _command_steps(self, entry_id: str, batch: CommandBatch, began: float) -> Iterator[Step]:
        # Every watch keeps its gateway's id, so they should share one string.
        sender, commands, suspects = sys.intern(batch.sender), self._commands, self.suspects.causes
        for index, command in enumerate(batch.commands):
            step = (entry_id, index)
            if suspects and (cause := suspects.get(step_name(step))):
                commands.set_aside(step, sender, command, cause)
            elif step in self._unloaded:
                self._unloaded.remove(step)
                commands.fail(step, sender, command, "loading failed")
            elif (
                time.monotonic() - began > _REQUESTS_UNTIL_SECONDS
                and type(command) is ClientRequest
            ):
                commands.refuse(sender, command, Refusal("unavailable"))
            else:
                yield step
                commands.apply(step, sender, command)

    def commit(self, *, heartbeat: bool, direct_mail: bool = False) -> Call:
        """The script that stores and then shows the batch. If it fails, discard this partition.

        A `heartbeat` commit publishes to every gateway even if it has nothing for them, so that
        they know the partition is held. With `direct_mail` it also writes to other partitions.
        """
        context = self.context
        mail = context.outbox.take_direct_mail(self.clock.wall) if direct_mail else ()
        words: list[Argument] = [len(mail)]
        for each in mail:
            words += each
        for call in (
            *context.writes,
            *self.suspects.take_writes(),
            *context.outbox.take_writes(self.clock.wall),
            *context.publisher.take_publishes(context.site.gateways if heartbeat else ()),
        ):
            words.append(len(call))
            words += call
        context.writes.clear()
        fence, self._fence = self._fence, new_fence()
        stamp, _, serial = self.cursor.partition("-")
        first_unread = f"{stamp}-{int(serial) + 1}"
        return scripts.COMMIT(
            self._keys,
            *(self._worker, ALIVE_MS, fence, self._fence),
            *(self.cursor, first_unread, self.clock.paused),
            *words,
        )

    def committed(self, reply: Sequence[Any]) -> None:
        redis_now, backlog, kept_mail, *unwritten = reply
        self.context.outbox.keep(kept_mail)
        for key in unwritten:
            log.error("%r has the wrong type, so a write to it was lost. Delete it.", key.decode())
        if self._oldest_stamp:
            metrics.MOVES.inc(self.context.moves)
            self.context.moves = 0
            metrics.LATENCY.observe(max(0, redis_now - self._oldest_stamp) / 1000)
            self._oldest_stamp = None
        reachable_until = self.context.site.reachable_until
        self.clock.observe(redis_now, reachable_until)
        if not backlog:
            self.clock.settled = max(self.clock.settled, self.clock.now)
        self.schedule()
