"""How the page behaves when its socket closes, messages are lost or the server is unavailable."""

import asyncio
import contextlib
import re

import pytest
from playwright.async_api import expect

from tests.support.playing import move, play_out
from tests.support.processes import serve
from tests.web.browser_user import BrowserUser
from tests.web.socket_proxy import SocketProxy, dropping, of_type

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture
def proxied(open_browser, against_person):
    async def sit(**fields):
        ada = await open_browser(fresh=True)
        proxy = await SocketProxy.attach(ada)
        await ada.page.clock.install()
        return ada, proxy, *await against_person(ada, **fields)

    return sit


async def advance_clock_until(user, condition):
    """Advance the page's fake clock until the condition holds."""
    async with asyncio.timeout(30):
        while not condition():
            await user.page.clock.run_for(250)


async def assert_one_move_then_play_goes_on(ada, ben, table):
    await move(ben, table)
    await expect(ada(".my-turn")).to_be_visible()
    assert table.seq == 3
    assert len(await ada.hand()) == 3
    said = [event for event in table.events if event["effect"] == "say"]
    await expect(ada(".log li")).to_have_count(len(said))


@pytest.mark.parametrize("lost", ["move", "answer"])
async def test_the_page_converges_when_the_socket_closes_as_a_move_is_sent(proxied, lost):
    ada, proxy, ben, table = await proxied()
    if lost == "move":
        proxy.outgoing = dropping(of_type("act"))
    proxy.incoming = dropping(of_type("update"))
    await ada.step()
    await (proxy.until(lambda: proxy.requests("act")) if lost == "move" else ben.next_prompt(table))
    assert len(await ada.hand()) == 3, "a tap answers before the site does"

    await proxy.disconnect()
    proxy.outgoing = proxy.incoming = lambda message: message

    await assert_one_move_then_play_goes_on(ada, ben, table)
    first, again = proxy.requests("act")
    assert first == again


async def test_an_unanswered_move_is_sent_again_on_the_same_socket(proxied):
    ada, proxy, ben, table = await proxied()
    proxy.outgoing = dropping(lambda it: it["type"] == "act" and len(proxy.requests("act")) == 1)
    await ada.step()
    await advance_clock_until(ada, lambda: len(proxy.requests("act")) > 1)
    await assert_one_move_then_play_goes_on(ada, ben, table)
    assert len({request["id"] for request in proxy.requests("act")}) == len(proxy.sockets) == 1


async def test_a_gateway_that_stays_unavailable_is_left_for_another(proxied):
    ada, proxy, ben, table = await proxied()
    proxy.outgoing = lambda request: (
        request if len(proxy.sockets) > 1 else proxy.refuse(request, "unavailable", "unavailable")
    )
    await ada.step()
    await advance_clock_until(ada, lambda: len(proxy.requests("act")) > 1)
    await expect(ada("#connection-status")).to_contain_text("briefly unavailable")
    await advance_clock_until(ada, lambda: len(proxy.sockets) > 1)
    await assert_one_move_then_play_goes_on(ada, ben, table)
    await expect(ada("#connection-status")).to_be_empty()
    assert len({request["id"] for request in proxy.requests("act")}) == 1


async def test_a_gateway_that_is_not_ready_is_shown_to_be_so_until_it_is(proxied):
    ada, proxy, _, _ = await proxied()
    proxy.incoming = lambda message: {**message, "ready": False} if "ready" in message else message
    pings = len(proxy.requests("ping"))
    await advance_clock_until(ada, lambda: len(proxy.requests("ping")) > pings)
    await expect(ada("#connection-status")).to_contain_text("briefly unavailable")
    proxy.incoming = lambda message: message
    await advance_clock_until(ada, lambda: len(proxy.requests("ping")) > pings + 1)
    await expect(ada("#connection-status")).to_be_empty()
    assert len(proxy.sockets) == 1


async def test_a_refused_move_goes_back_with_a_reason_that_hides_no_card(proxied):
    ada, proxy, _, _ = await proxied()
    await ada.resize("small")
    hand = await ada.hand()
    proxy.outgoing = lambda request: (
        proxy.refuse(request, "rules_error", "rules_fault") if request["type"] == "act" else request
    )
    await ada.step()
    await expect(ada("#toast")).to_contain_text("This game has a fault")
    toast, pile = await ada("#toast p").bounding_box(), await ada("[data-pile=pile]").bounding_box()
    assert toast["y"] + toast["height"] < pile["y"]
    await expect(ada(".hand .playable")).to_have_count(4)
    assert await ada.hand() == hand


async def test_lost_events_are_fetched(proxied):
    ada, proxy, ben, table = await proxied()
    proxy.incoming = dropping(lambda message: message.get("seq") == 2)
    await ada.step()
    await assert_one_move_then_play_goes_on(ada, ben, table)
    assert [request["after"] for request in proxy.requests("watch")] == [0, 1]


async def test_a_view_older_than_the_last_is_taken_as_given(proxied):
    ada, proxy, ben, table = await proxied()
    updates = []
    proxy.incoming = lambda message: updates.append(message) or message
    await ada.page.reload()
    await ada.step()
    await assert_one_move_then_play_goes_on(ada, ben, table)
    opening = next(filter(of_type("update"), updates))
    proxy.send_to_page(**{**opening, "after": 1, "events": []})
    await expect(ada(".hand .card")).to_have_count(4)
    await expect(ada(".log li")).to_have_count(1)


async def test_a_silent_socket_is_replaced_when_the_page_wakes(proxied):
    ada, proxy, ben, table = await proxied()
    proxy.incoming = dropping(lambda _: len(proxy.sockets) == 1)
    await ada.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await advance_clock_until(ada, lambda: len(proxy.sockets) == 2)
    await ada.step()
    await assert_one_move_then_play_goes_on(ada, ben, table)


