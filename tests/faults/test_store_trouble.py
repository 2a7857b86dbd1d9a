"""Redis fills with finished games, is demoted, or holds what this release cannot read."""

import asyncio
import json

from parlour.shared.model.partitions import partition_of
from parlour.shared.storage import keys
from tests.deployment.sites import status, succeeds
from tests.support.playing import finish, move, seat_two
from tests.support.process_site import ProcessSite
from tests.support.processes import RedisServer
from tests.support.site import eventually

DAY_MS = 24 * 60 * 60 * 1000


async def test_a_full_redis_says_so_and_purge_frees_it(tmp_path):
    async with ProcessSite(tmp_path, partitions=1) as site:
        redis, at = site.redis.client, ("--redis-url", site.redis.url)
        ada, bo = await site.clients(2)
        done = await seat_two(ada, bo)
        await finish(*done)
        table, live = done[0][1].id, await seat_two(ada, bo)
        await eventually(lambda: redis.exists(keys.packed_table_log(table)))

        # Copies that ended ten days ago.
        record = json.loads(redis.get(keys.table(table)))
        record["last_move"] -= 10 * DAY_MS
        limit = redis.info()["used_memory"] + 5_000_000
        for copy in (f"0-{number:010}" for number in range(10)):
            redis.set(keys.table(copy), json.dumps(record | {"id": copy}), px=80 * DAY_MS)
            redis.set(keys.packed_table_log(copy), bytes(1_000_000), px=80 * DAY_MS)
        redis.set(keys.table("0-aaaaaaaaaa"), "junk", px=DAY_MS)
        redis.config_set("maxmemory", limit)

        async def says_full():
            code, _, body = await site.get("/readyz")
            assert code == 200
            return b"full" in body

        await eventually(says_full, 20)
        await site.redis_time_passes(3)
        assert (seen := status(*at))["full"] and len(seen["gateways"]) == 1
        assert b"admin purge" in succeeds("status", *at).stdout

        said = succeeds("admin", "purge", "--older-than", 5, *at).stdout.decode()
        assert said == "Deleted 10 finished games.\nLeft 1 that this release cannot read.\n"
        await move(*live[0])
        assert not await says_full()
        assert (await site.get(f"/api/tables/{table}/replay"))[0] == 200

        assert b"Deleted 1 " in succeeds("admin", "purge", "--older-than", 0, *at).stdout
        assert not redis.keys(f"{keys.table(table)}*")
        assert (await site.get_json(f"/api/tables/{table}/replay"))["reason"] == "unknown_table"
        history = await site.get_json(
            f"/api/players/{ada.player['id']}/history", Authorization=f"Bearer {ada.token}"
        )
        assert [game["table"] for game in history["games"]] == [table]
        assert (await finish(*live))["reason"] == "played"


async def test_purge_takes_no_account_of_a_pause_that_came_after_a_game(site):
    pairs = await seat_two(*await site.clients(2))
    await finish(*pairs)
    await site.stop_worker()
    redis, table = site.redis.client, pairs[0][1].id
    record = json.loads(redis.get(keys.table(table)))
    record["last_move"] -= 10 * DAY_MS
    redis.set(keys.table(table), json.dumps(record), px=80 * DAY_MS)
    redis.hincrby(keys.in_partition(partition_of(table), "meta"), "paused", 9 * DAY_MS)
    for days, deleted in ((11, b"Deleted 0 "), (9, b"Deleted 1 ")):
        command = ("admin", "purge", "--older-than", days, "--redis-url", site.redis.url)
        assert deleted in (await asyncio.to_thread(succeeds, *command)).stdout


async def test_a_demoted_primary_is_left_behind_when_its_address_moves(tmp_path):
    async with ProcessSite(tmp_path, partitions=1) as site:
        old = site.redis
        old.client.config_set("repl-diskless-sync-delay", 0)
        with RedisServer(tmp_path, "--replicaof", "127.0.0.1", old.port) as new:
            pairs = await seat_two(*await site.clients(2))
            await move(*pairs[0])
            await eventually(lambda: "online" in str(old.client.info("replication")))
            old.client.execute_command("FAILOVER")

            async def says_replica():
                code, _, body = await site.get("/readyz")
                return (code, body) == (503, b"Redis is a replica.\n")

            await eventually(says_replica, 20)
            for process in (*site.gateways, *site.workers):
                process.proxy.to_port = new.port
            assert (await finish(*pairs))["reason"] == "played"
            assert (await site.get("/readyz"))[0] == 200
            assert new.client.pubsub_channels("parlour:gateway:*")


