"""A key that many tables or players share holds junk, or the wrong type."""

import asyncio
import io
from datetime import UTC, datetime

from parlour.cli.status import _format_status
from parlour.operations.backups import back_up
from parlour.operations.purge import purge
from parlour.operations.status import read_status
from parlour.shared.model.partitions import partition_of
from parlour.shared.storage import keys
from parlour.worker.runtime.leases import Leases
from tests.support.archives import short_game
from tests.support.site import eventually

JUNK = b"\xffjunk"


async def lobby_works(site):
    ada, bo = await site.members(2)
    tables = await asyncio.gather(ada.find_match("gin", 2), bo.find_match("gin", 2))
    return tables[0].id == tables[1].id


async def test_junk_in_the_lobbys_lists_is_passed_over(site):
    await site.stop_worker()
    redis, today = site.redis.client, datetime.now(UTC).date().isoformat()
    redis.rpush(keys.queue("gin", 2), JUNK, "not a player")
    redis.hset(keys.REPORT_PLAYERS, JUNK, JUNK)
    lists = [keys.LISTED_TOURNAMENTS, keys.PAST_TOURNAMENTS, keys.daily_ranking("gin", today)]
    for key in [keys.USERNAMES, *lists]:
        redis.zadd(key, {JUNK + b"\t" + JUNK: 0})
    await site.start_worker()

    assert await asyncio.wait_for(lobby_works(site), 10)
    assert site.queue("gin") == []
    for route in ("/api/tournaments", "/api/daily/gin"):
        assert (await site.get(route))[0] == 200


async def test_the_lobby_opens_though_its_lists_have_the_wrong_type(site, logged_errors):
    await site.stop_worker()
    rebuilt = [keys.GAMES, keys.LOOKALIKES]
    left = [keys.RULES, keys.LISTINGS, keys.PLAYING, keys.REPORT_PLAYERS, keys.queue("pisti", 2)]
    site.redis.client.mset(dict.fromkeys(rebuilt + left, "junk"))
    await site.start_worker()

    assert await asyncio.wait_for(lobby_works(site), 10)
    assert (await read_status(site.store)).wrong_type == sorted(left)
    await site.stop_worker()
    assert {line.split("'")[1] for line in logged_errors} == set(left)
    logged_errors.clear()


async def test_status_names_a_partitions_keys_and_backup_and_purge_go_on(site):
    table, redis = await short_game(await site.clients(2)), site.redis.client
    await eventually(lambda: redis.exists(keys.packed_table_log(table)))
    await site.stop_worker()
    names = ("lease", "commands", "meta", "timers", "outbox", "set-aside", "archive")
    damaged = [keys.in_partition(partition_of(table), name) for name in names]
    damaged += [keys.WORKERS, keys.GAMES, keys.UNFINISHED_TOURNAMENTS]
    redis.delete(*damaged)
    for key in damaged:
        redis.sadd(key, "junk")

    status = await read_status(site.store)
    assert status.wrong_type == sorted(damaged)
    assert f"{keys.WORKERS} has the wrong type" in _format_status(status)
    assert "Left 1 that" in await purge(site.store, 0, 90)
    assert await back_up(site.store, io.BytesIO())


async def test_junk_among_timers_processes_and_cursors_stops_no_worker(site, logged_errors):
    await site.stop_worker()
    redis, timers = site.redis.client, keys.in_partition("lobby", "timers")
    redis.zadd(timers, {JUNK: 0, "endless": "inf"})
    redis.zadd(keys.GATEWAYS, {JUNK: redis.time()[0] * 1000})
    redis.hset(keys.in_partition("daily", "meta"), "cursor", JUNK)
    await site.start_worker()

    assert await asyncio.wait_for(lobby_works(site), 10)
    assert redis.zscore(timers, JUNK) is None
    redis.hset(keys.SITE, "partitions", JUNK)
    assert (await Leases("another", site.store).heartbeat()).partitions == 0
    await site.stop_worker()
    assert logged_errors and all("daily cannot be opened" in it for it in logged_errors)
    logged_errors.clear()
