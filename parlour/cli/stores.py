"""How each command finds its store."""

import contextlib
from collections.abc import AsyncIterator
from pathlib import Path

import platformdirs

from ..shared.settings import Settings, StartupError
from ..shared.site import unreachable
from ..shared.store import Store, StoreError
from .child_redis import child_redis, find_server

_LOCAL_REDIS = "redis://127.0.0.1:6379"


def _data_dir(settings: Settings) -> Path:
    return Path(settings.data_dir or platformdirs.user_data_dir("parlour")).expanduser().absolute()


@contextlib.asynccontextmanager
async def shared_store(settings: Settings) -> AsyncIterator[Store]:
    """The Redis of a gateway or a worker."""
    async with Store.at(settings.redis_url or _LOCAL_REDIS) as store:
        yield store


@contextlib.asynccontextmanager
async def chosen_store(settings: Settings) -> AsyncIterator[tuple[Store, str]]:
    """The store of `parlour serve`, and a line that tells the operator about it."""
    if settings.redis_url:
        store = Store.at(settings.redis_url)
        yield store, f"Games are kept in Redis at {store.address}"
    elif program := find_server():
        async with child_redis(program, _data_dir(settings)) as store:
            yield store, f"Games are kept in {_data_dir(settings)}"
    else:
        # Imported late, since it is slow to load and most sites never need it.
        from ..shared.memory_store import MemoryStore

        yield (
            MemoryStore(),
            "No Redis 7 on PATH, so games are kept in memory and end when Parlour stops. "
            "To keep them: apt install redis-server, or brew install redis.",
        )


@contextlib.asynccontextmanager
async def site_store(settings: Settings, *, create: bool = False) -> AsyncIterator[Store]:
    """The store at `redis_url`, or else that of the site in `data_dir`, running or stopped.

    `create` allows a folder where no site has run. A `StoreError` comes out as a `StartupError`.
    """
    async with contextlib.AsyncExitStack() as stack:
        url, noted = settings.redis_url, _data_dir(settings) / "redis.url"
        if not url and noted.exists():
            with contextlib.suppress(StoreError):
                async with Store.at(noted.read_text().strip()) as running:
                    await running.call("PING")
                url = noted.read_text().strip()
        elif not url and not create:
            raise StartupError(
                f"No site has run in {noted.parent}. Pass --data-dir or --redis-url."
            )
        store = (
            Store.at(url) if url else (await stack.enter_async_context(chosen_store(settings)))[0]
        )
        try:
            yield await stack.enter_async_context(store)
        except StoreError as error:
            raise unreachable(store, error) from error
