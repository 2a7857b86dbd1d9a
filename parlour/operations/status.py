"""What a site is doing now, read from its store."""

from itertools import islice
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ..gateway.records import read_intact, read_or_skip
from ..gateway.tournaments.reading import read_headers
from ..shared.archive.archive import Archive
from ..shared.archive.errors import ArchiveError
from ..shared.model.partitions import partition_names
from ..shared.model.set_aside import SetAside, decode_set_aside
from ..shared.process import process_id
from ..shared.storage import keys
from ..shared.storage.site import ALIVE_MS, archive_address, redis_time
from ..shared.storage.store import Call, Store, StoreError, in_pairs
from ..shared.storage.wrong_types import or_default
from .key_types import keys_of_wrong_type
from .preflight import partition_count

_PLAYERS_NAMED = 5
_ITEMS_LISTED = 20


class PartitionState(Struct):
    name: str
    holder: str | None
    # Entries of its stream that are still to be applied.
    backlog: int
    # Messages to other partitions that are not known to have arrived.
    outbox: int
    timers: int
    set_aside: int
    # Tables, results and deletions that have yet to reach the archive.
    unarchived: int


class ArchiveState(Struct):
    address: str
    # The sum of the partitions' `unarchived`.
    backlog: int
    # None if this command has no URL by which to try it.
    reachable: bool | None
    problem: str | None = None


class QueueState(Struct):
    game: str
    seats: int
    waiting: int
    # The names of those who have waited longest.
    first: list[str]


class TournamentState(Struct):
    tournament: str
    game: str
    status: str
    round: int
    rounds: int
    entrants: int
    paused: bool


class SiteStatus(Struct):
    store: str
    gateways: list[str]
    workers: list[str]
    queues: list[QueueState]
    partitions: list[PartitionState]
    # A few from each partition, without the commands' contents.
    set_aside: list[SetAside]
    # Whether Redis is at its `maxmemory`, and so takes no new commands.
    full: bool
    # The earliest of the events that have not finished.
    tournaments: list[TournamentState] = []
    # None on a site that has none.
    archive: ArchiveState | None = None
    # Keys of the site and of its partitions that hold the wrong type. They count as empty above.
    wrong_type: list[str] = []


class _SeatCounts(Struct):
    seats: list[int]


class _PlayerName(Struct):
    name: str = ""


_decode_name = msgspec.json.Decoder(_PlayerName).decode


async def read_status(store: Store, archive: Archive | None = None) -> SiteStatus:
    names = partition_names(await partition_count(store))
    partitions, offered = await _partitions(store, names), await _offered_queues(store)
    return SiteStatus(
        store.address,
        await _live_gateways(store),
        await live_processes(store, keys.WORKERS),
        await _queues(store, offered),
        partitions,
        await _set_aside(store, names),
        await is_full(store, names),
        await _tournaments(store),
        await _archive_state(store, archive, sum(it.unarchived for it in partitions)),
        await keys_of_wrong_type(store, names, offered),
    )


async def _read(store: Store, calls: list[Call], default: object) -> list[Any]:
    return [or_default(reply, default) for reply in await store.pipeline(calls)]


async def _archive_state(
    store: Store, archive: Archive | None, backlog: int
) -> ArchiveState | None:
    if archive is None:
        address = await archive_address(store)
        return (
            ArchiveState(address or "not known yet", backlog, None) if address or backlog else None
        )
    try:
        if archive.exists:
            await archive.check()
    except ArchiveError as error:
        return ArchiveState(archive.address, backlog, False, error.reason)
    return ArchiveState(archive.address, backlog, True)


async def is_full(store: Store, partitions: list[str]) -> bool:
    """Asks each partition's server for a write that changes nothing."""
    replies = await store.pipeline(
        [("SET", keys.in_partition(name, "absent"), "", "XX") for name in partitions]
    )
    return any(isinstance(reply, StoreError) and reply.out_of_memory for reply in replies)


