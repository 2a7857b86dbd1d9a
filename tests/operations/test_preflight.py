import re

import pytest

from parlour.operations.preflight import durability_warnings
from parlour.shared.storage import keys
from parlour.shared.storage.urls import store_at
from tests.deployment.sites import DURABLE, Site, refusal
from tests.support.processes import RedisServer


@pytest.mark.parametrize(
    ("settings", "warnings"),
    [
        (DURABLE, []),
        ((*DURABLE, "--maxmemory-policy", "allkeys-lru"), []),
        ((*DURABLE, "--maxmemory", "1gb", "--maxmemory-policy", "volatile-lru"), ["noeviction"]),
        ((), ["Set appendonly yes"]),
        (("--appendonly", "yes"), ["appendfsync everysec"]),
        (("--appendonly", "yes", "--rename-command", "CONFIG", ""), []),
    ],
)
async def test_settings_that_could_lose_games_are_found(tmp_path, settings, warnings):
    with RedisServer(tmp_path, *settings) as redis:
        async with store_at(redis.url) as store:
            for line, warning in zip(await durability_warnings(store), warnings, strict=True):
                assert warning in line


def test_start_up_warns_of_a_risk_and_refuses_a_damaged_or_newer_store(tmp_path):
    with RedisServer(tmp_path) as redis:
        with Site(tmp_path, redis.url).start(gateways=0) as site:
            assert re.search("WARNING Redis at .* Set appendonly yes", site.workers[0].output)
        redis.client.hset(keys.SITE, "partitions", "many")
        assert "`partitions` of" in refusal("status", "--redis-url", redis.url)
        redis.client.hset(keys.SITE, "format", 99)
        assert "has format 99" in refusal("status", "--redis-url", redis.url)
