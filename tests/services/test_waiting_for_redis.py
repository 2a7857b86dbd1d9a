"""Which troubles with Redis a starting process waits out, and which end it."""

import asyncio
import signal

import pytest

from parlour.gateway.service import Gateway, listen_on
from parlour.services.stores import external_store
from parlour.shared.settings import Settings, StartupError
from parlour.shared.storage import keys, startup
from parlour.shared.storage.urls import store_at
from parlour.worker.service import Worker
from tests.deployment.sites import Site, refusal
from tests.support.processes import Process, RedisServer
from tests.support.proxy import TcpProxy
from tests.support.site import eventually

WAITING = "Waiting for Redis"


async def check_redis(url):
    async with external_store(Settings(redis_url=url)):
        return True


def test_a_silent_redis_is_waited_for_and_a_signal_ends_the_wait(tmp_path):
    with RedisServer(tmp_path) as redis, Site(tmp_path, redis.url) as site:
        redis.send(signal.SIGSTOP)
        gateway, worker, stopped = site.add_gateway(), site.add_worker(), site.add_worker()
        for process in (gateway, worker, stopped):
            process.expect(f"{WAITING} at {redis.url}: no reply in time")
        assert stopped.stop() == 0
        redis.send(signal.SIGCONT)
        assert site.wait_for(gateway) and site.wait_for(worker)


def test_a_wrong_password_is_not_waited_for(tmp_path):
    with RedisServer(tmp_path, "--requirepass", "right") as redis:
        said = refusal("worker", "--redis-url", redis.url.replace("//", "//:hunter2@"))
    assert "password" in said and "hunter2" not in said


async def test_loading_is_waited_for_beyond_the_usual_limit(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(startup, "_PATIENCE_SECONDS", 0.6)
    slowly = ("--key-load-delay", 2000, "--loading-process-events-interval-bytes", 1024)
    with RedisServer(tmp_path, *slowly) as redis:
        redis.client.mset({f"key{number}": f"{number:0>100}x" for number in range(1000)})
        redis.client.save()
        redis.stop()
        Process.start(redis)
        redis.expect("Loading RDB")
        assert await check_redis(redis.url)
    assert "loading the dataset" in caplog.text


async def test_a_redis_that_goes_on_hanging_up_is_given_up(shared_redis, monkeypatch):
    monkeypatch.setattr(startup, "_PATIENCE_SECONDS", 0.1)
    with TcpProxy(shared_redis.port) as proxy, pytest.raises(StartupError, match="Cannot use"):
        proxy.cut()
        await check_redis(f"redis://127.0.0.1:{proxy.port}")


async def test_a_redis_that_restarts_after_the_first_checks_is_waited_for(tmp_path, caplog):
    with RedisServer(tmp_path) as redis, listen_on("127.0.0.1", 0) as listener:
        async with store_at(redis.url) as store:
            redis.kill()
            gateway, worker = Gateway(Settings(), store, listener), Worker(Settings(), store)
            started = asyncio.gather(gateway.start(), worker.start())
            await eventually(lambda: caplog.text.count(WAITING) == 2 or started.done())
            redis.start()
            await started
            assert redis.client.hget(keys.SITE, "secret")
            stop = asyncio.Event()
            stop.set()
            await worker.run(stop)