async def live_processes(store: Store, key: str) -> list[str]:
    """The ids in a list such as `keys.WORKERS` with a recent heartbeat, by Redis's clock."""
    since = await redis_time(store) - ALIVE_MS
    [found] = await _read(store, [("ZRANGEBYSCORE", key, since, "+inf")], [])
    return sorted(each.decode(errors="replace") for each in found)


async def _live_gateways(store: Store) -> list[str]:
    lists = (keys.GATEWAYS, keys.BLOCKED_GATEWAYS)
    return sorted({each for key in lists for each in await live_processes(store, key)})


async def live_on_this_host(store: Store, kind: Literal["gateway", "worker"]) -> list[str]:
    host = process_id().rpartition("-")[0]
    if kind == "gateway":
        processes = await _live_gateways(store)
    else:
        # A worker that is waiting to take over in an upgrade is healthy too.
        processes = await live_processes(store, keys.CURRENT_WORKERS)
    return [each for each in processes if each.rpartition("-")[0] == host]


async def _partitions(store: Store, names: list[str]) -> list[PartitionState]:
    questions = (
        ("GET", "lease"),
        ("XLEN", "commands"),
        ("LLEN", "outbox"),
        ("ZCARD", "timers"),
        ("HLEN", "set-aside"),
        ("XLEN", "archive"),
    )
    calls: list[Call] = [
        (command, keys.in_partition(name, key)) for name in names for command, key in questions
    ]
    replies = await _read(store, calls, 0)
    states = []
    for index, name in enumerate(names):
        holder, *counts = replies[index * len(questions) : (index + 1) * len(questions)]
        states.append(
            PartitionState(name, holder.decode(errors="replace") if holder else None, *counts)
        )
    return states


async def _set_aside(store: Store, names: list[str]) -> list[SetAside]:
    calls: list[Call] = [("HSCAN", keys.set_aside(it), 0, "COUNT", _ITEMS_LISTED) for it in names]
    pages = await _read(store, calls, (0, []))
    items = [
        replace(item, entry=b"")
        for _, words in pages
        for item in islice(map(decode_set_aside, words[::2], words[1::2]), _ITEMS_LISTED)
    ]
    return sorted(items, key=lambda item: item.at)


async def _tournaments(store: Store) -> list[TournamentState]:
    [ids] = await _read(store, [("ZRANGE", keys.UNFINISHED_TOURNAMENTS, 0, _ITEMS_LISTED - 1)], [])
    return [
        TournamentState(
            it.id, it.game, it.status, it.round, it.rounds, it.entrants, it.paused_at is not None
        )
        for it in await read_headers(store, [each.decode(errors="replace") for each in ids])
    ]


async def _offered_queues(store: Store) -> list[tuple[str, int]]:
    [games] = await _read(store, [("HGETALL", keys.GAMES)], [])
    described = sorted(in_pairs(games))
    return [queue for game in read_intact(_queues_of, described, "a game") for queue in game]


async def _queues(store: Store, offered: list[tuple[str, int]]) -> list[QueueState]:
    lengths = await _read(store, [("LLEN", keys.queue(*queue)) for queue in offered], 0)
    return [
        QueueState(*queue, length, await _first_names(store, keys.queue(*queue)))
        for queue, length in zip(offered, lengths, strict=True)
        if length
    ]


def _queues_of(stored: tuple[bytes, bytes]) -> list[tuple[str, int]]:
    game, described = stored
    _, description = msgspec.json.decode(described, type=tuple[Any, _SeatCounts])
    return [(game.decode(), seats) for seats in description.seats]


async def _first_names(store: Store, queue: str) -> list[str]:
    waiting = await store.call("LRANGE", queue, 0, _PLAYERS_NAMED - 1)
    players = [each.decode(errors="replace") for each in waiting]
    records = await store.pipeline([("GET", keys.player(player)) for player in players])
    return [
        read_or_skip(lambda it: _decode_name(it).name, record, "a player") or player
        for player, record in zip(players, records, strict=True)
    ]