async def test_a_gateway_status_and_a_backup_skip_what_they_cannot_read(tmp_path):
    async with ProcessSite(tmp_path, partitions=1) as site:
        redis, at = site.redis.client, ("--redis-url", site.redis.url)
        ada, bo = await site.clients(2)
        await finish(*await seat_two(ada, bo, public=False))
        table = await ada.create("pisti", 2, public=True)
        await eventually(lambda: redis.hexists(keys.LISTINGS, table.id))
        player, games = ada.player["id"], await site.get_json("/api/games")
        socket = await site.socket()
        await socket.ask("lobby", listing=True)
        site.workers[0].stop()

        newer = json.loads(redis.hget(keys.LISTINGS, table.id)) | {"clock": "hourglass"}
        for number, junk in enumerate([json.dumps(newer), "{", b'[9,"\xff"]', "[9,7]"]):
            name = f"0-{number:010}"
            redis.hset(keys.LISTINGS, name, junk)
            redis.zadd(keys.OPEN_TABLES, {name: 1})
            redis.hset(keys.WAITING, f"pisti:2:{number}", junk)
            redis.hset(keys.GAMES, f"game{number}", junk)
            redis.lpush(keys.history(player), junk)
            redis.set(keys.player(f"p{number:013}"), junk)
            redis.zadd(keys.leaderboard("pisti"), {f"p{number:013}": 1})
            redis.rpush(keys.queue("pisti", 2), f"p{number:013}")
        record = json.loads(redis.get(keys.player(player)))
        record["tables"]["0-0000000000"] = {"game": "pisti", "info": newer}
        redis.set(keys.player(player), json.dumps(record))

        assert [it["table"] for it in (await site.get_json("/api/lobby"))["open"]] == [table.id]
        assert await site.get_json("/api/games") == games
        history, own = f"/api/players/{player}/history", {"Authorization": f"Bearer {ada.token}"}
        assert len((await site.get_json(history, **own))["games"]) == 1
        assert (await site.get_json(history))["games"] == []
        assert (await site.get("/api/leaderboard/pisti"))[0] == 200
        assert (await (await site.socket(None)).hello(token=ada.token))["tables"] == [table.id]

        [channel] = redis.pubsub_channels("parlour:gateway:*")
        everyone = ",".join(map(str, range(20))).encode()
        lines = [
            b"t0 abc 1 more",
            b"junk",
            b"\xff %b " % everyone,
            b'new %b {"type":"x"}' % everyone,
        ]
        redis.publish(channel, b"\n".join(lines))
        await socket.take_type("x")

        # The lists that it sends to sockets go on too.
        redis.hset(keys.WAITING, "gin:2", 1)
        await socket.take(lambda message: "gin" in str(message.get("queues")))
        assert status(*at)["queues"][0]["waiting"] == 4
        succeeds("backup", tmp_path / "site.parlour", *at)
        assert "Skipped a listing" in site.gateways[0].output


async def test_a_worker_skips_a_rules_server_whose_record_it_cannot_read(tmp_path):
    async with ProcessSite(tmp_path, partitions=1) as site:
        redis, worker = site.redis.client, site.workers[0]
        redis.hset(keys.RULES, "newer", '{"url": ["two", "addresses"]}')
        redis.hset(keys.SITE, "rules", "another revision")
        await asyncio.to_thread(worker.expect, "Skipped the rules server of 'newer'")
        assert await finish(*await seat_two(*await site.clients(2), "blotto"))
        removed = succeeds("rules", "remove", "newer", "--redis-url", site.redis.url)
        assert "Removed newer" in str(removed.stdout)
        assert not redis.exists(keys.RULES)
