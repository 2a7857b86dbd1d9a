"""Input that would end or stall every worker in turn is set aside, and the rest goes on."""

import asyncio
import contextlib
import json
import subprocess
import sys
from base64 import b64decode, b64encode
from pathlib import Path

import pytest

from parlour.client import RequestError
from parlour.shared.model.partitions import partition_of
from parlour.shared.storage import keys
from parlour.worker.tables.storage import TableStorage
from tests.support.playing import any_move, finish, move, seat_two
from tests.support.process_site import ProcessSite
from tests.support.processes import PARLOUR, environment, free_port, http_get
from tests.support.site import eventually

POISONED = (sys.executable, Path(__file__).with_name("poisoned_worker.py"))
POISON = {"stalled": [100, 0, 0, 0, 0], "crashed": [0, 100, 0, 0, 0]}


async def parlour(site, *words):
    command = [*PARLOUR, *words, "--redis-url", site.redis.url]
    return await asyncio.to_thread(
        subprocess.run, command, capture_output=True, text=True, env=environment()
    )


async def set_aside(site, count=1):
    """Waits for that many items, and returns them as `parlour status` lists them."""
    redis = site.redis.client
    await eventually(lambda: sum(map(redis.hlen, redis.keys("*:set-aside"))) == count)
    return json.loads((await parlour(site, "status", "--json")).stdout)["set_aside"]


@contextlib.asynccontextmanager
async def supervised(site):
    """Starts a worker again when it ends, as compose does. Gives the list of its exit codes."""
    deaths = []

    async def supervise():
        while True:
            await eventually(lambda: not site.workers[0].running, 600)
            deaths.append(site.workers[0].popen.returncode)
            # This spares the test the wait for the leases to lapse.
            site.redis.client.delete(*site.redis.client.keys("*:lease"), keys.WORKERS)
            site.workers[0].start()

    task = asyncio.create_task(supervise())
    yield deaths
    task.cancel()


async def restarted(site, while_stopped):
    await asyncio.to_thread(site.workers[0].stop)
    while_stopped()
    await site.restart(site.workers[0])


def act(player, table, request, action, value):
    """The command that a gateway would write for this move."""
    fields = {"table": table.id, "prompt": table.prompt["id"], "action": action, "value": value}
    request = {"type": "act", "id": request, **fields}
    return {"command": "ask", "socket": 1, "player": player.player, "request": request}


def write_entry(site, partition, *commands, sender="elsewhere", **envelope):
    entry = json.dumps({"sender": sender, "commands": commands, **envelope})
    site.redis.client.xadd(keys.in_partition(partition, "commands"), {"parcel": entry})


@pytest.mark.parametrize("cause", POISON)
async def test_a_harmful_command_is_named_its_neighbours_apply_and_it_can_be_retried(
    tmp_path, cause
):
    metrics = free_port()
    async with (
        ProcessSite(tmp_path, worker_program=POISONED, partitions=1) as site,
        supervised(site) as deaths,
    ):
        site.workers[0].variables["PARLOUR_METRICS_PORT"] = metrics
        site.workers[0].kill()
        before, poisoned, after = [
            (await seat_two(*await site.clients(2), game=game))[0]
            for game in ("pisti", "blotto", "pisti")
        ]
        deaths.clear()
        write_entry(
            site,
            "t0",
            act(*before, "a", *any_move(before[1])),
            act(*poisoned, "b", "allocate", POISON[cause]),
            act(*after, "c", *any_move(after[1])),
        )
        [item] = await set_aside(site)
        assert (item["kind"], item["cause"], item["subject"]) == ("command", cause, poisoned[1].id)
        assert deaths == ([70] * 3 if cause == "crashed" else [])
        assert [len(site.log(table.id)) for _, table in (before, poisoned, after)] == [2, 1, 2]
        assert f"Set aside {item['id']}" in site.workers[0].output
        assert item["id"] in (await parlour(site, "status")).stdout
        assert b"parlour_set_aside 1.0" in http_get(f"http://127.0.0.1:{metrics}").read()

        (tmp_path / "cured").touch()
        assert (await parlour(site, "admin", "retry", item["id"])).returncode == 0
        await poisoned[0].until(lambda: poisoned[1].seq == 2)
        assert await set_aside(site, 0) == []


