"""Which partitions a worker holds: it reports to the roster, and claims an even share of them."""

import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...shared.model.set_aside import SetAside, decode_set_aside
from ...shared.storage import keys
from ...shared.storage.site import ALIVE_MS
from ...shared.storage.store import Call, Store, StoreError, in_pairs
from . import scripts

_CLAIMED_KEYS = ("lease", "meta", "outbox", "set-aside", "commands", "timers")


class Roster(NamedTuple):
    """The site as a worker's heartbeat found it."""

    #: Whether this worker was missing from the roster, as at its start or after an outage.
    joined: bool
    #: Without this worker while it waits for those of the first release to stop.
    workers: list[str]
    #: The time of each live gateway's last heartbeat.
    gateways: dict[str, int]
    #: None if Redis has come back empty, and 0 if the count is damaged.
    partitions: int | None
    #: Changes whenever a rules server is added or removed.
    rules_revision: bytes | None

    def share_of(self, worker: str, partitions: int) -> int:
        if worker not in self.workers:
            return 0
        return len(range(sorted(self.workers).index(worker), partitions, len(self.workers)))


class Claim(NamedTuple):
    """What a successful claim read of a partition."""

    meta: dict[str, str]
    outbox: Sequence[bytes] = ()
    set_aside: Sequence[SetAside] = ()
    #: Whether the last holder's lease had run out, rather than been released.
    after_failure: bool = False

    @classmethod
    def from_reply(cls, reply: Sequence[Any]) -> "Claim":
        fields, outbox, items, after_failure = reply
        words = [word.decode(errors="replace") for word in fields]
        meta = dict(in_pairs(words))
        set_aside = list(map(decode_set_aside, items[::2], items[1::2]))
        return cls(meta, outbox, set_aside, bool(after_failure))


def new_fence() -> str:
    return secrets.token_hex(8)


class Leases:
    def __init__(self, worker: str, store: Store) -> None:
        self._worker = worker
        self._store = store

    async def heartbeat(self) -> Roster:
        joined, workers, gateways, (partitions, rules) = await self._store.call(
            *scripts.HEARTBEAT(
                [keys.WORKERS, keys.GATEWAYS, keys.SITE, keys.CURRENT_WORKERS],
                self._worker,
                ALIVE_MS,
            )
        )
        beats = in_pairs(gateways)
        return Roster(
            bool(joined),
            [each.decode(errors="replace") for each in workers],
            {gateway.decode(errors="replace"): int(float(at)) for gateway, at in beats},
            partitions and (int(partitions) if partitions.isdigit() else 0),
            rules,
        )

    async def claim(self, names: Sequence[str], most: int) -> dict[str, Claim | StoreError]:
        """Claim up to that many of these partitions, of those that no other worker holds.

        One whose own keys are damaged comes back as an error.
        """
        store, mine = self._store, self._worker.encode()
        holders = await store.pipeline([("GET", keys.in_partition(it, "lease")) for it in names])
        pairs = list(zip(names, holders, strict=True))
        # Leases that this worker still has come first, since nobody else can take those.
        free = [name for wanted in (mine, None) for name, holder in pairs if holder == wanted]
        replies = await store.pipeline([self.claim_call(name) for name in free[:most]])
        return {
            name: reply if isinstance(reply, StoreError) else Claim.from_reply(reply)
            for name, reply in zip(free[:most], replies, strict=True)
            if reply
        }

    async def release(self, names: Sequence[str]) -> None:
        await self._store.run(self._release_calls(names))

    async def leave_roster(self, held: Sequence[str]) -> None:
        # In this order, it is never mistaken for a worker of the first release.
        leaving = [("ZREM", key, self._worker) for key in (keys.WORKERS, keys.CURRENT_WORKERS)]
        await self._store.run([*self._release_calls(held), *leaving])

    def claim_call(self, name: str) -> Call:
        own = [keys.in_partition(name, each) for each in _CLAIMED_KEYS]
        return scripts.CLAIM(own, self._worker, ALIVE_MS, new_fence())

    def _release_calls(self, names: Sequence[str]) -> list[Call]:
        return [scripts.RELEASE([keys.in_partition(it, "lease")], self._worker) for it in names]
