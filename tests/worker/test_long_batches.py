"""A batch that outlasted its lease would be read again, and outlast the next one too."""

from parlour.shared import keys
from parlour.worker import partition
from tests.support.playing import move, seat_two
from tests.testing.duel import duel


async def test_replays_are_turned_away_first_when_a_batch_runs_long(site, monkeypatch):
    (mover, table), _ = await seat_two(*await site.clients(2))
    fan = await site.socket()
    monkeypatch.setattr(partition, "_REPLAYS_UNTIL_SECONDS", -1)
    assert (await fan.ask("watch", table=table.id, after=0))["code"] == "unavailable"
    await move(mover, table)
    assert (await fan.ask("watch", table=table.id))["seq"] == table.seq

    monkeypatch.setattr(partition, "_REQUESTS_UNTIL_SECONDS", -1)
    assert (await fan.ask("unwatch", table=table.id))["code"] == "unavailable"


async def test_a_move_that_outlasts_the_lease_is_refused_and_not_tried_again(
    open_site, logged_errors, monkeypatch
):
    calls = []

    def outlast_the_lease(table, seat, card):
        calls.append(card)
        lease = keys.in_partition(keys.partition_names(1)[-1], "lease")
        site.redis.client.pexpire(lease, 20)
        while site.redis.client.exists(lease):
            pass

    monkeypatch.setattr(partition, "_SLOW_SECONDS", 0.015)
    site = await open_site(games=[duel(outlast_the_lease)], partitions=1)
    socket = await site.socket()
    table = (await socket.ask("create", game="duel", seats=2, bots=1))["table"]
    prompt = (await socket.ask("watch", table=table))["view"]["prompt"]
    card = prompt["actions"][0]["options"][:1]
    answer = await socket.ask("act", table=table, prompt=prompt["id"], action="lay", value=card)
    assert (answer["reason"], calls) == ("rules_fault", card)
    assert "outlasted the lease" in logged_errors.pop()