async def test_a_table_whose_commands_keep_stalling_is_set_aside_itself(tmp_path):
    async with ProcessSite(tmp_path, worker_program=POISONED, partitions=1) as site:
        (player, table), _ = await seat_two(*await site.clients(2), game="blotto")
        fields = {"table": table.id, "prompt": 1, "action": "allocate", "value": POISON["stalled"]}
        for _ in range(4):
            with pytest.raises(RequestError, match="internal_error"):
                await player.request("act", **fields)
        assert site.workers[0].output.count("has stalled") == 2
        assert sorted(it["kind"] for it in await set_aside(site, 3)) == ["command"] * 2 + ["record"]


@pytest.mark.parametrize(("how", "cause"), [("stall", "stalled"), ("crash", "crashed")])
async def test_a_harmful_record_is_named_and_can_be_dropped(tmp_path, how, cause):
    async with ProcessSite(tmp_path, worker_program=POISONED, partitions=1) as site:
        healthy, [(_, table), _] = [await seat_two(*await site.clients(2)) for _ in range(2)]
        redis, key = site.redis.client, keys.table(table.id)
        poison = f'{{"poison":"{how}",'.encode()
        await restarted(site, lambda: redis.set(key, poison + redis.get(key)[1:]))
        async with supervised(site):
            [item] = await set_aside(site)
        assert (item["kind"], item["cause"], item["subject"]) == ("record", cause, table.id)
        assert await finish(*healthy)

        assert (await parlour(site, "admin", "drop", item["id"])).returncode == 0
        assert await set_aside(site, 0) == [] and not redis.keys(f"{key}*")
        refused = await parlour(site, "admin", "drop", item["id"])
        assert (refused.returncode, refused.stderr) == (1, "Nothing with that id is set aside.\n")


async def test_what_a_newer_release_sends_waits_and_the_commands_beside_it_apply(tmp_path):
    async with ProcessSite(tmp_path, partitions=1) as site:
        (player, table), _ = await seat_two(*await site.clients(2))
        newer = {"command": "seat_the_winner", "table": table.id}
        write_entry(site, "t0", newer, act(player, table, "a", *any_move(table)), number=1)
        await player.until(lambda: table.seq == 2)
        [item] = await set_aside(site)
        assert item["cause"] == "unreadable" and "seat_the_winner" in item["detail"]

        # The next worker is tried with it unasked. Here it is made into something that one knows.
        redis, key = site.redis.client, keys.set_aside("t0")
        stored = json.loads(redis.hget(key, item["id"]))
        assert json.loads(b64decode(stored["entry"]))["commands"] == [newer]
        known = {"command": "enquire", "table": table.id, "player": player.player["id"]}
        entry = json.dumps({"sender": "lobby", "commands": [{**known, "vacate": True}]})
        stored["entry"] = b64encode(entry.encode()).decode()
        await restarted(site, lambda: redis.hset(key, item["id"], json.dumps(stored)))
        await player.until(lambda: table.over)
        assert await set_aside(site, 0) == []


async def test_a_newer_releases_request_is_answered_so_that_it_is_sent_again(site):
    socket = await site.socket()
    [number] = site.gateway.context.relay.listeners
    request = {"type": "a_new_request", "id": "new"}
    command = {"command": "ask", "socket": number, "player": socket.player, "request": request}
    write_entry(site, "lobby", command, sender=site.gateway.id)
    assert (await socket.answer_to("new"))["code"] == "unavailable"


async def test_a_newer_releases_fields_survive_being_written_again(site):
    pairs = await seat_two(*await site.clients(2))
    redis = site.redis.client
    stored = [keys.table(pairs[0][1].id), keys.player(pairs[0][0].player["id"])]
    await site.stop_worker()
    for key in stored:
        redis.set(key, b'{"newer":[1],' + redis.get(key)[1:])
    await site.start_worker()
    await finish(*pairs)
    await eventually(lambda: redis.llen(f"{stored[1]}:history"))
    assert [json.loads(redis.get(key))["newer"] for key in stored] == [[1], [1]]


