"""What all processes of a site agree on through Redis: its format, its size and who is alive."""

import asyncio
import contextlib
import logging
import re
import socket

from . import keys
from .records import FORMAT
from .settings import StartupError
from .store import Script, Store, StoreError

# A process, or a lease, that has not been renewed for this long is taken for dead.
ALIVE_MS = 3000

LUA_NOW = """
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
"""

_OPEN = Script(
    """
redis.call('HSETNX', KEYS[1], 'format', ARGV[1])
local format = redis.call('HGET', KEYS[1], 'format')
local partitions = tonumber(redis.call('HGET', KEYS[1], 'partitions') or 0)
if format == ARGV[1] and partitions < tonumber(ARGV[2]) then
  partitions = tonumber(ARGV[2])
  redis.call('HSET', KEYS[1], 'partitions', ARGV[2])
end
return {format, partitions}
""",
    when_full=True,
)

log = logging.getLogger(__name__)


def process_id() -> str:
    """New at each start, and tells an operator where the process runs."""
    host = re.sub(r"[^a-z0-9]+", "-", socket.gethostname().lower().partition(".")[0])
    return f"{host[:20]}-{keys.random_id(6)}"


async def open_site(store: Store, partitions: int) -> int:
    """Mark a new store as ours, or check an old one. Returns its number of table partitions."""
    stored_format, stored_partitions = await store.call(*_OPEN([keys.SITE], FORMAT, partitions))
    if stored_format != str(FORMAT).encode():
        raise StartupError(
            f"The store at {store.address} has format {stored_format.decode()}, and this Parlour "
            f"reads format {FORMAT}. Upgrade Parlour."
        )
    return int(stored_partitions)


def unreachable(store: Store, error: StoreError) -> StartupError:
    return StartupError(
        f"Cannot use Redis at {store.address} ({str(error).rstrip('.')}). "
        "Start Redis 7 or later there, or correct --redis-url."
    )


class Outage:
    """Logs once when Redis goes away and once when it is back."""

    def __init__(self, process: str) -> None:
        self._process = process
        self.ongoing = False

    def began(self, error: StoreError) -> None:
        if not self.ongoing:
            log.warning("The %s cannot use Redis, and will keep trying: %s", self._process, error)
        self.ongoing = True

    def ended(self) -> None:
        if self.ongoing:
            log.info("The %s can use Redis again.", self._process)
        self.ongoing = False


async def pause(stop: asyncio.Event, seconds: float) -> None:
    """Wait that long, or until the process is told to stop."""
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(stop.wait(), seconds)
