"""How each command finds its Redis and its archive."""

import contextlib
import logging
import os
from collections.abc import AsyncIterator
from functools import partial

from msgspec.structs import replace

from ..embedded.data_folder import DataFolder
from ..embedded.folder_store import folder_store
from ..operations.preflight import check_store, durability_warnings
from ..shared.archive.archive import Archive
from ..shared.archive.errors import ArchiveError
from ..shared.archive.urls import SQLITE, locate
from ..shared.settings import Settings, StartupError
from ..shared.storage.site import archive_address, unreachable_error
from ..shared.storage.startup import retry_at_startup
from ..shared.storage.store import Store, StoreError
from ..shared.storage.urls import store_at

_LOCAL_REDIS = "redis://127.0.0.1:6379"

log = logging.getLogger(__name__)


@contextlib.asynccontextmanager
async def external_store(settings: Settings) -> AsyncIterator[Store]:
    """The Redis at `redis_url`. Logs a warning for each of its settings that could lose games."""
    async with store_at(settings.redis_url or _LOCAL_REDIS) as store:
        await retry_at_startup(store, partial(_check_external, settings, store), reached=False)
        yield store


async def _check_external(settings: Settings, store: Store) -> None:
    await check_store(store)
    for warning in await durability_warnings(store):
        log.warning(warning)
    await check_archive(settings, store)


@contextlib.asynccontextmanager
async def store_for_serve(settings: Settings) -> AsyncIterator[tuple[Store, str]]:
    """The store of `parlour serve`, and a line that tells the operator about it."""
    if settings.redis_url:
        async with external_store(settings) as store:
            yield store, f"Games are kept in Redis at {store.address}"
    else:
        async with folder_store(DataFolder(settings)) as (store, about):
            await check_store(store)
            await check_archive(with_default_archive(settings), store)
            yield store, about


def with_default_archive(settings: Settings) -> Settings:
    """A site in a data folder has its archive there, unless it is told of another."""
    if settings.database_url or settings.redis_url:
        return settings
    return replace(settings, database_url=DataFolder(settings).archive_url)


async def check_archive(settings: Settings, store: Store) -> None:
    """It does not connect, since a process must start while the database is down."""
    ours = locate(settings.database_url) if settings.database_url else None
    if ours and ours.path and not os.access(ours.path.parent, os.W_OK | os.X_OK):
        raise StartupError(
            f"Cannot keep the archive in {ours.path.parent}, which is missing or read-only."
        )
    theirs = await archive_address(store)
    # A data folder may have been moved.
    moved = ours and ours.path and ours.path.exists() and theirs.startswith(SQLITE)
    if theirs and theirs != (ours and ours.address) and not moved:
        log.warning(
            "This site's finished games went to the archive at %s, and this process has %s. "
            "Check PARLOUR_DATABASE_URL, or some replays and histories will be missing.",
            *(theirs, ours.address if ours else "none"),
        )


@contextlib.asynccontextmanager
async def site_store(settings: Settings, *, create: bool = False) -> AsyncIterator[Store]:
    """The store at `redis_url`, or else that of the site in `data_dir`, running or stopped.

    `create` allows a folder where no site has run. A `StoreError` comes out as a `StartupError`.
    """
    folder = DataFolder(settings)
    async with contextlib.AsyncExitStack() as stack:
        if url := settings.redis_url or folder.running_store_url():
            store = await stack.enter_async_context(store_at(url))
        elif create or folder.url_file.exists():
            store, _ = await stack.enter_async_context(folder_store(folder))
        else:
            raise StartupError(f"No site has run in {folder.path}. Pass --data-dir or --redis-url.")
        try:
            yield store
        except StoreError as error:
            raise unreachable_error(store, error) from error


@contextlib.asynccontextmanager
async def site_stores(
    settings: Settings, *, create: bool = False
) -> AsyncIterator[tuple[Store, Archive | None]]:
    """Like `site_store`, with the site's archive if it has one that needs no further URL."""
    async with site_store(settings, create=create) as store, contextlib.AsyncExitStack() as stack:
        url = await _archive_url(settings, store)
        yield store, await stack.enter_async_context(open_archive(url)) if url else None


@contextlib.asynccontextmanager
async def open_archive(url: str) -> AsyncIterator[Archive]:
    """An `ArchiveError` comes out as a `StartupError`."""
    try:
        async with Archive(url) as archive:
            yield archive
    except ArchiveError as error:
        raise StartupError(str(error)) from None


async def _archive_url(settings: Settings, store: Store) -> str:
    if settings.database_url:
        return settings.database_url
    noted = await archive_address(store)
    # An SQLite file's address is its whole URL. PostgreSQL's lacks the password.
    on_this_machine = noted.startswith(SQLITE) and Archive(noted).exists
    own = with_default_archive(settings).database_url
    if own and (not noted or (noted.startswith(SQLITE) and Archive(own).exists)):
        return own
    return noted if on_this_machine else ""
