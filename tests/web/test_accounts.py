"""Accounts, members-only sites, and sign-in through an embedding site."""

import asyncio
import json
import time

import jwt
import pytest
from playwright.async_api import expect

from tests.support.processes import free_port, serve
from tests.web.browser_user import HOST, BrowserUser
from tests.web.sample_site import PASSWORD, admin, member, play_blotto

pytestmark = pytest.mark.asyncio(loop_scope="session")

SECRET = "what the two sites share, and nobody else"
EMBEDDER = """<!doctype html><link rel="icon" href="data:,">
<iframe src="%s" width="900" height="700"></iframe>
<script>onmessage = ({ data, source, origin }) =>
  data.parlour === "ready" && source.postMessage({ parlour: "sign-in", jwt: %s }, origin)
</script>"""


async def register(user, name, **more):
    await user.page.get_by_role("radio", name="New account").check()
    await user.submit("Make an account", username=name, password=PASSWORD, **more)


async def test_a_guest_registers_keeps_their_history_and_signs_in_elsewhere(open_browser, connect):
    first, second = await open_browser(), await open_browser("phone")
    guest = await connect("Grace")
    await play_blotto(guest, await member(connect, "Taken"))
    await first.open_lobby_as(guest)
    await first.link("Sign in").click()
    await register(first, "TAKEN")
    await expect(first(".form-error")).to_contain_text("That name is taken")
    await register(first, "Hopper")
    await expect(first("h1")).to_have_text("Welcome back, Hopper.")

    await second.page.goto(f"{second.url}account")
    await second.submit("Sign in", username="Hopper", password="not the password")
    await expect(second(".form-error")).to_contain_text("do not match")
    await second.sign_in("hopper", PASSWORD)
    await second.link("Hopper").click()
    await expect(second(".history .entry")).to_contain_text(["Taken"])

    await second.go("account")
    await second.submit("Change password", password=PASSWORD, new_password="another password")
    await expect(second("#toast")).to_contain_text("password is changed")
    await expect(first("#toast")).to_contain_text("signed out")
    await expect(first("h1")).to_have_text("Pull up a chair.")
    await second.page.reload()
    await second.button("Sign out everywhere").click()

    await second.sign_in("Hopper", "another password")
    await second.go("account")
    await second.button("Delete account").click()
    await second("dialog [name=password]").fill("another password")
    await second.button("Delete for good").click()
    await expect(second("#toast")).to_contain_text("deleted")
    await second.submit("Sign in", username="Hopper", password="another password")
    await expect(second(".form-error")).to_contain_text("do not match")


@pytest.fixture(scope="module")
def members_only_site(tmp_path_factory):
    folder, embedder = tmp_path_factory.mktemp("club"), free_port()
    settings = {
        "PARLOUR_ADMIT": "invited",
        "PARLOUR_SITE_NAME": "The Thursday Club",
        "PARLOUR_PUBLIC_URL": "https://cards.example/club",
        "PARLOUR_EMBED_SECRET": SECRET,
        "PARLOUR_ORIGINS": f"http://{HOST}:{embedder}",
    }
    with serve(folder, **settings) as site:
        site.folder, site.embedder = folder, embedder
        yield site


async def test_an_invited_only_site_admits_by_invitation_and_signs_out_a_banned_player(
    open_browser, members_only_site
):
    ada = await open_browser("small", port=members_only_site.port)
    await ada.page.goto(f"{ada.url}top")
    await expect(ada(".sign-in-panel")).to_contain_text("for invited members")
    assert await ada.problems_at_every_size() == []
    await register(ada, "Ada", invitation="a guess")
    await expect(ada(".form-error")).to_contain_text("not valid")
    await register(ada, "Ada", invitation=admin(members_only_site, "invite"))
    await expect(ada(".leaderboards")).to_contain_text("No member has finished")

    await ada.go("")
    await ada.open_game("pisti")
    await ada.button("Invite friends").click()
    await ada("dialog").get_by_text("By link only").click()
    link = await ada.page.get_by_label("Link to share").input_value()
    assert link == f"https://cards.example/club/t/{ada.table}"

    admin(members_only_site, "ban", "Ada")
    await expect(ada(".sign-in-panel")).to_contain_text("banned")
    await ada.button("Sign out").click()
    await ada.page.goto(f"{ada.url}account?invitation={admin(members_only_site, 'invite')}")
    await ada.submit("Make an account", username="Her brother", password=PASSWORD)
    await expect(ada("h1")).to_have_text("Welcome back, Her brother.")


