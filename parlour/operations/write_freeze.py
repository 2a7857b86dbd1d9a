"""Stops a live site's commits by taking every partition's lease.

Workers need no part in it. Their commits fail, they claim again when the leases are given back,
and a claim counts the time since the last commit as a pause, so no clock runs meanwhile.
"""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from ..shared.model.partitions import partition_names
from ..shared.process import process_id, sleep_unless_stopped
from ..shared.settings import StartupError
from ..shared.storage import keys
from ..shared.storage.store import Call, Script, Store, StoreError
from ..shared.storage.wrong_types import or_default

_HOLDER_PREFIX = "backup:"
# How long the site stays frozen after a backup is killed.
_LEASE_MS = 5000
_RENEWAL_SECONDS = 0.5

# KEYS: lease, meta.  ARGV: holder, lifetime, the prefix of holders not to be displaced.
# Either key may have the wrong type, and such a site needs its backup all the more.
_TAKE = Script(
    """
local function text(reply) return type(reply) == 'string' and reply or '' end
local holder = text(redis.pcall('GET', KEYS[1]))
if holder ~= ARGV[1] and string.sub(holder, 1, #ARGV[3]) == ARGV[3] then return false end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return text(redis.pcall('HGET', KEYS[2], 'fence'))
""",
    when_full=True,
)
# KEYS: lease.  ARGV: holder, lifetime. A lifetime of 0 gives the lease back.
_EXTEND = Script(
    "if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end",
    when_full=True,
)


@contextlib.asynccontextmanager
async def write_freeze(store: Store, partitions: int) -> AsyncIterator[None]:
    """Hold every lease. Raises on leaving if any partition was claimed or committed meanwhile."""
    names, holder = partition_names(partitions), _HOLDER_PREFIX + process_id()
    leases = [keys.in_partition(name, "lease") for name in names]
    metas = [keys.in_partition(name, "meta") for name in names]
    finished = asyncio.Event()

    def extensions(lifetime: int) -> list[Call]:
        return [_EXTEND([lease], holder, lifetime) for lease in leases]

    async def renew_leases() -> None:
        while not finished.is_set():
            with contextlib.suppress(StoreError):
                await store.run(extensions(_LEASE_MS))
            await sleep_unless_stopped(finished, _RENEWAL_SECONDS)
        with contextlib.suppress(StoreError):
            await store.run(extensions(0))

    renewing = asyncio.create_task(renew_leases())
    try:
        fences = await store.run(
            [
                _TAKE(pair, holder, _LEASE_MS, _HOLDER_PREFIX)
                for pair in zip(leases, metas, strict=True)
            ]
        )
        if None in fences:
            raise StartupError("Another backup of this site is under way. Wait for it to end.")
        yield
        # Every claim and every commit changes its partition's fence.
        now = await store.pipeline([("HGET", meta, "fence") for meta in metas])
        if fences != [or_default(fence, None) or b"" for fence in now]:
            raise StartupError("Play resumed before the backup was done, so it is void. Try again.")
    finally:
        finished.set()
        await renewing
