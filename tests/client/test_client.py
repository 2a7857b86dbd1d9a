import asyncio
import sys
from random import Random
from subprocess import PIPE

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from parlour import random_bot
from parlour.client import (
    AddressError,
    Client,
    RemoteTable,
    RequestError,
    read_json,
    shapes,
    site_url,
    socket_url,
    table_in,
)
from parlour.shared.protocol import wire
from parlour.worker.games import BUILT_IN
from tests.support.playing import finish, move, play_out, seat_two
from tests.support.processes import ROOT, environment, free_port
from tests.support.proxy import TcpProxy


@pytest.fixture
def proxy(site):
    with TcpProxy(int(site.url.rpartition(":")[2])) as proxy:
        proxy.url = f"http://127.0.0.1:{proxy.port}"
        yield proxy


@pytest.fixture
async def other_server():
    """A web server that is no Parlour site."""
    async with TestServer(web.Application(), host="127.0.0.1") as server:
        yield f"http://127.0.0.1:{server.port}"


async def proxied_and_direct(site, proxy):
    """Two players at a table. The first connects through the proxy, and is to move."""
    proxied, direct = await site.client("Proxied", proxy.url), await site.client("Direct")
    pairs = await seat_two(proxied, direct)
    if pairs[0][0] is direct:
        await move(*pairs[0])
        pairs.reverse()
    await proxied.next_prompt(pairs[0][1])
    return pairs


async def events_from_scratch(site, client, table):
    again = await (await site.client(token=client.token)).watch(table.id)
    return [{**event, "seq": None} for event in again.events]


@pytest.mark.parametrize(
    ("typed", "home", "table"),
    [
        ("localhost:8000", "http://localhost:8000", None),
        (" http://[::1]:81/ ", "http://[::1]:81", None),
        ("wss://club.test/games/ws", "https://club.test/games", None),
        ("https://club.test/games/t/3-k7xq?from=qr", "https://club.test/games", "3-k7xq"),
    ],
)
def test_any_address_of_a_site_will_do(typed, home, table):
    assert (site_url(typed), table_in(typed)) == (home, table)
    assert socket_url(typed) == home.replace("http", "ws") + "/ws"


@pytest.mark.parametrize("typed", ["", "ftp://host", "host:port", "http://", "a b", "[::1", []])
def test_a_malformed_address_is_refused_at_once(typed):
    with pytest.raises(AddressError):
        Client(typed, "Ada")


async def test_a_server_that_is_not_parlour_is_named_as_such(other_server):
    with pytest.raises(AddressError, match="is not a Parlour site"):
        await Client(other_server, "Ada").__aenter__()
    with pytest.raises(AddressError, match="is not a Parlour site"):
        await read_json(other_server, "/api/games")


async def test_https_to_a_plain_server_is_not_tried_for_ever(other_server):
    with pytest.raises(AddressError, match="does not speak HTTPS"):
        await Client(other_server.replace("http", "https"), "Ada").__aenter__()
    with pytest.raises(AddressError, match="does not speak HTTPS"):
        await read_json(other_server.replace("http", "https"), "/api/games")


async def test_one_wrong_address_among_several_is_passed_over(site, other_server):
    assert (await site.client(url=[other_server, site.url])).site == site.url


async def test_patience_ends_the_wait_for_a_site_that_is_not_there():
    with pytest.raises(ConnectionError, match="does not answer"):
        await Client(f"127.0.0.1:{free_port()}", "Ada", patience=0.05).__aenter__()


async def test_a_token_that_the_site_refuses_is_not_tried_again(site):
    with pytest.raises(RequestError) as refused:
        await site.client(token="forged")
    assert refused.value.code == "unauthorized"


async def test_games_come_as_their_descriptions(site):
    assert await (await site.client()).games() == {game.id: game.description for game in BUILT_IN}


async def test_a_move_whose_answer_is_lost_is_made_once(site, proxy):
    (proxied, table), (direct, other) = await proxied_and_direct(site, proxy)
    before = table.seq
    proxy.drops_replies = True
    moving = asyncio.create_task(move(proxied, table))
    await direct.until(lambda: other.seq > before)
    proxy.restore()
    assert (await moving)["seq"] == before + 1
    await finish((proxied, table), (direct, other))


async def test_a_move_made_offline_goes_out_when_the_link_is_back(site, proxy):
    (proxied, table), (direct, other) = await proxied_and_direct(site, proxy)
    before = table.seq
    proxy.cut()
    await proxied.until(lambda: not proxied.online)
    moving = asyncio.create_task(move(proxied, table))
    proxy.restore()
    await moving
    await direct.until(lambda: other.seq == before + 1)


async def test_events_missed_while_away_arrive_in_order_and_once(site, proxy):
    (proxied, table), (direct, other) = await proxied_and_direct(site, proxy)
    await move(proxied, table)
    proxy.cut()
    await move(direct, other)
    proxy.restore()
    await finish((proxied, table), (direct, other))
    seen = [{**event, "seq": None} for event in table.events]
    assert seen == await events_from_scratch(site, proxied, table)
    assert [seq for seq, _ in table.moves_after(2)] == list(range(3, table.seq + 1))


