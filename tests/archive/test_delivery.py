"""Nothing is lost or doubled on the way to the archive."""

import asyncio
import io
import signal

import pytest
from msgspec.structs import replace

from parlour.cli.status import _format_status
from parlour.operations.backups import back_up, restore
from parlour.operations.purge import purge
from parlour.operations.status import read_status
from parlour.shared import metrics
from parlour.shared.archive import archive as archive_module
from parlour.shared.archive.archive import Archive
from parlour.shared.archive.errors import ArchiveError
from parlour.shared.archive.queries import Queries
from parlour.shared.archive.reader import TableReader
from parlour.shared.model.partitions import partition_of
from parlour.shared.model.table_encoding import encode_table
from parlour.shared.settings import Settings
from parlour.shared.storage import keys
from parlour.shared.storage.archive_queue import queue_table
from parlour.shared.storage.memory import MemoryStore
from parlour.shared.storage.store import StoreError
from parlour.worker.archiving import archiver, streams
from parlour.worker.archiving.moving import Mover
from tests.promises.releases import RELEASES, read
from tests.support.archives import backlog, left_redis, rows_in, short_game, tables_in_history
from tests.support.postgres import PASSWORD
from tests.support.site import eventually


async def test_play_goes_on_while_the_database_is_down(open_site, postgres, caplog):
    url = postgres.new_database()
    site = await open_site(database_url=url, archive_after_seconds=0)
    players, redis = await site.clients(2), site.redis.client
    earlier = await short_game(players)
    await left_redis(site, earlier)
    await asyncio.to_thread(postgres.kill)
    try:
        await site.restart_worker()
        table = await short_game(players)
        # The table, and an entry in each player's history.
        await eventually(lambda: metrics.ARCHIVE_BACKLOG.collect()[0].samples[0].value == 3)
        assert redis.xlen(keys.archive_stream(partition_of(table))) == 1
        assert redis.ttl(keys.table(table)) == redis.ttl(keys.packed_table_log(table)) == -1
        async with Archive(url) as archive:
            status = await read_status(site.store, archive)
        assert (status.archive.backlog, status.archive.reachable) == (3, False)
        assert "backlog 3\n          Down (" in _format_status(status)

        assert (await site.get(f"/api/tables/{table}/replay"))[0] == 200
        assert (await site.get(f"/api/tables/{earlier}/replay"))[0] == 503
        assert (await site.get(f"/api/players/{players[0].player['id']}/history"))[0] == 503
        assert (await (await site.socket()).ask("watch", table=earlier))["code"] == "unavailable"
    finally:
        await asyncio.to_thread(postgres.start)
    await left_redis(site, table)
    assert await tables_in_history(site, players[0], players[0]) == [table, earlier]
    assert "cannot use the archive at postgresql://127.0.0.1" in caplog.text
    assert PASSWORD not in caplog.text + _format_status(status) + str(redis.hgetall(keys.SITE))


async def test_a_frozen_database_is_given_up_on_and_used_again(postgres, monkeypatch):
    async with Archive(postgres.new_database()) as archive:
        await archive.check()
        postgres.send_to_all(signal.SIGSTOP)
        try:
            with monkeypatch.context() as patch, pytest.raises(ArchiveError, match="in time"):
                patch.setattr(archive_module, "_READ_SECONDS", 0.1)
                await archive.check()
        finally:
            postgres.send_to_all(signal.SIGCONT)
        await archive.check()


async def test_a_game_is_written_once_whichever_step_fails(open_site, database_url, monkeypatch):
    site = await open_site(database_url=database_url, archive_after_seconds=0)
    redis, add, acknowledge, seen = site.redis.client, Queries.add, streams.acknowledge, []

    async def fail_before_the_commit(queries, tables, games):
        await add(queries, tables, games)
        if tables and len(seen) < 2:
            seen.append(redis.ttl(keys.table(tables[0].id)))
            raise OSError("the connection broke")

    async def fail_after_it(store, entries):
        if any(it.kind == b"table" for it in entries) and len(seen) < 4:
            seen.append("again")
            raise StoreError("no reply in time")
        await acknowledge(store, entries)

    monkeypatch.setattr(Queries, "add", fail_before_the_commit)
    monkeypatch.setattr(streams, "acknowledge", fail_after_it)
    table = await short_game(await site.clients(2))
    await left_redis(site, table)
    assert seen == [-1, -1, "again", "again"]
    rows = await rows_in(database_url)
    assert (len(rows["finished_tables"]), len(rows["history"])) == (1, 2)
    assert (await site.get_json(f"/api/tables/{table}/replay"))["log"]
    assert redis.xpending(keys.archive_stream(partition_of(table)), "archivers")["pending"] == 0


async def test_what_changes_while_it_is_copied_stays_for_its_next_turn(sqlite_url, monkeypatch):
    """On the in-process store, which must run the same scripts."""
    release, add = RELEASES[0], Queries.add
    table = read(release / "site.json")["tables"]["finished"]
    key, partition = keys.table(table), partition_of(table)
    async with MemoryStore() as store, Archive(sqlite_url) as archive:
        await restore(store, io.BytesIO((release / "backup.parlour").read_bytes()))
        mover = Mover(Settings(archive_after_seconds=0), store, archive)
        reader = TableReader(store, archive)
        changed, log = (
            replace(await reader.record(table), rematch="0-next"),
            await reader.log(table),
        )

        async def change_meanwhile(*arguments):
            await store.run([("SET", key, encode_table(changed)), *queue_table(table)])
            await add(*arguments)

        await store.run(queue_table(table))
        [taken] = await streams.take(store, [partition, "lobby"])
        with monkeypatch.context() as patch:
            patch.setattr(Queries, "add", change_meanwhile)
            await mover.move([taken.subject], ())
        assert await store.call("TTL", key) == -1
        pending, new = await streams.take(store, [partition])
        await mover.move([new.subject], ())
        await streams.acknowledge(store, [pending, new])
        assert pending == taken and not await streams.backlogs(store, [partition])
        assert await store.call("KEYS", f"*{table}*") == []
        assert (await reader.record(table), await reader.log(table)) == (changed, log)


