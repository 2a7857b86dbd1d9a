"""Backups, a released site's games, and moving from SQLite to PostgreSQL."""

import asyncio
import gzip
import io
from pathlib import Path

import orjson
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from parlour.operations import backups
from parlour.operations.archive_copy import copy_archive
from parlour.shared.archive import copying, schema
from parlour.shared.archive.archive import Archive
from parlour.shared.archive.errors import ArchiveError
from parlour.shared.archive.queries import Queries
from parlour.shared.archive.revision import REVISION, VERSION_TABLE
from parlour.shared.settings import Settings, StartupError
from parlour.shared.storage import keys
from parlour.shared.storage.memory import MemoryStore
from parlour.shared.storage.urls import store_at
from parlour.worker.archiving import sweep
from parlour.worker.archiving.archiver import Archiver
from parlour.worker.runtime.context import SiteState
from tests.archive.samples.make_sample import answers_of
from tests.promises.releases import RELEASES, assert_kept, read
from tests.support.archives import left_redis, rows_in, short_game, tables_in_history
from tests.support.playing import each_moves, home, seat_all
from tests.support.site import LocalSite, eventually

SAMPLES = sorted((Path(__file__).parent / "samples").glob("revision-*"))


async def restored(redis, backup, url):
    redis.client.flushall()
    async with store_at(redis.url) as store:
        if not url:
            return await backups.restore(store, io.BytesIO(backup))
        async with Archive(url) as archive:
            return await backups.restore(store, io.BytesIO(backup), archive=archive)


async def test_the_migrations_make_the_schema_and_a_newer_one_is_refused(database_url):
    def differences(connection):
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        return context.get_current_revision(), compare_metadata(context, schema.metadata)

    async with Archive(database_url) as one, Archive(database_url) as other:
        await asyncio.gather(one.check(), other.check())
        async with one.transaction("write") as queries:
            assert await queries.connection.run_sync(differences) == (REVISION, [])
            await queries.connection.exec_driver_sql(
                f"UPDATE {VERSION_TABLE} SET version_num = '9'"
            )
    async with Archive(database_url) as archive:
        with pytest.raises(ArchiveError, match="needs a newer Parlour"):
            await archive.check()


@pytest.mark.parametrize("target", ["its own file", "postgresql", "no database"])
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda it: it.name)
async def test_a_sample_archive_opens_whole(
    sample, target, shared_redis, sqlite_url, tmp_path, request, logged_errors
):
    assert SAMPLES[-1].name == f"revision-{REVISION}"
    url = request.getfixturevalue("postgres").new_database() if target == "postgresql" else ""
    await restored(shared_redis, (sample / "site.parlour").read_bytes(), url)
    if target == "its own file":
        shared_redis.client.delete(*shared_redis.client.keys("*:table:*"))
        shared_redis.client.delete(*shared_redis.client.keys("*:history"))
        packed = (sample / "archive.sqlite.gz").read_bytes()
        (tmp_path / "archive.sqlite").write_bytes(gzip.decompress(packed))
        url = sqlite_url
    about = read(sample / "site.json")
    async with LocalSite(shared_redis, database_url=url) as site:
        assert_kept(about["answers"], await answers_of(site, about["tokens"], about["tables"]))
        if url:
            assert not site.table_ids()
        else:
            assert shared_redis.client.ttl(keys.table(about["tables"][0])) > 89 * 86_400