async def test_an_invitation_link_lets_in_accounts_from_before_the_site_was_closed(
    open_browser, connect, tmp_path
):
    with serve(tmp_path) as site:
        ada, bo = [await connect(name, site.url) for name in ("Ada", "Bo")]
        for client in (ada, bo):
            await client.request("register", username=client.player["name"], password=PASSWORD)
            await client.close()
    with serve(tmp_path, PARLOUR_ADMIT="invited") as site:
        site.folder, user = tmp_path, await open_browser("phone", port=site.port)
        await user.open_as(ada, "")
        await expect(user("[name=invitation]")).to_be_visible()
        await user.go(f"account?invitation={admin(site, 'invite')}")
        await expect(user("h1")).to_have_text("Welcome back, Ada.")

        await user.reset()
        await user.page.goto(f"{user.url}account?invitation={admin(site, 'invite')}")
        await user.sign_in("Bo", PASSWORD)
        await expect(user("h1")).to_have_text("Welcome back, Bo.")
        await user.reset()
    user.console_errors[:] = [it for it in user.console_errors if "status of 401" not in it]


async def test_two_tabs_agree_after_a_rename_registering_a_setting_and_a_new_password(
    open_browser, connect, site
):
    one, guest = await open_browser(fresh=True), await connect("Tabitha")
    await play_blotto(guest, await connect("Rival"))
    await one.open_lobby_as(guest)
    two = BrowserUser(await one.page.context.new_page(), site.port)
    await two.page.goto(two.url)
    await one(".name-field input").fill("Tabby")
    await one.open_game("pisti")
    await one.button("Challenge").click()
    await expect(two(".name-field input")).to_have_value("Tabby")

    await one.go("top")
    await one.link("Make an account").click()
    await one.submit("Make an account", username="Tabs", password=PASSWORD)
    await expect(two("h1")).to_have_text("Welcome back, Tabs.")
    await two.link("Tabs").click()
    await expect(two(".history .entry")).to_have_count(1)

    for tab in (one, two):
        await tab.button("Settings").click()
    await one.page.get_by_label("Theme").select_option("Dark")
    await expect(two.page.get_by_label("Theme")).to_have_value("Dark")
    await two.page.get_by_role("switch").first.check()
    await expect(one("html")).to_have_class("dark four-colours")

    await one.go("account")
    await one.submit("Change password", password=PASSWORD, new_password="another password")
    await expect(one("#toast")).to_contain_text("password is changed")
    await two.go("g/pisti")
    await two.button("Play a bot").click()
    await expect(two(".play-area")).to_be_visible()
    await expect(one("h1")).to_have_text("Tabs")
    async with one.page.expect_download() as saving:
        await one.button("Download my data").click()
    saved = json.loads((await (await saving.value).path()).read_text())
    assert saved["player"]["name"] == "Tabs" and len(saved["games"]) == 1
    assert two.console_errors == []


@pytest.mark.parametrize("in_another_tab", [False, True])
async def test_settings_closed_while_a_language_loads_stay_closed(
    open_browser, site, in_another_tab
):
    one, held = await open_browser(fresh=True), asyncio.Queue()
    two = BrowserUser(await one.page.context.new_page(), site.port)
    for tab in (one, two):
        await tab.page.goto(tab.url)
        await expect(tab("h1")).to_have_text("Pull up a chair.")
        await tab.button("Settings").click()
    await one.page.route("**/strings/tr.json", held.put)
    await (two if in_another_tab else one).page.get_by_label("Language").select_option("Türkçe")
    loading = await asyncio.wait_for(held.get(), 60)
    await one.button("Close").click()
    await expect(one("dialog")).to_have_count(0)
    await loading.continue_()
    await expect(one("h1")).not_to_have_text("Pull up a chair.")
    await expect(one("dialog")).to_have_count(0)


async def test_an_embedding_site_signs_its_user_in(open_browser, members_only_site):
    ada = await open_browser(port=members_only_site.port)
    claims = {"sub": "user-7", "name": "Lovelace", "exp": time.time() + 300}
    body = (EMBEDDER % (ada.url, json.dumps(jwt.encode(claims, SECRET)))).encode()

    async def answer(reader, writer):
        if await reader.read(65536):
            writer.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n" + body)
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1", members_only_site.embedder):
        await ada.page.goto(f"http://{HOST}:{members_only_site.embedder}/")
        frame = ada.page.frame_locator("iframe")
        await expect(frame.locator("h1")).to_have_text("Welcome back, Lovelace.")
        await frame.get_by_role("button", name="Play Pişti now").click()
        await expect(frame.locator("[data-seat='0'] .nameplate bdi")).to_have_text("Lovelace")
        await ada.page.context.close()
