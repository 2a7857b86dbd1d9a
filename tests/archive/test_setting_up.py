"""The archive's settings and commands, as an operator meets them."""

import asyncio
import subprocess
import sys

import orjson
import pytest

from parlour.client import Client
from parlour.shared.archive.names import players_named, without_names
from parlour.shared.archive.urls import locate
from parlour.shared.model.tables import PlayerRef, deleted_player
from parlour.shared.protocol import wire
from parlour.shared.settings import Settings, StartupError, read_settings
from parlour.worker.rules.processes.environment import game_environment
from tests.promises.stores import parlour, store_of
from tests.support.archives import backlog, rows_in, short_game
from tests.support.processes import PARLOUR, serve
from tests.support.site import eventually


async def test_serve_archives_in_its_folder_and_its_backup_goes_to_postgresql(
    tmp_path, postgres, shared_redis
):
    data, file = tmp_path / "data", tmp_path / "site.parlour"
    with serve(tmp_path, PARLOUR_ARCHIVE_AFTER_SECONDS=0) as site:
        async with Client(site.url, "Ada") as ada, Client(site.url, "Bo") as bo:
            table, redis = await short_game([ada, bo]), store_of(tmp_path)
            await eventually(lambda: not redis.keys("*:table:*") + redis.keys("*:history"))
            await eventually(lambda: not backlog(redis))
            assert (await ada.read(f"/api/tables/{table}/replay"))["log"]
        address = f"sqlite:///{data}/archive.sqlite"
        status = orjson.loads(parlour("status", "--json", "--data-dir", data))["archive"]
        assert (status["address"], status["reachable"]) == (address, True)
        # Named by its Redis alone, the site is still backed up whole.
        parlour("backup", file, "--redis-url", (data / "redis.url").read_text().strip())
    assert (data / "archive.sqlite").stat().st_mode & 0o077 == 0
    assert "WARNING The" not in site.output and "alembic" not in site.output

    shared_redis.client.flushall()
    stores = ("--redis-url", shared_redis.url, "--database-url", url := postgres.new_database())
    parlour("restore", file, *stores)
    assert await rows_in(url) == await rows_in(address)
    again = ["restore", file, "--data-dir", tmp_path / "new", "--database-url", url]
    refused = await asyncio.to_thread(subprocess.run, [*PARLOUR, *again], capture_output=True)
    assert b"already holds games" in refused.stderr and not (tmp_path / "new").exists()
    assert parlour("admin", "purge", "--older-than", 0, *stores) == "Deleted 1 finished game.\n"


def test_no_process_imports_sqlalchemy_before_it_uses_an_archive():
    modules = (
        "parlour.cli, parlour.services.run_site, parlour.operations.status,parlour.operations.purge"
    )
    code = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "parlour.worker.archiving.archiver" in loaded
    assert not {"sqlalchemy", "alembic", "asyncpg", "aiosqlite"} & set(loaded)


@pytest.mark.parametrize(
    "url",
    [
        *("mysql://me:hunter2@db/x", "postgresql://me:hun/ter2@db/x", "postgresql://me:hunter2"),
        *("postgresql://me:12#hunter2@db/x", "postgresql://me:12?hunter2@db/x", "hunter2"),
        *("sqlite://hunter2", "sqlite:///", "sqlite:///:memory:"),
    ],
)
def test_a_malformed_url_is_refused_without_being_repeated(url):
    with pytest.raises(StartupError, match="should look like") as refused:
        locate(url)
    assert "ter2" not in str(refused.value)


def test_the_url_is_a_secret():
    url = "postgres://me:a%40long-password@db.example:5432/games?sslmode=require"
    assert locate(url).address == "postgresql://db.example:5432/games"
    assert "password" not in repr(locate(url)) and locate(url).dsn.endswith("?sslmode=require")
    given = {"PARLOUR_DATABASE_URL": url, "COPY": f"x {url}", "PW": "a@long-password"}
    given |= {"PGPASSWORD": "other", "LANG": "C"}
    assert game_environment(Settings(database_url=url), given).keys() & given.keys() == {"LANG"}


def test_a_limit_that_the_operator_set_holds_for_the_archive_too():
    assert read_settings({}).archive_keep_days == 0
    assert read_settings({"PARLOUR_KEEP_DAYS": "30"}).archive_keep_days == 30
    both = {"PARLOUR_KEEP_DAYS": "30", "PARLOUR_ARCHIVE_KEEP_DAYS": "0"}
    assert read_settings(both).archive_keep_days == 0


@pytest.mark.parametrize("name", ["Ada", 'a "quoted\\" name', "\\", "İz 😀"])
def test_only_the_deleted_players_name_is_erased(name):
    gone, other = "p" + "a" * 13, PlayerRef("p" + "b" * 13, name)
    quoted = wire.encode(PlayerRef(gone, name)).decode()
    stored = wire.encode([PlayerRef(gone, name), other, quoted, PlayerRef(gone, name, True)])
    assert players_named(stored) == {gone, other.id}
    erased = wire.encode([deleted_player(gone), other, quoted, deleted_player(gone)])
    assert without_names(stored, {gone}) == erased