async def test_a_result_waits_for_a_players_record_that_cannot_be_read(site, logged_errors):
    (ada, _), (bo, _) = pairs = await seat_two(*await site.clients(2))
    redis, key = site.redis.client, keys.player(bo.player["id"])
    await site.stop_worker()
    readable = redis.get(key)
    redis.set(key, readable.replace(b'"format":1', b'"format":2'))
    await site.start_worker()
    await finish(*pairs)
    await eventually(lambda: any("TableFinished" in each for each in logged_errors))
    assert b'"format":2' in redis.get(key) and not redis.llen(keys.history(ada.player["id"]))

    redis.set(key, readable)
    await bo.request("lobby")
    await eventually(lambda: not redis.hlen(keys.set_aside("p0")))
    assert [redis.llen(keys.history(each.player["id"])) for each in (ada, bo)] == [1, 1]
    assert all(each.startswith("Set aside") for each in logged_errors)
    logged_errors.clear()


async def test_junk_in_a_tables_keys_affects_at_most_that_table(tmp_path):
    async with ProcessSite(tmp_path, partitions=2) as site:
        redis = site.redis.client
        tables = [await seat_two(*await site.clients(2)) for _ in range(5)]
        for pairs in tables:
            assert partition_of(pairs[0][1].id) == "t0"
            await move(*pairs[0])
        junk_request, *damaged, _ = [keys.table(pairs[0][1].id) for pairs in tables]

        def damage():
            redis.rpush(f"{junk_request}:requests", b"\xff junk")
            redis.rpush(f"{junk_request}:chat", "junk")
            redis.set(f"{damaged[0]}:chat", "not a list")
            redis.set(f"{damaged[1]}:log", "not a list")
            redis.append(damaged[2], "junk")
            redis.xadd(keys.in_partition("t0", "commands"), {"parcel": b"\xff"})
            # A partition whose own keys are damaged must not stop the others.
            redis.set(keys.in_partition("t1", "commands"), "not a stream")

        await restarted(site, damage)
        await asyncio.gather(finish(*tables[0]), finish(*tables[-1]))
        items = [json.loads(it) for it in redis.hvals(keys.set_aside("t0"))]
        assert {keys.table(it["subject"]) for it in items if it["kind"] == "record"} == {*damaged}
        assert len(items) == 4 and "Partition t1 cannot be opened" in site.workers[0].output


async def test_a_key_that_is_damaged_under_a_worker_spoils_no_other_write(tmp_path):
    async with ProcessSite(tmp_path, partitions=1) as site:
        first, second = [(await seat_two(*await site.clients(2)))[0] for _ in range(2)]
        for _, table in (first, second):
            site.redis.client.set(f"{keys.table(table.id)}:requests", "not a list")
        write_entry(site, "t0", *(act(*it, "a", *any_move(it[1])) for it in (first, second)))
        for player, table in (first, second):
            await player.until(lambda table=table: table.seq == 2)
            assert len(site.log(table.id)) == 2
        await asyncio.to_thread(site.workers[0].expect, "requests' has the wrong type")


async def test_a_bug_in_loading_for_a_request_fails_that_request_alone(
    site, logged_errors, monkeypatch
):
    socket = await site.socket()
    with monkeypatch.context() as broken:
        broken.setattr("parlour.worker.players.usernames.Usernames.want", lambda *_: 1 / 0)
        answer = await socket.ask("register", username="Ada", password="a long password")
    assert answer["code"] == "internal_error" and "ZeroDivisionError" in logged_errors.pop()
    assert (await socket.ask("lobby"))["type"] == "ok"


async def test_a_table_that_cannot_be_stored_is_set_aside_and_shows_nothing(
    site, logged_errors, monkeypatch
):
    healthy, [(player, table), _] = [await seat_two(*await site.clients(2)) for _ in range(2)]
    take_writes = TableStorage.take_writes

    def failing(storage, record, *arguments):
        assert record.id != table.id or record.state.position.seq == 1
        return take_writes(storage, record, *arguments)

    monkeypatch.setattr(TableStorage, "take_writes", failing)
    with pytest.raises(RequestError, match="internal_error"):
        await move(player, table)
    assert await finish(*healthy) and table.seq == 1
    assert any(f"{table.id}, a record: it crashed" in each for each in logged_errors)
    logged_errors.clear()
