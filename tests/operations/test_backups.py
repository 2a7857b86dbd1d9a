import asyncio
import gzip
import io
import json
from pathlib import Path

import pytest

from parlour.client import Client
from parlour.operations.backup_format import read_backup
from parlour.operations.backups import back_up, restore
from parlour.operations.preflight import RESTORING
from parlour.operations.write_freeze import write_freeze
from parlour.shared.model.partitions import partition_names, partition_of
from parlour.shared.settings import StartupError
from parlour.shared.storage import keys
from parlour.shared.storage.memory import MemoryStore
from parlour.shared.storage.store import StoreError
from parlour.shared.storage.urls import store_at
from tests.deployment.recorded_games import RecordedGames
from tests.deployment.sites import Site, refusal, succeeds
from tests.operations.contents import contents, fill
from tests.promises.releases import assert_kept
from tests.support.playing import finish, move, seat_two
from tests.support.processes import RedisServer, http_get, serve, wait_until

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path) as server:
        yield server


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    """A Redis with keys of every type, and its `backup`."""
    with RedisServer(tmp_path_factory.mktemp("filled")) as server:
        asyncio.run(fill(server.url))
        server.backup = asyncio.run(backup_of(server.url))
        yield server


async def backup_of(url):
    async with store_at(url) as store:
        await back_up(store, file := io.BytesIO())
    return file.getvalue()


async def wipe_and_restore(site, redis, backup):
    processes = (*site.gateways, *site.workers)
    await asyncio.gather(*(asyncio.to_thread(process.stop) for process in processes))
    redis.client.flushall()
    async with store_at(redis.url) as store:
        await restore(store, io.BytesIO(backup))
    for process in processes:
        process.start()


def edited(backup, edit):
    return gzip.compress(b"".join(edit(gzip.decompress(backup).splitlines(keepends=True))))


def uncompressed(backup):
    """Compressed, a flipped bit may spell the same text in another way."""
    return gzip.compress(gzip.decompress(backup), compresslevel=0)


def flipped(backup, place):
    return backup[:place] + bytes([backup[place] ^ 1]) + backup[place + 1 :]


def with_header(**fields):
    return lambda lines: [json.dumps(json.loads(lines[0]) | fields).encode() + b"\n", *lines[1:]]


async def test_every_type_and_lifetime_survives_the_in_process_store(filled, redis):
    async with MemoryStore() as memory, store_at(redis.url) as store:
        await restore(memory, io.BytesIO(filled.backup))
        async with memory.snapshot()() as copy:
            await back_up(copy, file := io.BytesIO())
        await restore(store, file)
    assert contents(redis.client) == contents(filled.client)


def test_the_commands_show_progress_and_leave_other_keys_alone(filled, redis, tmp_path):
    redis.client.set("somebody else's", "key")
    path = tmp_path / "site.parlour"
    count = filled.client.dbsize()
    assert (
        f"Backing up: {count} of {count}"
        in succeeds("backup", path, "--redis-url", filled.url).said
    )
    assert path.stat().st_mode & 0o777 == 0o600
    said = succeeds("restore", path, "--redis-url", redis.url).said
    assert "Restoring: " in said and f"Restored {count} keys" in said
    assert contents(redis.client) == contents(filled.client) | {b"somebody else's": (b"key", 0)}


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda backup: b"", "not a backup"),
        (lambda backup: b"Dear diary,\n", "not a backup"),
        (lambda backup: backup[: len(backup) // 2], "damaged"),
        (lambda backup: backup[:-1], "damaged"),
        (lambda backup: flipped(uncompressed(backup), len(backup)), "damaged"),
        (lambda backup: flipped(backup, len(backup) - 6), "damaged"),
        (lambda backup: edited(backup, lambda lines: lines[:-1]), "damaged"),
        (lambda backup: edited(backup, lambda lines: lines[:3] + lines[4:]), "damaged"),
        (lambda backup: edited(backup, with_header(parlour_archive=99)), "Upgrade Parlour"),
        (lambda backup: edited(backup, with_header(store_format=99)), "Upgrade Parlour"),
    ],
)
async def test_a_bad_backup_is_refused_before_anything_is_written(filled, redis, damage, complaint):
    async with store_at(redis.url) as store:
        with pytest.raises(StartupError, match=complaint):
            await restore(store, io.BytesIO(damage(filled.backup)))
    assert redis.client.info()["rdb_changes_since_last_save"] == 0