async def test_what_cannot_be_read_stays_in_redis_and_holds_nothing_up(open_site, sqlite_url):
    site = await open_site(database_url=sqlite_url, archive_after_seconds=0)
    ada, bo = await site.clients(2)
    redis, history = site.redis.client, keys.history(ada.player["id"])
    redis.rpush(history, "junk")
    redis.set(keys.table("0-damaged"), "{")
    redis.rpush(keys.table("0-wrongtype"), "item")
    await site.store.run([*queue_table("0-damaged"), *queue_table("0-wrongtype")])
    # In whichever partition the table falls, more than is ever taken at once comes before it.
    for stream in map(keys.archive_stream, ("t0", "t1")):
        for fields in [{"erasure": "junk"}, *[{"newer": "kind"}] * 300]:
            redis.xadd(stream, fields)
    table = await short_game([ada, bo])
    await eventually(lambda: backlog(redis) == 600 and not redis.exists(keys.table(table)))
    assert redis.lrange(history, 0, -1) == [b"junk"] and redis.ttl(keys.table("0-damaged")) == -1
    assert await tables_in_history(site, ada, ada) == [table]


async def test_a_damaged_row_holds_up_no_deletion_and_no_restore(open_site, sqlite_url, caplog):
    site = await open_site(database_url=sqlite_url, archive_after_seconds=0)
    ada, bo = await site.clients(2)
    await left_redis(site, damaged := await short_game([ada, bo]), await short_game([ada, bo]))
    async with Archive(sqlite_url) as archive:
        async with archive.transaction("write") as queries:
            spoil = "UPDATE finished_tables SET record = x'ff00' WHERE id = ?"
            await queries.connection.exec_driver_sql(spoil, (damaged,))
            # As an edit by hand leaves it.
            as_text = "UPDATE history SET entry = CAST(entry AS TEXT)"
            await queries.connection.exec_driver_sql(as_text)
        await back_up(site.store, file := io.BytesIO(), archive=archive)
    assert await restore(MemoryStore(), file)
    async with Archive(f"{sqlite_url}.restored") as restored:
        assert await restore(MemoryStore(), file, archive=restored)

    await site.stop_worker()
    await site.start_worker()
    assert (await (await site.socket()).ask("watch", table=damaged))["reason"] == "site_fault"
    await ada.request("delete_account")

    async def is_erased():
        return "Player 0" not in str((await rows_in(sqlite_url))["history"])

    await eventually(is_erased, 10)
    await left_redis(site)
    assert "cannot use the archive" not in caplog.text


async def test_a_full_redis_is_still_drained(open_site, sqlite_url):
    site = await open_site(database_url=sqlite_url, archive_after_seconds=0)
    async with Archive(sqlite_url) as archive, archive.transaction("write"):
        table = await short_game(await site.clients(2))
        await eventually(lambda: backlog(site.redis.client) == 3)
        site.redis.client.config_set("maxmemory", 1)
    try:
        await left_redis(site, table)
    finally:
        site.redis.client.config_set("maxmemory", 0)
    assert len((await rows_in(sqlite_url))["finished_tables"]) == 1


async def test_games_are_kept_until_a_purge_or_a_limit(open_site, database_url, monkeypatch):
    monkeypatch.setattr(archiver, "_DELETE_EVERY_SECONDS", 0)
    site = await open_site(database_url=database_url, archive_after_seconds=3600)
    players, redis = await site.clients(2), site.redis.client
    old, older, new = [await short_game(players) for _ in range(3)]
    await eventually(lambda: all(0 < redis.ttl(keys.table(it)) <= 3600 for it in (old, older, new)))
    redis.delete(*redis.keys(f"*{old}*"), *redis.keys(f"*{older}*"))

    async def tables():
        return {row["id"] for row in (await rows_in(database_url)).get("finished_tables", ())}

    async with Archive(database_url) as archive:
        async with archive.transaction("write") as queries:
            for table, days in ((old, 400), (older, 4000)):
                for change in (
                    f"finished_tables SET ended = ended - {days * 86_400_000} WHERE id",
                    "attachments SET expires = 1 WHERE table_id",
                ):
                    await queries.connection.exec_driver_sql(f"UPDATE {change} = '{table}'")

        async def only_new_has_attachments():
            return {it["table_id"] for it in (await rows_in(database_url))["attachments"]} == {new}

        await eventually(only_new_has_attachments)
        assert await tables() == {old, older, new}

        site.settings = replace(site.settings, archive_keep_days=1000)
        await site.restart_worker()
        await eventually(lambda: has_status(site, older, 404))
        assert await tables() == {old, new}
        assert await purge(site.store, 30, 90, archive) == "Deleted 1 finished game."
        assert await tables() == {new}
        # This one is in both stores.
        assert await purge(site.store, 0, 90, archive) == "Deleted 1 finished game."
    assert await has_status(site, new, 404) and "attachments" not in await rows_in(database_url)
    assert await tables_in_history(site, players[0], players[0]) == [new, older, old]


async def has_status(site, table, status):
    return (await site.get(f"/api/tables/{table}"))[0] == status