async def test_watches_that_the_rate_limit_turns_down_are_renewed_later(open_site):
    site, heard = await open_site(rate_limit=50), []
    with TcpProxy(int(site.url.rpartition(":")[2])) as proxy:
        client = await site.client("Ada", f"127.0.0.1:{proxy.port}", on_message=heard.append)
        for _ in range(24):
            # A watch that asks for past events, as a renewal does, costs more of the limit.
            created = await client.request("create", game="pisti", seats=2)
            await client.watch(created["table"], after=None)
        proxy.cut()
        await client.until(lambda: not client.online)
        for table in client.tables.values():
            table.room = {}
        proxy.restore()
        await client.until(lambda: all(table.room for table in client.tables.values()))
    assert any(message.get("code") == "rate_limited" for message in heard)


async def test_a_new_name_survives_a_reconnection(site, proxy):
    client = await site.client("Ada", proxy.url)
    await client.request("hello", protocol=1, token=client.token, name="Grace")
    proxy.cut()
    await client.until(lambda: not client.online)
    proxy.restore()
    await client.request("ping")
    assert client.player["name"] == "Grace"


async def test_a_table_that_is_gone_after_a_reconnection_ends_the_wait(site, proxy):
    client = await site.client("Ada", proxy.url)
    table = await client.create("pisti", 2)
    proxy.cut()
    await site.stop_worker()
    site.redis.client.delete(*site.redis.client.keys(f"*{table.id}*"))
    await site.start_worker()
    proxy.restore()
    with pytest.raises(RequestError, match="not_found"):
        await client.next_prompt(table)


async def test_closing_while_offline_wakes_whoever_waits(site, proxy):
    client = await site.client("Ada", proxy.url)
    proxy.cut()
    await client.until(lambda: not client.online)
    waiting = asyncio.gather(client.request("ping"), client.games(), return_exceptions=True)
    await client.close()
    assert [type(outcome) for outcome in await waiting] == [ConnectionError] * 2


async def test_an_answer_to_a_prompt_that_has_passed_is_refused(site):
    (first, table), second = await seat_two(*await site.clients(2))
    passed = table.prompt
    await move(first, table)
    await move(*second)
    await first.next_prompt(table)
    with pytest.raises(RequestError, match="stale_prompt"):
        await first.act(table, *random_bot(table.sight(Random(0))), prompt=passed)


async def test_a_member_signs_in_to_a_closed_site_and_reads_its_routes(open_site):
    site = await open_site(admit="accounts")
    await (await site.socket(None)).ask("register", username="ada", password="a long password")
    with pytest.raises(RequestError, match="unauthorized"):
        await site.client(username="ada", password="a wrong password")
    client = await site.client(username="ada", password="a long password")
    assert client.player["account"] and await client.games()


async def test_a_revoked_token_ends_the_client(site):
    client = await site.client()
    waiting = asyncio.create_task(client.next_prompt(await client.create("pisti", 2)))
    await (await site.socket(token=client.token)).tell("sign_out")
    with pytest.raises(RequestError, match="unauthorized"):
        await waiting
    with pytest.raises(RequestError, match="unauthorized"):
        await client.request("ping")


async def test_chat_arrives_once_across_a_reconnection(site, proxy):
    (proxied, table), (direct, _) = await proxied_and_direct(site, proxy)
    await direct.request("chat", table=table.id, text="one")
    await proxied.until(lambda: table.chat)
    proxy.cut()
    await direct.request("chat", table=table.id, text="two")
    proxy.restore()
    await proxied.until(lambda: len(table.chat) > 1)
    assert [line["text"] for line in table.chat] == ["one", "two"]


def test_the_types_name_every_field_that_the_site_sends():
    for name in ("Player", "Room", "SeatInfo", "Standing", "TableInfo", "PastGame", "ChatLine"):
        assert set(getattr(shapes, name).__annotations__) == set(
            getattr(wire, name).__struct_fields__
        )


def test_moves_that_an_older_store_has_forgotten_leave_the_events():
    table = RemoteTable("t", _events_up_to=0)
    for after, seq, said in [(0, 1, ["a"]), (1, 2, ["b"]), (1, 1, []), (1, 2, ["c"])]:
        events = [{"effect": "say", "text": words} for words in said]
        table._apply_update({"after": after, "seq": seq, "events": events, "view": {}})
    assert [event["text"] for event in table.events] == ["a", "c"]


async def test_the_example_bot_plays_a_game_to_its_end(site):
    example = ROOT / "examples/bot.py"
    bot = await asyncio.create_subprocess_exec(
        sys.executable, example, site.url, "pisti", env=environment(), stdout=PIPE
    )
    rival = await site.client()
    result = await play_out(rival, await rival.find_match("pisti", 2))
    printed, _ = await bot.communicate()
    assert (bot.returncode, printed.decode().strip()) == (0, str(result))


async def test_the_example_bot_lists_the_games_when_given_an_unknown_one(site):
    example = ROOT / "examples/bot.py"
    bot = await asyncio.create_subprocess_exec(
        sys.executable, example, site.url, "whist", env=environment(), stderr=PIPE
    )
    [line] = (await bot.communicate())[1].decode().splitlines()
    assert bot.returncode == 1
    assert line.startswith("There is no game 'whist'. Choose from: ")
    assert "pisti" in line


def test_the_manual_shows_the_example_bot_which_is_under_thirty_lines():
    source = (ROOT / "examples/bot.py").read_text()
    assert source in (ROOT / "docs/authors/client.md").read_text()
    assert len(source.splitlines()) < 30
