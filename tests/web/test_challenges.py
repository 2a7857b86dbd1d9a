"""Challenges, and the profiles, leaderboards and replays of finished tables."""

import re

import pytest
from playwright.async_api import expect

from parlour.client import Client
from tests.support.playing import finish, home, seat_two
from tests.support.processes import serve
from tests.web.sample_site import PASSWORD, member, play_blotto
from tests.web.socket_proxy import SocketProxy, dropping, of_type

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def allocate(user, allocation):
    await expect(user(".split")).to_be_visible()
    for field, troops in zip(await user(".split [type=number]").all(), allocation, strict=True):
        await field.fill(str(troops))
    await user(".prompt .primary").click()


async def test_a_challenge_is_answered_after_a_restart_and_the_records_are_right(
    open_browser, tmp_path
):
    with serve(tmp_path) as site:
        for name in ("Ada", "Ben"):
            async with Client(site.url, name=name) as client:
                await client.request("register", username=name, password=PASSWORD)
        ada = await open_browser(port=site.port)
        await ada.page.goto(f"{ada.url}account")
        await ada.sign_in("Ada", PASSWORD)
        await ada.open_game("blotto")
        await ada.button("Challenge").click()
        await ada.page.get_by_label("Find a player by name").fill("b")
        await ada.button("Ben").click()
        await allocate(ada, [25, 25, 25, 25, 0])
        await expect(ada(".whole-notes")).to_contain_text("25")
        await ada.button("Lobby").click()
        await expect(ada(".their-move")).to_contain_text("Not accepted yet")
        await ada.page.goto("about:blank")

    with serve(tmp_path, site.port):
        ben = await open_browser("phone", port=site.port)
        await ada.page.goto(ada.url)
        await ben.page.goto(f"{ben.url}account")
        await ben.sign_in("Ben", PASSWORD)
        await expect(ben.page).to_have_title("(1) Parlour")
        await ben(".my-move").get_by_text("Challenges you").click()
        await expect(ben(".notice")).to_contain_text(
            "Ada challenges you. Move to accept. It is rated."
        )
        await allocate(ben, [20] * 5)
        await expect(ben("dialog h2")).to_have_text("Ada wins")
        await expect(ben(".awards")).to_contain_text("Ada earns an award")

        await expect(ada(".new-results")).to_contain_text(re.compile("4–1.*Rated"))
        await expect(ada.page).to_have_title("(1) Parlour")
        await ada.button("Dismiss").click()
        await expect(ada.page).to_have_title("Parlour")

        ratings = []
        for user, name, tally, awards in ((ada, "Ada", "1100", 1), (ben, "Ben", "1001", 0)):
            await user.go("top/blotto")
            await user(".board").get_by_role("link", name=name).click()
            await expect(user("[data-game=blotto] tbody td")).to_have_text(list(tally))
            await expect(user(".history .tag")).to_have_text(["Won" if awards else "Lost"])
            await expect(user(".medal")).to_have_count(awards)
            ratings.append((await user(".rating strong").text_content()).removesuffix("?"))
            await expect(user(".chart")).to_have_accessible_name(re.compile(ratings[-1]))
        assert int(ratings[0]) > int(ratings[1])
        await ada.link("Leaderboards").click()
        await expect(ada(".board bdi")).to_have_text(["Ada", "Ben"])
        await expect(ada("td.of-rating")).to_have_text([f"{it}?" for it in ratings])
        for user in (ada, ben):
            await user.page.context.close()


async def test_a_past_opponent_is_challenged_and_cards_are_dealt_once_they_accept(
    open_browser, connect
):
    ada, ben = await open_browser(), await open_browser()
    one, other = await connect("Ada"), await member(connect, "Benedict")
    await play_blotto(one, other)
    await ben.open_lobby_as(other)
    await ada.open_lobby_as(one)

    await ada.open_game("gin")
    await ada.button("Challenge").click()
    await ada.button("Benedict").click()
    await expect(ada(".waiting-room")).to_contain_text("Waiting for Benedict to accept")
    await ben.button("Accept").click()
    await expect(ada(".hand .card")).to_have_count(10)
    await expect(ada(".clock:not(:empty)")).to_have_text("3 days")

    await ada.go(f"p/{one.player['id']}")
    await ada.button("Challenge Benedict").click()
    await expect(ben(".hand .card")).to_have_count(10)
    await ben.button("Lobby").click()
    await ben.button("Decline").click()
    await expect(ada("h1")).to_have_text("Benedict declined.")


