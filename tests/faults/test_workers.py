"""Workers that die, stall and come and go, as real processes."""

import asyncio
import signal

from parlour.shared.model.partitions import partition_of
from parlour.shared.storage import keys
from tests.support.playing import any_move, finish, home, move, seat_two
from tests.support.process_site import ProcessSite
from tests.support.site import eventually


async def test_workers_share_the_partitions_evenly_as_they_come_and_go(tmp_path):
    async with ProcessSite(tmp_path) as fleet:
        pairs = await seat_two(*await fleet.clients(2))
        fleet.add_worker()
        fleet.add_worker()
        await fleet.settled()
        assert len(set(fleet.holders().values())) == 3
        await move(*pairs[0])

        leaving = fleet.holder_of(pairs[0][1].id)
        assert await asyncio.to_thread(leaving.stop) == 0
        # It handed its leases back, so nobody has to wait for them to expire.
        assert not any(f"Worker {each} " in leaving.output for each in fleet.holders().values())
        await fleet.settled()
        assert await finish(*pairs)


async def partitions_of_new_tables(fleet):
    hosts = await fleet.clients(12)
    return {partition_of((await host.create("pisti", 2)).id) for host in hosts}


async def test_a_lone_worker_opens_tables_in_one_partition_until_another_joins(tmp_path):
    async with ProcessSite(tmp_path) as fleet:
        assert await partitions_of_new_tables(fleet) == {"t0"}
        fleet.add_worker()
        await fleet.settled()
        assert len(await partitions_of_new_tables(fleet)) > 1


async def test_a_lone_worker_opens_no_table_in_a_damaged_partition(tmp_path):
    async with ProcessSite(tmp_path) as fleet:
        assert await asyncio.to_thread(fleet.workers[0].stop) == 0
        fleet.redis.client.set(keys.in_partition("t0", "commands"), "not a stream")
        fleet.add_worker()
        assert await partitions_of_new_tables(fleet) == {"t1"}


async def test_a_move_that_was_shown_is_there_after_its_worker_is_killed(tmp_path):
    async with ProcessSite(tmp_path, workers=2) as fleet:
        pairs = await seat_two(*await fleet.clients(2))
        shown = await move(*pairs[0])
        fleet.holder_of(shown["table"]).kill()
        socket = await fleet.socket(token=pairs[0][0].token)
        resumed = await socket.ask("watch", table=shown["table"])
        assert (resumed["seq"], resumed["view"]) == (shown["seq"], shown["view"])
        assert await finish(*pairs)


async def test_a_seat_that_changed_hands_and_a_request_for_one_outlive_their_worker(tmp_path):
    async with ProcessSite(tmp_path) as fleet:
        ada, bo, cy = await fleet.clients(3)
        table = await ada.play_now("pisti", seats=3)
        taken = await bo.play_now("pisti")
        fleet.workers[0].kill()
        asking = asyncio.create_task(cy.play_now("blotto"))
        fleet.add_worker()
        await finish((cy, await asking))
        assert len(fleet.table_ids()) == 2
        await finish((ada, table), (bo, taken))
        assert [it["player"] for it in table.room["handovers"]] == [ada.player, bo.player]


async def test_only_the_absent_player_loses_a_play_now_seat_across_a_workers_death(tmp_path):
    async with ProcessSite(tmp_path, workers=2, grace_seconds=8) as fleet:
        ada, bo = await fleet.clients(2)
        table = await ada.play_now("pisti", seats=3)
        await bo.unwatch(await bo.play_now("pisti"))
        fleet.holder_of(table.id).kill()
        await ada.until(lambda: len(table.room["handovers"]) == 3)
        assert (await finish((ada, table)))["reason"] == "played"
        changes = [(it["player"], it["joined"]) for it in table.room["handovers"]]
        assert changes == [(ada.player, True), (bo.player, True), (bo.player, False)]
        await home(bo)
        assert (await fleet.profile(bo))["bot_stats"] == {}


async def test_a_worker_suspended_past_its_lease_writes_and_shows_nothing_stale(tmp_path):
    async with ProcessSite(tmp_path, workers=2) as fleet:
        seen = []
        pairs = await seat_two(await fleet.client(on_message=seen.append), await fleet.client())
        table = pairs[0][1].id
        sleeper = fleet.holder_of(table)
        sleeper.send(signal.SIGSTOP)
        for pair in pairs * 2:
            await move(*pair)
        sleeper.send(signal.SIGCONT)
        await asyncio.to_thread(sleeper.expect, "Letting go|cannot use Redis")
        await fleet.settled()
        await finish(*pairs)
        shown = [message["seq"] for message in seen if message["type"] == "update"]
        assert shown == sorted(shown)
        assert [entry["seq"] for entry in fleet.log(table)] == list(range(1, 50))


async def test_a_commit_whose_reply_is_lost_is_not_applied_twice(tmp_path):
    async with ProcessSite(tmp_path) as fleet:
        pairs = await seat_two(*await fleet.clients(2))
        await move(*pairs[0])
        fleet.workers[0].proxy.drops_replies = True
        moving = asyncio.create_task(move(*pairs[1]))
        await asyncio.to_thread(fleet.workers[0].expect, "cannot use Redis")
        fleet.workers[0].proxy.restore()
        assert (await moving)["seq"] == 3
        await finish(*pairs)
        assert [entry["seq"] for entry in fleet.log(pairs[0][1].id)] == list(range(1, 50))


async def test_a_timeout_fires_once_though_every_worker_restarts_and_nobody_sends(tmp_path):
    async with ProcessSite(tmp_path, workers=2, turn_seconds=3) as fleet:
        client = await fleet.client()
        table = await client.create("blotto", 2, bots=1, level="random", clock="fast")
        await client.until(lambda: table.view["waiting"] == [0])
        await client.unwatch(table)
        for worker in fleet.workers:
            worker.kill()
        for worker in fleet.workers:
            await fleet.restart(worker)
        await eventually(lambda: fleet.log(table.id)[-1].get("seat") == 0)
        assert [entry.get("seat") for entry in fleet.log(table.id)] == [None, 1, 0]
        assert fleet.record(table.id)["seats"][0]["timeouts"] == 1


async def test_a_bot_whose_worker_dies_while_it_thinks_still_moves(tmp_path):
    async with ProcessSite(tmp_path, workers=2, bot_delay=1) as fleet:
        client = await fleet.client()
        table = await client.create("blotto", 2, bots=1, level="strong")
        await client.act(table, *any_move(table))
        await client.unwatch(table)
        fleet.holder_of(table.id).kill()
        await eventually(lambda: fleet.redis.client.exists(keys.table(table.id) + ":replay"))
        assert len(fleet.log(table.id)) == 3


async def test_nobody_loses_time_when_the_whole_host_sleeps(tmp_path):
    async with ProcessSite(tmp_path, turn_seconds=3, grace_seconds=3) as fleet:
        pairs = await seat_two(*await fleet.clients(2), clock="fast")
        everything = [*fleet.workers, *fleet.gateways]
        for process in everything:
            process.send(signal.SIGSTOP)
        await fleet.redis_time_passes(4)
        for process in everything:
            process.send(signal.SIGCONT)
        assert (await move(*pairs[0]))["seq"] == 2
        assert (await finish(*pairs))["reason"] == "played"
