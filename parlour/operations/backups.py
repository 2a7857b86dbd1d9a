"""Copies a whole site into a backup, and a backup into an empty store."""

import contextlib
from collections.abc import Callable, Iterator
from typing import IO, TypeAlias

from ..shared.archive.archive import Archive
from ..shared.archive.rows import RawRow
from ..shared.durations import DAY_MS
from ..shared.settings import Settings, StartupError
from ..shared.storage import keys
from ..shared.storage.store import Call, Store, StoreError
from .backup_format import BackupWriter, Piece, read_archive_rows, read_backup, read_header
from .key_copy import KEYS_AT_ONCE, in_batches, read_keys, site_keys, writes_for
from .preflight import RESTORING, partition_count, refuse_without_archive
from .unarchiving import unarchive
from .write_freeze import write_freeze

# Called with the number of keys done, and the total.
Progress: TypeAlias = Callable[[int, int], None]

_SITE = keys.SITE.encode()
_PROCESS_LISTS = [
    key.encode()
    for key in (
        keys.WORKERS,
        keys.CURRENT_WORKERS,
        keys.GATEWAYS,
        keys.CURRENT_GATEWAYS,
        keys.BLOCKED_GATEWAYS,
        keys.ADDRESS,
    )
]


def _no_progress(done: int, total: int) -> None:
    return


async def back_up(
    store: Store, file: IO[bytes], progress: Progress = _no_progress, archive: Archive | None = None
) -> int:
    """Freeze a site's writes, and copy it into the file. Returns the number of keys.

    Messages between partitions still reach streams during the freeze. That does no harm: one leaves
    its outbox only in a commit, so it is copied from there, and its receiver ignores a duplicate.

    The archive's snapshot is taken last in the freeze, and is read after it. So it has whatever
    left Redis during the copy, and no game that ended later.
    """
    partitions = await partition_count(store)
    if archive is None:
        await refuse_without_archive(store)
        async with write_freeze(store, partitions):
            return await write_backup(store, file, progress)

    from ..shared.archive.copying import read_rows

    async with archive.transaction("read") as queries:
        # Before the freeze, and with no time limit, since it may have migrations to apply.
        await queries.log("")
    with BackupWriter(file, with_archive=True) as backup:
        async with contextlib.AsyncExitStack() as stack:
            async with write_freeze(store, partitions):
                count = await _copy_keys(store, backup, progress)
                snapshot = await stack.enter_async_context(archive.transaction("snapshot"))
            async for rows in read_rows(snapshot):
                for row in rows:
                    backup.add_row(row)
    return count


async def write_backup(store: Store, file: IO[bytes], progress: Progress = _no_progress) -> int:
    """Like `back_up` without the freeze or the archive, for a store that nothing is writing to."""
    with BackupWriter(file) as backup:
        return await _copy_keys(store, backup, progress)


async def _copy_keys(store: Store, backup: BackupWriter, progress: Progress) -> int:
    names = [key for key in await site_keys(store) if not _is_process_state(key)]
    done = 0
    for batch in in_batches(names):
        async for piece in read_keys(store, batch):
            backup.add(piece)
        done += len(batch)
        progress(done, len(names))
    return done


def _is_process_state(key: bytes) -> bool:
    return key in _PROCESS_LISTS or key.partition(b"}:")[2] == b"lease"


async def can_restore_into(store: Store) -> bool:
    """Whether the store holds no site, or only what an unfinished restore left."""
    return await store.call("HGET", keys.SITE, "format") == RESTORING or not await site_keys(store)


def check_backup(file: IO[bytes]) -> int:
    """Returns the number of keys. Raises `StartupError` if the backup cannot be restored."""
    return len({piece.key for piece in read_backup(file)})


async def restore(
    store: Store,
    file: IO[bytes],
    progress: Progress = _no_progress,
    archive: Archive | None = None,
    keep_days: float = Settings().keep_days,
) -> int:
    """Returns the number of keys. Nothing is written until the whole backup has been checked.

    With no `archive`, a backup's archived games go into Redis, and are kept for `keep_days`.
    """
    total = check_backup(file)
    if not await can_restore_into(store):
        raise StartupError(
            f"The store at {store.address} already holds a site. Restore into an empty store or a "
            "new data folder, before any gateway or worker starts on it."
        )
    if archive:
        await refuse_unless_empty(archive)
    await store.call("HSET", keys.SITE, "format", RESTORING)
    try:
        await _remove_all_but_site_key(store)
        site = await _write_pieces(store, read_backup(file), lambda done: progress(done, total))
        if revision := read_header(file).revision:
            site.pop(b"archive", None)
            if archive:
                await _fill(archive, read_archive_rows(file), revision)
                site[b"archive"] = archive.address.encode()
            else:
                await unarchive(store, read_archive_rows(file), round(keep_days * DAY_MS))
        # Last, since this replaces `RESTORING` with the real format.
        await store.run(writes_for(Piece(_SITE, "hash", [list(it) for it in site.items()])))
    except BaseException:
        with contextlib.suppress(StoreError):
            await _remove_all_but_site_key(store)
            await store.call("DEL", keys.SITE)
        raise
    return total


async def refuse_unless_empty(archive: Archive) -> None:
    from ..shared.archive.copying import is_empty

    if archive.exists and not await archive.read(is_empty):
        raise StartupError(
            f"The archive at {archive.address} already holds games. Restore into an empty one."
        )


async def _fill(archive: Archive, rows: Iterator[RawRow], revision: str) -> None:
    """In one transaction, so that a restore which fails leaves the archive empty."""
    from ..shared.archive.copying import fill_empty

    async with archive.transaction("write") as queries:
        await fill_empty(queries, rows, revision)


async def _remove_all_but_site_key(store: Store) -> None:
    for batch in in_batches([key for key in await site_keys(store) if key != _SITE]):
        await store.run([("UNLINK", key) for key in batch])


async def _write_pieces(
    store: Store, pieces: Iterator[Piece], progress: Callable[[int], None]
) -> dict[bytes, bytes]:
    """Write every key but the site's own hash, which it returns."""
    done, previous = 0, b""
    writes: list[Call] = []
    site_rows: list[list[bytes]] = []
    for piece in pieces:
        # The calls of one batch are independent, so two pieces of a list cannot share one.
        if piece.key == previous or len(writes) >= KEYS_AT_ONCE:
            await store.run(writes)
            writes = []
            progress(done)
        done += piece.key != previous
        previous = piece.key
        if piece.key == _SITE:
            site_rows += piece.rows
        else:
            writes += writes_for(piece)
    await store.run(writes)
    progress(done)
    return {row[0]: row[1] for row in site_rows}
