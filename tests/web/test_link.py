"""The page against a link that drops, loses frames, or leads to a site in trouble."""

import asyncio
import contextlib
import re

import pytest
from playwright.async_api import expect

from tests.support.playing import move, play_out
from tests.support.processes import serve
from tests.web.visitor import Visitor
from tests.web.wiretap import Wiretap, losing, of_type

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture
def tapped(arrive, against_person):
    async def sit(**fields):
        ada = await arrive(fresh=True)
        tap = await Wiretap.on(ada)
        await ada.page.clock.install()
        return ada, tap, *await against_person(ada, **fields)

    return sit


async def hurry(visitor, condition):
    """Run the page's timers early, as far as it takes."""
    async with asyncio.timeout(30):
        while not condition():
            await visitor.page.clock.run_for(250)


async def assert_one_move_then_play_goes_on(ada, ben, table):
    await move(ben, table)
    await expect(ada(".my-turn")).to_be_visible()
    assert table.seq == 3
    assert len(await ada.hand()) == 3
    said = [event for event in table.events if event["effect"] == "say"]
    await expect(ada(".log li")).to_have_count(len(said))


@pytest.mark.parametrize("lost", ["move", "answer"])
async def test_the_page_converges_when_the_link_drops_as_a_move_leaves(tapped, lost):
    ada, tap, ben, table = await tapped()
    if lost == "move":
        tap.outgoing = losing(of_type("act"))
    tap.incoming = losing(of_type("update"))
    await ada.step()
    await (tap.until(lambda: tap.requests("act")) if lost == "move" else ben.next_prompt(table))
    assert len(await ada.hand()) == 3, "a tap answers before the site does"

    await tap.cut()
    tap.outgoing = tap.incoming = lambda message: message

    await assert_one_move_then_play_goes_on(ada, ben, table)
    first, again = tap.requests("act")
    assert first == again


async def test_an_unanswered_move_is_sent_again_on_the_same_socket(tapped):
    ada, tap, ben, table = await tapped()
    tap.outgoing = losing(lambda it: it["type"] == "act" and len(tap.requests("act")) == 1)
    await ada.step()
    await hurry(ada, lambda: len(tap.requests("act")) > 1)
    await assert_one_move_then_play_goes_on(ada, ben, table)
    assert len({request["id"] for request in tap.requests("act")}) == len(tap.sockets) == 1


async def test_a_gateway_that_stays_unavailable_is_left_for_another(tapped):
    ada, tap, ben, table = await tapped()
    tap.outgoing = lambda request: (
        request if len(tap.sockets) > 1 else tap.refuse(request, "unavailable", "unavailable")
    )
    await ada.step()
    await hurry(ada, lambda: len(tap.requests("act")) > 1)
    await expect(ada("#link-state")).to_contain_text("briefly unavailable")
    await hurry(ada, lambda: len(tap.sockets) > 1)
    await assert_one_move_then_play_goes_on(ada, ben, table)
    await expect(ada("#link-state")).to_be_empty()
    assert len({request["id"] for request in tap.requests("act")}) == 1


async def test_a_gateway_that_is_not_ready_is_shown_to_be_so_until_it_is(tapped):
    ada, tap, _, _ = await tapped()
    tap.incoming = lambda message: {**message, "ready": False} if "ready" in message else message
    pings = len(tap.requests("ping"))
    await hurry(ada, lambda: len(tap.requests("ping")) > pings)
    await expect(ada("#link-state")).to_contain_text("briefly unavailable")
    tap.incoming = lambda message: message
    await hurry(ada, lambda: len(tap.requests("ping")) > pings + 1)
    await expect(ada("#link-state")).to_be_empty()
    assert len(tap.sockets) == 1


async def test_a_refused_move_goes_back_with_a_reason_that_hides_no_card(tapped):
    ada, tap, _, _ = await tapped()
    await ada.resize("small")
    hand = await ada.hand()
    tap.outgoing = lambda request: (
        tap.refuse(request, "rules_error", "rules_fault") if request["type"] == "act" else request
    )
    await ada.step()
    await expect(ada("#toast")).to_contain_text("This game has a fault")
    toast, centre = await ada("#toast p").bounding_box(), await ada(".centre").bounding_box()
    assert toast["y"] + toast["height"] < centre["y"]
    await expect(ada(".hand .playable")).to_have_count(4)
    assert await ada.hand() == hand


async def test_lost_events_are_fetched(tapped):
    ada, tap, ben, table = await tapped()
    tap.incoming = losing(lambda message: message.get("seq") == 2)
    await ada.step()
    await assert_one_move_then_play_goes_on(ada, ben, table)
    assert [request["after"] for request in tap.requests("watch")] == [0, 1]


async def test_a_view_older_than_the_last_is_taken_as_given(tapped):
    ada, tap, ben, table = await tapped()
    updates = []
    tap.incoming = lambda message: updates.append(message) or message
    await ada.page.reload()
    await ada.step()
    await assert_one_move_then_play_goes_on(ada, ben, table)
    opening = next(filter(of_type("update"), updates))
    tap.tell(**{**opening, "after": 1, "events": []})
    await expect(ada(".hand .card")).to_have_count(4)
    await expect(ada(".log li")).to_have_count(1)


