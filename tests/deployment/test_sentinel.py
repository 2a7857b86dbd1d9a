import pytest

from parlour.shared.storage.store import StoreError
from parlour.shared.storage.urls import store_at
from tests.deployment.recorded_games import AFTER_A_ROLLBACK, RecordedGames
from tests.deployment.replicated import SentinelGroup
from tests.deployment.sites import Site

pytestmark = pytest.mark.usefixtures("long_store_timeouts")


@pytest.fixture(scope="module")
def group(tmp_path_factory):
    with SentinelGroup(tmp_path_factory.mktemp("sentinel")) as group:
        yield group


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("p%40ss", "guess", "password"),
        ("=sentinel-pass", "=guess", "password"),
        ("/games/", "/other/", "No such master"),
        ("ssl_ca_certs=", "ssl_ca_path=", "certificate verify failed"),
    ],
)
async def test_a_wrong_password_name_or_authority_is_named(group, right, wrong, complaint):
    async with store_at(group.url.replace(right, wrong)) as store:
        with pytest.raises(StoreError, match=complaint):
            await store.call("PING")


async def test_games_go_on_when_the_primary_and_then_a_sentinel_die(group, tmp_path):
    with Site(tmp_path, group.url).start(workers=2) as site:
        async with RecordedGames(site.url, 10) as games:
            await games.play_to(5)
            group.wait_until_ready_to_fail_over()
            await games.play_to(25, meanwhile=group.primary.kill)
            await games.play_to(meanwhile=group.sentinels[0].kill)

    assert group.replica.client.info()["role"] == "master"
    assert list(group.replica.client.info("keyspace")) == ["db1"]
    assert games.errors() <= AFTER_A_ROLLBACK
    await games.check_against_store(group.url)
