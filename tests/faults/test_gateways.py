"""Gateways that stop, die and lose their link to Redis, as real processes."""

import asyncio
import signal

from tests.support.playing import any_move, finish, move, seat_two
from tests.support.process_site import ProcessSite
from tests.support.proxy import TcpProxy
from tests.support.site import eventually


async def test_requests_sent_again_through_another_gateway_take_effect_once(tmp_path):
    async with ProcessSite(tmp_path, gateways=2) as fleet:
        here = await fleet.socket()
        there = await fleet.socket(token=here.token, url=fleet.urls[1])
        create = {"id": "create", "game": "pisti", "seats": 2}
        answers = await asyncio.gather(here.ask("create", **create), there.ask("create", **create))
        assert answers[0] == answers[1] and fleet.table_ids() == {answers[0]["table"]}

        (mover, table), _ = await seat_two(*await fleet.clients(2))
        action, value = any_move(table)
        act = {"id": "act", "table": table.id, "prompt": 1, "action": action, "value": value}
        lost = await fleet.socket(token=mover.token)
        await lost.tell("act", **act)
        await mover.until(lambda: table.seq == 2)
        again = await (await fleet.socket(token=mover.token, url=fleet.urls[1])).ask("act", **act)
        assert (again["type"], again["seq"], len(fleet.log(table.id))) == ("update", 2, 2)


async def test_with_two_tabs_on_two_gateways_both_play_and_closing_one_is_no_absence(tmp_path):
    async with ProcessSite(tmp_path, gateways=2, grace_seconds=1) as fleet:
        (older, table), other = await seat_two(*await fleet.clients(2), clock="fast")
        newer = await fleet.client(token=older.token, url=fleet.urls[1])
        tab = await newer.watch(table.id)
        for seq, (client, seen) in enumerate([(older, table), other, (newer, tab), other], 1):
            # Until it hears of the other tab's move, a tab still has the prompt that it answered.
            await client.until(lambda seen=seen, seq=seq: seen.seq == seq)
            await move(client, seen)
        await older.close()
        await fleet.redis_time_passes(4)
        assert all(seat["connected"] for seat in other[1].room["seats"])
        assert (await finish((newer, tab), other))["reason"] == "played"


async def test_a_stopping_gateway_sends_its_clients_elsewhere(tmp_path):
    async with ProcessSite(tmp_path, gateways=2) as fleet:
        pairs = await seat_two(*[await fleet.client(url=fleet.urls) for _ in range(2)])
        socket = await fleet.socket()
        assert await asyncio.to_thread(fleet.gateways[0].stop) == 0
        assert await socket.closed() == 1012
        assert await finish(*pairs)
        assert socket.token not in fleet.gateways[0].output


async def test_the_tickets_and_open_tables_of_a_dead_gateway_lapse(tmp_path):
    async with ProcessSite(tmp_path, gateways=2, grace_seconds=0.5) as fleet:
        host, spectator = await fleet.client(), await fleet.client(url=fleet.urls[1])
        table = await spectator.watch((await host.create("pisti", 2, public=True)).id)
        await host.request("queue", game="pisti", seats=2)
        fleet.gateways[0].kill()
        await spectator.until(lambda: table.view["status"] == "abandoned")
        await eventually(lambda: not fleet.queue())


async def test_clients_catch_up_without_another_move_after_their_gateway_was_cut_off(tmp_path):
    async with ProcessSite(tmp_path, gateways=2) as fleet:
        clients = [await fleet.client(url=url) for url in fleet.urls]
        (mover, table), (waiter, behind) = await seat_two(*clients)
        proxy = fleet.gateways[clients.index(waiter)].proxy
        proxy.cut()
        played = await move(mover, table)
        assert behind.seq == 1
        proxy.restore()
        await waiter.until(lambda: behind.seq == 2 and behind.events[-1].get("seq") == 2)
        assert {**played["events"][0], "seq": 2} in behind.events


async def test_a_match_that_is_lost_on_a_socket_that_stays_up_is_sent_again(tmp_path):
    async with ProcessSite(tmp_path, gateways=2) as fleet:
        waiting, comer = [await fleet.socket(url=url) for url in fleet.urls]
        await waiting.ask("queue", game="pisti", seats=2)
        fleet.gateways[0].proxy.drops_replies = True
        await comer.ask("queue", game="pisti", seats=2)
        matched = await comer.take_type("matched")
        fleet.gateways[0].proxy.restore()
        assert await waiting.take_type("matched") == matched


async def test_the_client_converges_when_its_link_drops_as_a_move_leaves(tmp_path):
    async with ProcessSite(tmp_path) as fleet:
        with TcpProxy(fleet.gateways[0].port) as proxy:
            client = await fleet.client(url=f"127.0.0.1:{proxy.port}")
            table = await client.create("blotto", 2, bots=1, level="random")
            proxy.drops_replies = True
            moving = asyncio.create_task(move(client, table))
            await eventually(lambda: 0 in [entry.get("seat") for entry in fleet.log(table.id)])
            proxy.restore()
            await moving
            await client.until(lambda: table.over)
            assert len(fleet.log(table.id)) == 3


async def test_a_player_whose_gateway_stalls_gets_their_time_back(tmp_path):
    async with ProcessSite(tmp_path, gateways=2, turn_seconds=6) as fleet:
        clients = [await fleet.client(url=url) for url in fleet.urls]
        (mover, table), _ = await seat_two(*clients, clock="fast")
        stalled = fleet.gateways[clients.index(mover)]
        stalled.send(signal.SIGSTOP)
        await fleet.redis_time_passes(7)
        assert len(fleet.log(table.id)) == 1
        stalled.send(signal.SIGCONT)
        assert (await move(mover, table))["seq"] == 2


async def test_a_gateway_that_is_cut_off_from_redis_sends_its_idle_clients_elsewhere(tmp_path):
    async with ProcessSite(tmp_path, gateways=2) as fleet:
        socket = await fleet.socket(url=fleet.urls[0])
        fleet.gateways[0].proxy.cut()
        await asyncio.wait_for(socket.connection.wait_closed(), 30)
        assert socket.connection.close_code == 1012
