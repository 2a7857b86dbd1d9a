"""Deletes finished games from both stores, with commands that a full Redis still takes.

It needs no worker. Nothing that names a finished table counts on its being there.
"""

import re
from collections import defaultdict

from ..shared.archive.archive import Archive
from ..shared.archive.deleting import delete_tables
from ..shared.archive.errors import ArchiveError
from ..shared.durations import DAY_MS
from ..shared.model.finished import ended_at
from ..shared.model.format import UNREADABLE
from ..shared.model.partitions import partition_names, partition_of
from ..shared.model.table_encoding import decode_table
from ..shared.model.withholding import is_withheld
from ..shared.settings import StartupError
from ..shared.storage import keys
from ..shared.storage.site import paused_read, redis_time
from ..shared.storage.store import Store, StoreError
from .key_copy import in_batches, site_keys
from .preflight import partition_count, refuse_without_archive
from .status import is_full

_KEY_OF_TABLE = re.compile(rb"parlour:\{t\d+\}:table:(\d+-\w+)(:|$)")


async def purge(
    store: Store, older_than_days: float, keep_days: float, archive: Archive | None = None
) -> str:
    """Returns what to tell the operator.

    `keep_days` is the workers' setting. If it is wrong, some tables may look younger than they are.
    """
    partitions = partition_names(await partition_count(store))
    before = await redis_time(store) - round(older_than_days * DAY_MS)
    # Redis comes first, or a worker could archive a game between the two.
    in_redis, unreadable = await _purge_redis(store, before, keep_days)
    deleted = len(in_redis)
    try:
        if archive is None:
            await refuse_without_archive(store)
        elif archive.exists:
            async for tables in delete_tables(archive, before):
                deleted += len(set(tables) - in_redis)
    except (ArchiveError, StartupError) as error:
        raise StartupError(f"{_summary(deleted)} Some may be left. {error}") from None
    lines = [_summary(deleted)]
    if unreadable:
        lines.append(f"Left {unreadable:,} that this release cannot read.")
    if await is_full(store, partitions):
        lines.append("Redis is still full. Give fewer days, or raise its maxmemory.")
    return "\n".join(lines)


def _summary(deleted: int) -> str:
    return f"Deleted {deleted:,} finished game{'' if deleted == 1 else 's'}."


async def _purge_redis(store: Store, before: int, keep_days: float) -> tuple[set[str], int]:
    """Returns the tables that it deleted, and how many it could not read."""
    keys_of: dict[str, list[bytes]] = defaultdict(list)
    for key in await site_keys(store):
        if found := _KEY_OF_TABLE.match(key):
            keys_of[found[1].decode()].append(key)
    deleted: set[str] = set()
    unreadable = 0
    for batch in in_batches(list(keys_of)):
        expiries = await store.run([("PEXPIRETIME", keys.table(table)) for table in batch])
        # Only a finished table expires, or has a packed log while it waits for the archive.
        finished = {
            table: at
            for table, at in zip(batch, expiries, strict=True)
            if at > 0 or keys.packed_table_log(table).encode() in keys_of[table]
        }
        stored = await store.pipeline([("GET", keys.table(table)) for table in finished])
        pauses = await store.pipeline([paused_read(partition_of(it)) for it in finished])
        old = []
        for (table, expires), value, paused in zip(finished.items(), stored, pauses, strict=True):
            if not isinstance(value, bytes) or isinstance(paused, StoreError):
                unreadable += value is not None
                continue
            try:
                record = decode_table(value)
                ended = ended_at(record, int(paused or 0), expires, keep_days)
            except UNREADABLE:
                unreadable += 1
                continue
            # A withheld table has yet to send its result.
            if record.state.position.over and ended <= before and not is_withheld(record):
                old.append(table)
        # UNLINK would return before the memory is free.
        await store.run([("DEL", *keys_of[table]) for table in old])
        deleted.update(old)
    return deleted, unreadable
