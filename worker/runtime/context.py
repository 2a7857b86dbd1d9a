"""What the runtime gives a partition's handler to work with."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import chain

from ...shared.settings import Settings
from ...shared.storage.store import Argument, Call
from .clock import PartitionClock
from .jobs import Job
from .outbox import Outbox
from .publisher import GatewayPublisher
from .set_aside import SetAsideList

# The commit is a Lua script, which cannot pass on more than 8,000 words at once.
_ITEMS_IN_A_WRITE = 1000


@dataclass(slots=True)
class SiteState:
    """What a worker knows about the site. All its partitions share one."""

    settings: Settings
    #: The site's count of table partitions, which may be higher than this worker's setting.
    partitions: int
    gateways: frozenset[str] = frozenset()
    #: Until when, by Redis's clock, some gateway is known to have been passing commands on.
    reachable_until: int = 0
    #: Whether this is the site's only worker.
    alone: bool = False
    #: A live view of the names of the partitions that this worker holds.
    held: Collection[str] = ()


@dataclass(slots=True)
class PartitionContext:
    """A handler's only means of acting. Nothing done through it shows before the commit."""

    partition: str
    site: SiteState
    clock: PartitionClock
    publisher: GatewayPublisher
    outbox: Outbox
    set_aside: SetAsideList
    #: The Redis commands of the next commit.
    writes: list[Call]
    #: Slow work, which starts once the batch is committed.
    jobs: list[Job] = field(default_factory=list)
    #: How many moves this batch has made, for the metrics.
    moves: int = 0
    #: When the worker began this batch, in whichever partition, by the monotonic clock.
    batch_began: float = 0

    def write(self, *call: Argument) -> None:
        self.writes.append(call)

    def write_many(self, command: str, key: str, items: Sequence[tuple[Argument, ...]]) -> None:
        """For a command that takes any number of items, such as `ZADD`. It may be given none."""
        for start in range(0, len(items), _ITEMS_IN_A_WRITE):
            self.write(command, key, *chain.from_iterable(items[start : start + _ITEMS_IN_A_WRITE]))

    def savepoint(self) -> tuple[int, int, int]:
        return len(self.publisher.unsent), len(self.outbox.unsent), len(self.jobs)

    def discard_output_since(self, savepoint: tuple[int, int, int]) -> None:
        """Drop the frames, mail and jobs of a handler that has failed."""
        frames, mail, jobs = savepoint
        del self.publisher.unsent[frames:], self.outbox.unsent[mail:], self.jobs[jobs:]
