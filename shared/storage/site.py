"""What all processes of a site agree on through Redis: its format, its size and who is alive."""

from ..model.format import FORMAT
from ..settings import StartupError
from . import keys
from .store import Call, Script, Store, StoreError

# A process, or a lease, that has not been renewed for this long counts as dead.
ALIVE_MS = 3000

FULL_ADVICE = (
    "Redis is full, so play is paused. "
    "Free some of it with `parlour admin purge --older-than DAYS`, or raise its maxmemory."
)

LUA_NOW = """
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
"""

_OPEN = Script(
    """
redis.call('HSETNX', KEYS[1], 'format', ARGV[1])
local format = redis.call('HGET', KEYS[1], 'format')
local partitions = redis.call('HGET', KEYS[1], 'partitions') or '0'
if format == ARGV[1] and partitions:match('^%d+$') and tonumber(partitions) < tonumber(ARGV[2]) then
  partitions = ARGV[2]
  redis.call('HSET', KEYS[1], 'partitions', partitions)
end
return {format, partitions}
""",
    when_full=True,
)
_TIME = Script("return redis.call('TIME')", when_full=True)


async def redis_time(store: Store) -> int:
    """Milliseconds since the epoch."""
    seconds, microseconds = await store.call(*_TIME([keys.SITE]))
    return int(seconds) * 1000 + int(microseconds) // 1000


def paused_read(partition: str) -> Call:
    """Reads what to add to a partition's time to get Redis's. The reply is None if it is new."""
    return ("HGET", keys.in_partition(partition, "meta"), "paused")


async def read_paused_ms(store: Store, partition: str) -> int:
    return int(await store.call(*paused_read(partition)) or 0)


async def archive_address(store: Store) -> str:
    """Where the site's workers last archived anything. Empty if they never have."""
    address: bytes = await store.call("HGET", keys.SITE, "archive") or b""
    return address.decode(errors="replace")


async def open_site(store: Store, partitions: int) -> int:
    """Mark a new store as ours, or check an old one. Returns its number of table partitions."""
    stored_format, stored_partitions = await store.call(*_OPEN([keys.SITE], FORMAT, partitions))
    if stored_format != str(FORMAT).encode():
        raise StartupError(
            f"The store at {store.address} has format {stored_format.decode(errors='replace')}, "
            f"and this Parlour reads format {FORMAT}. Upgrade Parlour."
        )
    if not stored_partitions.isdigit():
        raise StartupError(
            f"The store at {store.address} is damaged: the field `partitions` of {keys.SITE} is "
            f"{stored_partitions!r:.40}. Set it to the highest PARLOUR_PARTITIONS that it has had."
        )
    return int(stored_partitions)


def unreachable_error(store: Store, error: StoreError) -> StartupError:
    if error.out_of_memory:
        return StartupError(f"Cannot use Redis at {store.address} ({error}). {FULL_ADVICE}")
    return StartupError(
        f"Cannot use Redis at {store.address} ({str(error).rstrip('.')}). "
        "Start Redis 7 or later there, or correct --redis-url."
    )
