"""A partition's timers: a sorted set of entity ids, scored by when each is to be settled again."""

from collections.abc import Sequence

from ...shared.storage import keys
from ...shared.storage.store import Call
from .context import PartitionContext

#: Later than any real time.
NEVER = 2**62
_MOST_IN_A_BATCH = 200


class Timers:
    def __init__(self, context: PartitionContext) -> None:
        #: No stored timer is earlier than this. It starts at 0, so that the set is read at once.
        self.earliest = 0
        self._context = context
        self._key = keys.in_partition(context.partition, "timers")

    @property
    def due(self) -> bool:
        return self.earliest <= self._context.clock.settled

    def reads(self) -> tuple[Call, Call]:
        """Those that are due, and the first that is not."""
        settled = self._context.clock.settled
        return (
            ("ZRANGEBYSCORE", self._key, "-inf", settled, "LIMIT", 0, _MOST_IN_A_BATCH),
            ("ZRANGEBYSCORE", self._key, f"({settled}", "+inf", "WITHSCORES", "LIMIT", 0, 1),
        )

    def take_due(self, due: Sequence[bytes], later: Sequence[bytes]) -> list[str]:
        """Given the replies to `reads`, the ids of the entities whose timers fire in this batch."""
        if len(due) < _MOST_IN_A_BATCH:
            self.earliest = int(min(float(later[1]), NEVER)) if later else NEVER
        if junk := [each for each in due if not each.isascii()]:
            self._context.write("ZREM", self._key, *junk)
        return [entity_id.decode() for entity_id in due if entity_id.isascii()]

    def set(self, entity_id: str, due: int) -> None:
        self._context.write("ZADD", self._key, due, entity_id)
        self.earliest = min(self.earliest, due)

    def cancel(self, entity_id: str) -> None:
        self._context.write("ZREM", self._key, entity_id)