async def test_a_stopping_gateway_or_waking_up_skips_the_back_off(open_browser, against_person):
    ada = await open_browser(fresh=True)
    proxy = await SocketProxy.attach(ada)
    await ada.page.clock.install()
    await against_person(ada)
    # From here no timer fires unless the test lets time pass.
    await ada.page.clock.pause_at(await ada.page.evaluate("Date.now() / 1000 + 2"))

    await proxy.disconnect(1012)
    await proxy.until(lambda: len(proxy.requests("watch")) == 2)

    proxy.refusing = True
    await proxy.disconnect()
    while not await ada("#connection-status p").count():
        await ada.page.clock.run_for(500)
    await expect(ada("#connection-status")).to_contain_text("offline")
    proxy.refusing = False
    while len(proxy.requests("watch")) < 3:
        await ada.page.evaluate("dispatchEvent(new Event('online'))")
    await expect(ada("#connection-status")).to_be_empty()


async def test_a_player_whose_match_is_never_announced_still_reaches_the_table(
    open_browser, connect
):
    ada = await open_browser(fresh=True)
    proxy = await SocketProxy.attach(ada)
    await ada.page.clock.install()
    await ada.open_lobby("Ada")
    await ada.button("Rated game").click()
    await expect(ada(".queue-status")).to_be_visible()
    proxy.incoming = dropping(of_type("matched", "standing"))
    table = await (await connect("Ben")).find_match("pisti", 2)
    await ada.page.clock.run_for(4000)
    await expect(ada(".play-area")).to_be_visible()
    assert ada.table == table.id


async def test_two_tabs_can_both_play_and_the_older_may_close(site, open_browser, against_person):
    older = await open_browser(fresh=True)
    ben, table = await against_person(older)
    newer = BrowserUser(await older.page.context.new_page(), site.port)
    await newer.page.goto(older.page.url)
    await newer.what_next()
    await older.step()
    await assert_one_move_then_play_goes_on(newer, ben, table)
    await older.page.close()
    await newer.step()
    await ben.next_prompt(table)
    assert table.room["seats"][0]["connected"]


async def test_the_countdown_follows_the_sites_clock_and_absence_shows(
    open_browser, against_person
):
    ada = await open_browser(fresh=True)
    await ada.page.clock.install(time=0)
    ben, _ = await against_person(ada, clock="fast")
    await expect(ada("[data-seat='0'] .clock")).to_have_text(re.compile(r"^0:[45]\d$"))
    await ben.close()
    await expect(ada("[data-seat='1']")).to_contain_text("Offline")


PLACES_OVER_THREE_MOVES = """async (button) => {
  const letters = () => document.querySelector(".board-box").textContent.replace(/\\s/g, "").length;
  const frame = () => new Promise(requestAnimationFrame);
  await frame().then(frame);
  const [first, places] = [letters(), new Set()];
  for (; letters() < first + 3; await frame())
    places.add(JSON.stringify(button.getBoundingClientRect()));
  return [...places];
}"""


@pytest.fixture(scope="module")
def short_clock_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hasty")
    with serve(folder, PARLOUR_TURN_SECONDS=0.7, PARLOUR_BOT_DELAY=0.3) as site:
        yield site


@pytest.fixture
def idle_player(short_clock_site, open_browser, connect):
    """Seat a browser user who never moves against Ben, who always does."""

    @contextlib.asynccontextmanager
    async def sit(bots):
        ada = await open_browser(port=short_clock_site.port)
        host, ben = (
            await connect("Ada", short_clock_site.url),
            await connect("Ben", short_clock_site.url),
        )
        large = {"rows": 10, "cols": 10}
        made = await host.create("words", 2 + bots, bots=bots, clock="fast", options=large)
        await ada.sit_as(host, made.id, ".waiting-room")
        playing = asyncio.create_task(play_out(ben, await ben.join(made.id)))
        yield ada
        playing.cancel()

    return sit


async def test_an_idle_player_takes_their_seat_back_from_a_bot_or_alone_forfeits(idle_player):
    async with idle_player(bots=0) as forfeiter, idle_player(bots=1) as ada:
        await expect(ada("#toast")).to_contain_text("Your time ran out")
        await expect(ada("[data-seat='0']")).to_contain_text("Bot playing")
        await expect(ada.button("I’m back")).to_be_visible()
        places = await ada.button("I’m back").evaluate(PLACES_OVER_THREE_MOVES)
        assert len(places) == 1, places
        await ada.button("I’m back").click()
        await expect(ada.button("I’m back")).to_be_hidden()

        await expect(forfeiter("dialog")).to_contain_text("Ada ran out of time")
        await forfeiter("dialog").get_by_role("link", name="Lobby").click()
        await expect(forfeiter.button("Play now")).to_be_visible()


async def test_cancelling_while_a_matched_table_is_being_made_leads_to_it(open_browser, connect):
    ada = await open_browser(fresh=True)
    proxy = await SocketProxy.attach(ada)
    proxy.outgoing = dropping(of_type("unqueue"))
    await ada.open_lobby("Ada", "blotto")
    await ada.button("Rated game").click()
    await ada.button("Cancel").click()
    await proxy.until(lambda: proxy.requests("unqueue"))
    # The error names no table, because the table has not been created yet.
    proxy.refuse(proxy.requests("unqueue")[0], "already_matched", "already_matched")
    await (await connect("Ben")).request("queue", game="blotto", seats=2)
    await expect(ada(".play-area")).to_be_visible()
