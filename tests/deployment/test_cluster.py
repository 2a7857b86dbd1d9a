import asyncio
import io

import pytest
from redis.asyncio import RedisCluster

from parlour.operations.backups import restore
from parlour.shared.archive.archive import Archive
from parlour.shared.archive.reader import TableReader
from parlour.shared.model.partitions import partition_names
from parlour.shared.settings import Settings
from parlour.shared.storage import keys
from parlour.shared.storage.archive_queue import queue_table
from parlour.shared.storage.urls import store_at
from parlour.worker.archiving import streams
from parlour.worker.archiving.moving import Mover
from parlour.worker.archiving.sweep import sweep
from tests.deployment.recorded_games import AFTER_A_ROLLBACK, RecordedGames
from tests.deployment.replicated import Cluster
from tests.deployment.sites import Site, refusal, status, succeeds
from tests.operations.contents import contents, fill
from tests.promises.releases import RELEASES, read
from tests.support.processes import RedisServer, wait_until

pytestmark = pytest.mark.usefixtures("long_store_timeouts")


@pytest.fixture(scope="module")
def running_cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture
def cluster(running_cluster):
    for node in running_cluster.primaries:
        node.client.flushall()
    return running_cluster


async def test_keys_go_where_the_librarys_cluster_client_finds_them(cluster):
    names = [keys.SITE, "plain", "a{}b{c}", "a{b", "{ş}"]
    names += [keys.in_partition(name, "meta") for name in partition_names(16)]
    for node in cluster.primaries:
        node.client.config_resetstat()
    async with store_at(cluster.url) as store:
        await store.run([("SET", name, name) for name in names])
    assert not any("errorstat_MOVED" in n.client.info("errorstats") for n in cluster.primaries)
    url = cluster.url.replace("+cluster", "").replace(f",{cluster.primaries[1].address}", "")
    async with RedisCluster.from_url(url, protocol=2) as library:
        assert [(await library.get(name)).decode() for name in names] == names


def test_a_node_given_as_a_single_redis_gets_advice(cluster):
    url = cluster.url.replace("+cluster", "").replace(f",{cluster.primaries[1].address}", "")
    assert "redis+cluster://" in refusal("worker", "--redis-url", url)


async def test_a_call_whose_key_is_not_where_expected_finds_its_node(cluster):
    async with store_at(cluster.url) as store:
        names = [keys.in_partition(name, "count") for name in partition_names(8)]
        await store.run([("SET", name, 1) for name in names])
        encodings = await store.run([("OBJECT", "ENCODING", name) for name in names])
        assert encodings == [b"int"] * len(names)


async def test_a_wait_on_many_streams_ends_when_any_has_an_entry(cluster):
    cursors = {keys.in_partition(name, "commands"): "0-0" for name in partition_names(16)}
    stream = keys.in_partition("t9", "commands")
    async with store_at(cluster.url) as store:
        assert await store.read_streams(cursors, 10, wait=0.01) == []
        reading = asyncio.create_task(store.read_streams(cursors, 10, wait=3600))
        entry = await store.call("XADD", stream, "*", "parcel", "x")
        found = await reading or await store.read_streams(cursors, 10, wait=3600)
        assert found == [[stream.encode(), [[entry, [b"parcel", b"x"]]]]]


async def test_a_backup_goes_from_one_redis_to_a_cluster_and_back(cluster, tmp_path):
    with RedisServer(tmp_path) as first, RedisServer(tmp_path) as last:
        await fill(first.url)
        for source, target in ((first.url, cluster.url), (cluster.url, last.url)):
            backup = succeeds("backup", "-", "--redis-url", source).stdout
            succeeds("restore", "-", "--redis-url", target, stdin=backup)
        assert all(node.client.dbsize() for node in cluster.primaries)
        assert contents(last.client) == contents(first.client)


async def test_games_move_from_every_node_to_the_archive(cluster, tmp_path):
    tables = read(RELEASES[0] / "site.json")["tables"]
    queued, swept = tables["finished"], tables["finished blotto"]
    async with store_at(cluster.url) as store, Archive(f"sqlite:///{tmp_path}/a") as archive:
        await restore(store, io.BytesIO((RELEASES[0] / "backup.parlour").read_bytes()))
        mover = Mover(Settings(archive_after_seconds=0), store, archive)
        await store.run(queue_table(queued))
        entries = await streams.take(store, partition_names(2))
        await mover.move([it.subject for it in entries], ())
        await streams.acknowledge(store, entries)
        assert not await streams.backlogs(store, partition_names(2))
        await sweep(store, archive, mover)
        for pattern in (f"*table:{queued}*", f"*table:{swept}*", "*:history"):
            assert not any(node.client.keys(pattern) for node in cluster.primaries)
        assert all([(await TableReader(store, archive).log(it))[1] for it in (queued, swept)])


async def test_whole_games_are_played_while_a_slot_moves(cluster, tmp_path):
    with Site(tmp_path, cluster.url).start(workers=2) as site:
        async with RecordedGames(site.url, 12) as games:
            await games.play_to(10)
            # A commit does not declare the logs that it writes, so those are the keys to go first.
            table = keys.table(games.pairs[0].id)
            with cluster.half_moved(table, first=lambda key: key.endswith(b":log")) as source:
                playing = asyncio.create_task(games.play_to())
                await asyncio.to_thread(
                    wait_until,
                    lambda: "errorstat_TRYAGAIN" in source.client.info("errorstats"),
                    "a commit to be turned away",
                )
            await playing
        assert len(status("--redis-url", cluster.url)["workers"]) == 2

    assert games.errors() <= {"unavailable"}
    await games.check_against_store(cluster.url)


# Last, since it leaves the cluster a node short.
async def test_games_go_on_when_a_node_fails_over(cluster, tmp_path):
    with Site(tmp_path, cluster.url).start(workers=2) as site:
        async with RecordedGames(site.url, 20) as games:
            await games.play_to(5)
            cluster.wait_until_ready_to_fail_over()
            await games.play_to(meanwhile=cluster.primaries[0].kill)

    assert cluster.replica.client.info()["role"] == "master"
    assert games.errors() <= AFTER_A_ROLLBACK
    await games.check_against_store(cluster.url)
