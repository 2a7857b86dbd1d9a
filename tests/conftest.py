import contextlib
import logging
import os
from random import randrange

import pytest
from hypothesis import settings

from parlour.worker import placement
from tests.support.postgres import PostgresServer
from tests.support.processes import RedisServer
from tests.support.site import LocalSite

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Slow folders go first, so that no core is left alone with one at the end."""
    slow = ("chaos", "deployment", "operations", "web")
    items.sort(key=lambda item: item.path.parent.name not in slow)


def _fail_if_skipped(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, which CI does not allow: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped((yield))


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="session")
def postgres():
    with PostgresServer() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind in turn."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/archive.sqlite"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def long_store_timeouts(monkeypatch):
    """On a busy machine, TLS handshakes can outlast the time limits of this process's stores."""
    for limit in ("fanout._TIMEOUT", "connections.TIMEOUT", "cluster.TIMEOUT"):
        monkeypatch.setattr(f"parlour.shared.storage.{limit}_SECONDS", 30)


@pytest.fixture
def logged_errors(caplog):
    """Fails the test if anything logs an error that the test has not taken from this list."""
    errors = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = lambda record: errors.append(handler.format(record))
    logging.getLogger().addHandler(handler)
    yield errors
    logging.getLogger().removeHandler(handler)
    assert not errors


@pytest.fixture
async def open_site(shared_redis, logged_errors, monkeypatch):
    """Starts a gateway and a worker in this process, on an empty real Redis.

    Its tables are spread over the partitions as if it had more workers, which is the harder case.
    """
    monkeypatch.setattr(placement, "_choose_partition", lambda site: randrange(site.partitions))
    shared_redis.client.flushall()
    async with contextlib.AsyncExitStack() as stack:
        yield lambda **settings: stack.enter_async_context(LocalSite(shared_redis, **settings))


@pytest.fixture
async def site(open_site):
    return await open_site()