def test_mistakes_get_one_line_and_change_nothing(filled, tmp_path):
    before, there = contents(filled.client), ("--redis-url", filled.url)
    assert "already holds a site" in refusal("restore", "-", *there, stdin=filled.backup)
    assert "Cannot read" in refusal("restore", tmp_path / "missing", *there)
    assert "Cannot write" in refusal("backup", tmp_path / "missing" / "site.parlour", *there)
    assert contents(filled.client) == before

    (earlier := tmp_path / "earlier.parlour").write_bytes(b"kept")
    assert "No site" in refusal("backup", earlier, "--data-dir", tmp_path / "nowhere")
    cut_short = filled.backup[:-20]
    assert "cut short" in refusal("restore", "-", "--data-dir", tmp_path / "new", stdin=cut_short)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"kept"]


async def test_a_restore_that_runs_out_of_memory_is_undone(filled, redis):
    def fill_up(done, total):
        redis.client.config_set("maxmemory", 1)

    async with store_at(redis.url) as store:
        with pytest.raises(StoreError, match="maxmemory"):
            await restore(store, io.BytesIO(filled.backup), fill_up)
    assert not redis.client.dbsize()


async def test_nothing_starts_on_half_a_restore_and_it_can_be_run_again(filled, redis):
    redis.client.hset(keys.SITE, "format", RESTORING)
    redis.client.rpush(keys.in_partition("t0", "list"), "left over")
    assert "has not finished" in refusal("worker", "--redis-url", redis.url)
    async with store_at(redis.url) as store:
        await restore(store, io.BytesIO(filled.backup))
    assert contents(redis.client) == contents(filled.client)


async def test_a_second_backup_waits_its_turn_and_one_that_was_overtaken_is_void(redis):
    await fill(redis.url)
    async with store_at(redis.url) as store:
        with pytest.raises(StartupError, match="void"):
            async with write_freeze(store, 4):
                with pytest.raises(StartupError, match="Another backup"):
                    await back_up(store, io.BytesIO())
                assert len(redis.client.keys("*:lease")) == len(partition_names(4))
                redis.client.hset(keys.in_partition("t3", "meta"), "fence", "claimed")
    assert not redis.client.keys("*:lease")


async def test_moves_and_clocks_stand_still_during_a_backup(redis, tmp_path):
    def redis_ms():
        seconds, microseconds = redis.client.time()
        return seconds * 1000 + microseconds // 1000

    with serve(tmp_path, PARLOUR_REDIS_URL=redis.url) as site:
        async with Client(site.url, "Ada") as ada, Client(site.url, "Bo") as bo:
            (mover, table), _ = await seat_two(ada, bo, clock="fast")
            meta = keys.in_partition(partition_of(table.id), "meta")
            async with store_at(redis.url) as store, write_freeze(store, 16):
                began, paused = redis_ms(), int(redis.client.hget(meta, "paused"))
                moving = asyncio.create_task(move(mover, table))
                partition = partition_of(table.id)
                await asyncio.to_thread(site.expect, rf"Letting go of .*\b{partition}\b")
                assert table.seq == 1
                stood = redis_ms() - began
            await moving
            assert table.seq == 2
            assert int(redis.client.hget(meta, "paused")) - paused >= stood