async def test_a_backup_shows_one_instant_of_both_stores(
    open_site, shared_redis, database_url, postgres, monkeypatch
):
    site = await open_site(database_url=database_url, archive_after_seconds=0)
    ada, bo = players = await site.clients(2)
    archived = await short_game(players)
    await left_redis(site, archived)
    await each_moves(pairs := await seat_all(players))
    playing, file = pairs[0][1].id, io.BytesIO()

    async def read_after_another_game_is_archived(snapshot, read_rows=copying.read_rows):
        await ada.request("leave", table=playing)
        await home(bo)
        await left_redis(site, playing)
        async for rows in read_rows(snapshot):
            yield rows

    with monkeypatch.context() as patch:
        patch.setattr(copying, "read_rows", read_after_another_game_is_archived)
        async with Archive(database_url) as archive:
            await backups.back_up(site.store, file, archive=archive)
    with pytest.raises(StartupError, match="keeps its finished games in the archive at"):
        await backups.back_up(site.store, io.BytesIO())
    await site.stack.aclose()

    with pytest.raises(StartupError, match="already holds games"):
        await restored(shared_redis, file.getvalue(), database_url)
    with pytest.raises(StartupError, match="damaged"):
        await restored(shared_redis, file.getvalue()[:-20], url := postgres.new_database())
    assert not shared_redis.client.keys() and not await rows_in(url)
    await restored(shared_redis, file.getvalue(), url)
    site = await open_site(database_url=url, archive_after_seconds=0)
    assert await tables_in_history(site, ada, ada) == [archived]
    assert (await site.get_json(f"/api/tables/{archived}/replay"))["log"]
    await (await site.client(token=ada.token)).request("leave", table=playing)
    await home(await site.client(token=bo.token))
    await left_redis(site, playing)
    assert await tables_in_history(site, ada, ada) == [playing, archived]


async def test_a_running_site_takes_over_its_old_archive(open_site, sqlite_url, postgres):
    site = await open_site(database_url=sqlite_url, archive_after_seconds=0)
    ada, bo = await site.members(2)
    before = await short_game([ada, bo])
    await left_redis(site, before)
    await site.stack.aclose()

    site = await open_site(database_url=(url := postgres.new_database()), archive_after_seconds=0)
    ada, bo = [await site.client(token=it.token) for it in (ada, bo)]
    after, name = await short_game([ada, bo]), bo.player["name"]
    await bo.request("delete_account", password="correct horse")

    async def erased():
        return "erasures" in await rows_in(url)

    await eventually(erased)
    async with Archive(sqlite_url) as old, Archive(url) as new:
        for _ in range(2):
            assert (await copy_archive(old, new)).startswith("Copied 1 finished game to postgres")
    assert await tables_in_history(site, ada, ada) == [after, before]
    replay = await site.get_json(f"/api/tables/{before}/replay")
    assert replay["log"] and name not in str(replay)


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
async def test_a_released_sites_games_move_over_though_it_is_interrupted(
    release, shared_redis, database_url, monkeypatch, logged_errors
):
    about, redis = read(release / "site.json"), shared_redis.client
    finished = [about["tables"][name] for name in ("finished", "finished blotto")]
    tokens = [about["tokens"][name] for name in ("Ada", "Bo", "Çem")]
    await restored(shared_redis, (release / "backup.parlour").read_bytes(), database_url)
    async with LocalSite(shared_redis) as site:
        await eventually(lambda: not any(map(redis.xlen, redis.keys("*:commands"))))
        before = await answers_of(site, tokens, finished)
        assert about["tables"]["finished blotto"] not in orjson.dumps(before["strangers"]).decode()

    add, stopped_at = Queries.add, asyncio.Event()

    async def stop_at_the_second(queries, tables, games, calls=[]):  # noqa: B006
        await add(queries, tables, games)
        calls.append(tables or games)
        if sum(map(bool, calls)) > 1:
            stopped_at.set()
            await asyncio.Future()

    monkeypatch.setattr(sweep, "_KEYS_AT_ONCE", 5)
    monkeypatch.setattr(sweep, "_REST_SECONDS", 0)
    with monkeypatch.context() as patch:
        patch.setattr(Queries, "add", stop_at_the_second)
        site = LocalSite(shared_redis, database_url=database_url, archive_after_seconds=0)
        await site.__aenter__()
        async with site.stack:
            await stopped_at.wait()
            assert redis.keys("*:history")
            assert await answers_of(site, tokens, finished) == before
            await site.stop_worker()
            patch.undo()
            await site.start_worker()
            await left_redis(site, *finished)
            assert await answers_of(site, tokens, finished) == before
            assert redis.ttl(keys.table(about["tables"]["pisti"])) == -1


async def test_nothing_leaves_redis_while_a_gateway_of_the_first_release_runs(sqlite_url):
    async with MemoryStore() as store:
        site = SiteState(Settings(), 2, gateways=frozenset({"released"}), held=["lobby"])
        archiver = Archiver("worker", site, store, Archive(sqlite_url))
        assert not await archiver._may_begin()
        await store.call("HSET", keys.SITE, "players", "partitioned")
        assert await archiver._may_begin()