async def test_a_silent_link_is_replaced_when_the_page_wakes(tapped):
    ada, tap, ben, table = await tapped()
    tap.incoming = losing(lambda _: len(tap.sockets) == 1)
    await ada.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await hurry(ada, lambda: len(tap.sockets) == 2)
    await ada.step()
    await assert_one_move_then_play_goes_on(ada, ben, table)


async def test_a_stopping_gateway_or_waking_up_skips_the_back_off(arrive, against_person):
    ada = await arrive(fresh=True)
    tap = await Wiretap.on(ada)
    await ada.page.clock.install()
    await against_person(ada)
    # From here no timer fires unless the test lets time pass.
    await ada.page.clock.pause_at(await ada.page.evaluate("Date.now() / 1000 + 2"))

    await tap.cut(1012)
    await tap.until(lambda: len(tap.requests("watch")) == 2)

    tap.refusing = True
    await tap.cut()
    while not await ada("#link-state p").count():
        await ada.page.clock.run_for(500)
    await expect(ada("#link-state")).to_contain_text("offline")
    tap.refusing = False
    while len(tap.requests("watch")) < 3:
        await ada.page.evaluate("dispatchEvent(new Event('online'))")
    await expect(ada("#link-state")).to_be_empty()


async def test_a_player_whose_match_is_never_announced_still_reaches_the_table(arrive, connect):
    ada = await arrive(fresh=True)
    tap = await Wiretap.on(ada)
    await ada.page.clock.install()
    await ada.open_lobby("Ada")
    await ada.button("Play").click()
    await expect(ada(".ticket")).to_be_visible()
    tap.incoming = losing(of_type("matched", "standing"))
    table = await (await connect("Ben")).find_match("pisti", 2)
    await ada.page.clock.run_for(4000)
    await expect(ada(".felt")).to_be_visible()
    assert ada.table == table.id


async def test_two_tabs_can_both_play_and_the_older_may_close(site, arrive, against_person):
    older = await arrive(fresh=True)
    ben, table = await against_person(older)
    newer = Visitor(await older.page.context.new_page(), site.port)
    await newer.page.goto(older.page.url)
    await newer.what_next()
    await older.step()
    await assert_one_move_then_play_goes_on(newer, ben, table)
    await older.page.close()
    await newer.step()
    await ben.next_prompt(table)
    assert table.room["seats"][0]["connected"]


async def test_the_countdown_follows_the_sites_clock_and_absence_shows(arrive, against_person):
    ada = await arrive(fresh=True)
    await ada.page.clock.install(time=0)
    ben, _ = await against_person(ada, clock="fast")
    await expect(ada("[data-seat='0'] .clock")).to_have_text(re.compile(r"^0:[45]\d$"))
    await ben.close()
    await expect(ada("[data-seat='1']")).to_contain_text("Offline")


@pytest.fixture(scope="module")
def hasty_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hasty")
    with serve(folder, PARLOUR_TURN_SECONDS=0.7, PARLOUR_BOT_DELAY=0.3) as site:
        yield site


@pytest.fixture
def idling(hasty_site, arrive, connect):
    """Seats a visitor who never moves against Ben, who always does."""

    @contextlib.asynccontextmanager
    async def sit(bots):
        ada = await arrive(port=hasty_site.port)
        host, ben = await connect("Ada", hasty_site.url), await connect("Ben", hasty_site.url)
        large = {"rows": 10, "cols": 10}
        made = await host.create("words", 2 + bots, bots=bots, clock="fast", options=large)
        await ada.sit_as(host, made.id, ".waiting-room")
        playing = asyncio.create_task(play_out(ben, await ben.join(made.id)))
        yield ada
        playing.cancel()

    return sit


async def test_an_idle_player_takes_their_seat_back_from_a_bot_or_alone_forfeits(idling):
    async with idling(bots=0) as forfeiter, idling(bots=1) as ada:
        await expect(ada("#toast")).to_contain_text("Your time ran out")
        await expect(ada("[data-seat='0']")).to_contain_text("Bot playing")
        await ada.button("I’m back").click()
        await expect(ada.button("I’m back")).to_be_hidden()

        await expect(forfeiter("dialog")).to_contain_text("forfeited")
        await forfeiter("dialog").get_by_role("link", name="Lobby").click()
        await expect(forfeiter.button("Play")).to_be_visible()


async def test_cancelling_while_a_matched_table_is_being_made_leads_to_it(arrive, connect):
    ada = await arrive(fresh=True)
    tap = await Wiretap.on(ada)
    tap.outgoing = losing(of_type("unqueue"))
    await ada.open_lobby("Ada", "blotto")
    await ada(".setup .primary").click()
    await ada.button("Cancel").click()
    await tap.until(lambda: tap.requests("unqueue"))
    # Until the table exists, the refusal names none.
    tap.refuse(tap.requests("unqueue")[0], "already_matched", "already_matched")
    await (await connect("Ben")).request("queue", game="blotto", seats=2)
    await expect(ada(".felt")).to_be_visible()
