"""What to check about a Redis before trusting it with games."""

import re

from ..shared import keys
from ..shared.settings import StartupError
from ..shared.store import Store, StoreError
from .backups import refuse_half_restored

OLDEST_REDIS = 7


async def refuse_unfit(store: Store) -> None:
    for server in await store.primaries():
        about = await _info(server)
        version, mode = (
            about.get("redis_version"),
            about.get("redis_mode", about.get("server_mode")),
        )
        if version and int(version.partition(".")[0]) < OLDEST_REDIS:
            raise StartupError(
                f"Redis at {server.address} is version {version}. Get {OLDEST_REDIS} or later."
            )
        if server is store and mode in ("cluster", "sentinel"):
            raise StartupError(
                f"Redis at {store.address} is in {mode} mode. Begin its URL with redis+{mode}://."
            )
    refuse_half_restored(store, await store.call("HGET", keys.SITE, "format"))


async def risks(store: Store) -> list[str]:
    """A line for each setting that could lose games."""
    lines = []
    for server in await store.primaries():
        about, where = await _info(server), f"Redis at {server.address}"
        policy = about.get("maxmemory_policy", "noeviction")
        if policy != "noeviction" and about.get("maxmemory") != "0":
            lines.append(
                f"{where} deletes games when it is full (maxmemory-policy {policy}). "
                "Set maxmemory-policy noeviction."
            )
        if about.get("aof_enabled") == "0":
            lines.append(
                f"{where} loses every move since its last snapshot if it stops. "
                "Set appendonly yes and appendfsync always."
            )
        # Hosted services often refuse CONFIG.
        elif (fsync := await _setting(server, "appendfsync")) not in (None, "always"):
            lines.append(
                f"{where} can lose its last moves if its machine fails (appendfsync {fsync}). "
                "Set appendfsync always."
            )
    return lines


async def _info(server: Store) -> dict[str, str]:
    [reply] = await server.attempt([("INFO",)])
    if isinstance(reply, StoreError):
        return {}
    return dict(re.findall(r"^(\w+):(\S*)", reply.decode(errors="replace"), re.M))


async def _setting(server: Store, name: str) -> str | None:
    [reply] = await server.attempt([("CONFIG", "GET", name)])
    return reply[1].decode() if isinstance(reply, list) and reply else None