async def test_a_live_site_backed_up_wiped_and_restored_finishes_its_games(redis, tmp_path):
    with Site(tmp_path, redis.url).start() as site:
        async with RecordedGames(site.url, 10) as games:
            await games.play_to(10)
            playing = asyncio.create_task(games.play_to(40))
            watched = games.pairs[0]
            await watched.clients[0].until(lambda: watched.tables[0].seq >= 15)
            backup = await backup_of(redis.url)
            await playing
            assert not games.errors()
            await wipe_and_restore(site, redis, backup)
            await games.play_to()
    await games.check_against_store(redis.url)


async def test_ratings_are_the_same_after_a_wipe_and_a_restore(redis, tmp_path):
    def leaderboard():
        with http_get(f"{site.url}/api/leaderboard/blotto") as response:
            return json.load(response)["players"]

    with Site(tmp_path, redis.url).start() as site:
        async with Client(site.url, "Ada") as ada, Client(site.url, "Bo") as bo:
            for client in (ada, bo):
                await client.request("register", username=client.player["name"], password="x" * 8)
            await finish(*await seat_two(ada, bo, game="blotto"))
            before = wait_until(leaderboard, "the result")
            unfinished = await seat_two(ada, bo, game="blotto")
            await wipe_and_restore(site, redis, await backup_of(redis.url))
            await ada.request("lobby")
            assert leaderboard() == before and len(before) == 2
            await finish(*unfinished)
            wait_until(lambda: [row["played"] for row in leaderboard()] == [2, 2], "the next")


async def test_a_message_that_was_in_flight_arrives_once_after_a_restore(redis, tmp_path):
    """The host's command to open a table is in its outbox and in the table's stream, unapplied."""
    lease, stream = keys.in_partition("t0", "lease"), keys.in_partition("t0", "commands")
    redis.client.set(lease, "held up")
    with Site(tmp_path, redis.url, PARLOUR_PARTITIONS=1).start() as site:
        async with Client(site.url, "Ada") as ada:
            creating = asyncio.create_task(ada.create("pisti", 2, bots=1))

            def open_command():
                batches = [fields[b"parcel"] for _, fields in redis.client.xrange(stream)]
                return next((parcel for parcel in batches if b"opentable" in parcel), None)

            outbox_entry = b"t0 " + await asyncio.to_thread(wait_until, open_command, "the command")
            site.workers[0].kill()
            # As it was before the commit that noted the delivery.
            redis.client.delete(keys.in_partition("p0", "outbox"))
            redis.client.rpush(keys.in_partition("p0", "outbox"), outbox_entry)
            await wipe_and_restore(site, redis, await backup_of(redis.url))
            table = await creating
    assert table.id.encode() in outbox_entry
    assert redis.client.keys(keys.table("0-??????????")) == [keys.table(table.id).encode()]


async def test_the_sample_store_of_format_1_continues_its_game(tmp_path):
    with (SAMPLES / "format-1.parlour").open("rb") as file:
        assert any(piece.key.endswith(b":replay") for piece in read_backup(file))
    succeeds("restore", SAMPLES / "format-1.parlour", "--data-dir", tmp_path / "data")
    sample = json.loads((SAMPLES / "format-1.json").read_text())
    with serve(tmp_path) as site:
        first, second = (Client(site.url, token=token) for token in sample["tokens"])
        async with first, second:
            assert first.seated_at == second.seated_at == [sample["table"], sample["challenge"]]
            for route, answer in sample["answers"].items():
                # The sample's game was by link, so only its players find it in a history.
                assert_kept(answer, await first.read(route))
            await first.request("sign_in", username="Ada", password=sample["password"])
            waiting = [(each, await each.watch(sample["challenge"])) for each in (first, second)]
            assert await finish(*waiting)
            pairs = [(client, await client.watch(sample["table"])) for client in (first, second)]
            assert pairs[0][1].seq == sample["seq"]
            assert (await finish(*pairs))["reason"] == "played"