async def test_an_open_challenge_is_withdrawn_and_one_by_link_is_taken_up(open_browser):
    ada, ben = await open_browser(), await open_browser("phone")
    await ada.open_lobby("Daredevil", "blotto")
    await ada.button("Challenge").click()
    await ada("dialog").get_by_text("Open to anyone").click()
    await expect(ada(".notice")).to_contain_text("Nobody has accepted")
    await ben.open_lobby("Ben", "blotto")
    await expect(ben(".open-tables")).to_contain_text("Daredevil")
    await ada.button("Withdraw").click()
    await expect(ada(".games")).to_be_visible()
    await expect(ada(".inbox")).to_be_empty()

    await ada.open_game("blotto")
    await ada.button("Challenge").click()
    await ada("dialog").get_by_text("Send a link").click()
    await ada.step()
    await ada.button("Invite").click()
    await ben.go((await ada.page.get_by_label("Link to share").input_value()).removeprefix(ada.url))
    await expect(ben(".waiting-room")).to_contain_text("Daredevil challenges")
    await ben(".name-field input").fill("Ben")
    await ben.button("Join").click()
    await ben.play_out()
    await expect(ada("dialog.result h2")).to_have_text("A draw")
    await ada.page.reload()
    await expect(ada(".play-area")).to_contain_text("You")
    await expect(ada(".play-area")).not_to_contain_text("Away")


async def test_a_replay_shows_any_moment_from_a_seat_or_with_all_cards_up(open_browser, connect):
    pairs = await seat_two(await connect("Ada"), await connect("Ben"))
    table = next(table for _, table in pairs if table.view["seat"] == 1)
    dealt = sorted(table.view["zones"]["hand:1"]["cards"])
    await finish(*pairs)

    cem = await open_browser()
    await cem.page.goto(f"{cem.url}t/{table.id}")
    await cem.link("Replay").click()
    await expect(cem("[data-zone='hand:1'] [data-card]")).to_have_count(4)
    await cem.page.get_by_label("Whose view").select_option("Ben")
    await expect(cem("[data-zone='hand:0'] .back")).to_have_count(4)
    assert sorted(await cem.hand()) == dealt

    await cem.button("Next move").click()
    await cem.page.keyboard.press("ArrowRight")
    await cem.button("Share this moment").click()
    await cem.page.goto(await cem.page.get_by_label("Link to share").input_value())
    await expect(cem(".counter")).to_have_text("2 / 48")
    assert len(set(await cem.hand()) & set(dealt)) == 3
    await cem.button("Play the moves").click()
    await expect(cem(".counter")).not_to_have_text("2 / 48")
    await cem.button("To the end").click()
    await expect(cem(".prompt-text")).to_have_text(re.compile("wins|draw"))
    await expect(cem(".seed-details")).to_contain_text(table.room["seed"])


async def test_withdraw_on_a_stale_page_says_that_the_game_has_begun(open_browser, connect):
    user, ada, ben = await open_browser(fresh=True), await connect("Ada"), await connect("Ben")
    proxy = await SocketProxy.attach(user)
    table = await ada.challenge("gin", ben.player["id"])
    await user.open_lobby_as(ada)
    await expect(user(".their-move")).to_contain_text(re.compile("Ben guest.*Casual.*Not accepted"))
    await proxy.until(lambda: proxy.requests("lobby"))
    proxy.incoming = dropping(of_type("standing"))
    await ben.join(table.id)
    await home(ada, lambda standing: not standing["tables"][0]["invited"])
    await user.button("Withdraw").click()
    await expect(user("#toast")).to_contain_text("already begun")
    await expect(user.button("Withdraw")).to_have_count(0)
    assert (await ben.watch(table.id)).view["status"] == "playing"


async def test_the_inbox_tells_challenges_apart_and_says_who_declined(open_browser, connect):
    user, ada, ben = await open_browser(), await connect("Ada"), await member(connect, "Naysayer")
    for public in (True, False):
        await ada.request("challenge", game="gin", public=public)
    await user.open_lobby_as(ada)
    for audience in ("Open to anyone", "By link only"):
        await user(".entry").filter(has_text=audience).get_by_label("Withdraw").click()
    await expect(user(".inbox")).to_be_empty()

    for _ in range(2):
        asked = await ada.request("challenge", game="gin", opponent=ben.player["id"])
        await ben.request("leave", table=asked["table"])
        await expect(user(".notices")).to_contain_text("Naysayer declined.")
        await user.button("Dismiss").click()
    await user.open_game("gin")
    await user.button("Challenge").click()
    await user.page.get_by_label("Find a player by name").fill("nays")
    await user.button("Naysayer").click()
    await expect(user("#toast")).to_contain_text(re.compile(r"declined.*in (1 minute|\d+ seconds)"))


async def test_a_deleted_player_is_not_offered_as_an_opponent(open_browser, connect):
    user, ada = await open_browser(), await connect("Ada")
    gone, stays = await member(connect, "Fleeting"), await connect("Ben")
    table = await play_blotto(ada, gone)
    await play_blotto(ada, stays)
    await home(gone)
    await user.open_lobby_as(ada)
    await user.go(f"t/{table}")
    await expect(user("dialog.result")).to_contain_text("Fleeting")
    await gone.request("delete_account", password=PASSWORD)
    await expect(user("dialog.result")).to_contain_text("Deleted player")
    await user.open_lobby_as(ada)
    await user.open_game("gin")
    await user.button("Challenge").click()
    await expect(user(".search-results bdi")).to_have_text(["Ben"])
    await user.go(f"t/{table}")
    await expect(user("dialog.result")).to_contain_text("Deleted player")
    await expect(user("dialog.result")).not_to_contain_text(re.compile("Rematch|Challenge"))
