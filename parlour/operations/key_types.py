"""Finds the keys that hold the wrong type, of those that a whole site or partition depends on."""

from collections.abc import Sequence

from ..shared.storage import keys
from ..shared.storage.store import Store

_OF_THE_SITE = {
    "hash": (
        *(keys.GAMES, keys.RULES, keys.WAITING, keys.PLAYING, keys.LISTINGS),
        *(keys.REPORTS, keys.REPORT_PLAYERS),
    ),
    "zset": (
        *(keys.WORKERS, keys.CURRENT_WORKERS),
        *(keys.GATEWAYS, keys.CURRENT_GATEWAYS, keys.BLOCKED_GATEWAYS),
        *(keys.USERNAMES, keys.LOOKALIKES, keys.OPEN_TABLES, keys.LIVE_TABLES, keys.REVIEW_QUEUE),
        *(keys.UNFINISHED_TOURNAMENTS, keys.LISTED_TOURNAMENTS, keys.PAST_TOURNAMENTS),
    ),
    "set": (keys.MODERATORS,),
    "list": (keys.MODERATION_LOG,),
}
_OF_A_PARTITION = {
    "lease": "string",
    "commands": "stream",
    "meta": "hash",
    "timers": "zset",
    "outbox": "list",
    "set-aside": "hash",
    "archive": "stream",
}


async def keys_of_wrong_type(
    store: Store, partitions: Sequence[str], queues: Sequence[tuple[str, int]]
) -> list[str]:
    wanted = {key: kind for kind, names in _OF_THE_SITE.items() for key in names}
    wanted |= {keys.queue(*queue): "list" for queue in queues}
    for name, kind in _OF_A_PARTITION.items():
        wanted |= {keys.in_partition(partition, name): kind for partition in partitions}
    found = await store.run([("TYPE", key) for key in wanted])
    return sorted(
        key
        for key, kind in zip(wanted, found, strict=True)
        if kind.decode() not in (wanted[key], "none")
    )
