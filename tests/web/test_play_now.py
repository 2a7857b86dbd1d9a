"""Finding a game in the lobby, and sitting down with one tap."""

import pytest
from playwright.async_api import expect

from tests.support.playing import home, move, play_out

pytestmark = pytest.mark.asyncio(loop_scope="session")

GAME_REQUESTS = """() => performance.getEntriesByType("resource")
  .flatMap(({ name }) => name.match(/api\\/games.*/) ?? [])"""


async def test_a_newcomer_finds_a_game_takes_a_bots_seat_and_gives_it_back(open_browser, connect):
    ada, ben = await connect("Ada"), await open_browser("small")
    table = await ada.play_now("pisti", options={"scoring": "turkish"})
    await move(ada, table)
    await ada.next_prompt(table)

    await ben.open_lobby("Ben", game=None)
    search = ben.page.get_by_role("searchbox")
    for query in ("PİŞTİ", "pıstı", " pisti "):
        await search.fill(query)
        await expect(ben(".game strong")).to_have_text(["Pişti"])
    for query, name in (("holdem", "Texas Hold'em"), ("kelime", "Word Building")):
        await search.fill(query)
        await expect(ben(".game strong")).to_have_text([name])
    await search.fill("<chess>")
    await expect(ben(".games")).to_have_text("No game matches “<chess>”.")
    await expect(ben.link("Events")).to_be_hidden()
    await search.fill("")
    await expect(ben.link("Events")).to_be_visible()
    await expect(ben("[data-game=pisti] .playing")).to_contain_text("playing")
    assert await ben.page.evaluate(GAME_REQUESTS) == []

    await ben.button("Play Pişti now").click()
    await expect(ben("#toast")).to_contain_text("House rules — Scoring: Turkish")
    assert ben.table == table.id and await ben.hand()
    assert await ben.page.evaluate(GAME_REQUESTS) == ["api/games/pisti"]
    await expect(ben(".log li").last).to_have_text("Ben takes over from a bot.")
    await expect(ben(".log bdi").filter(has_text="Ben")).to_have_count(0)

    await ben.button("Lobby").click()
    await ben("dialog").get_by_role("button", name="Leave the table").click()
    await ada.until(lambda: table.room["seats"][1]["bot"])
    await expect(ben(".recent-games strong")).to_have_text(["Pişti"])

    await ben.go(f"t/{table.id}")
    await expect(ben(".log li").last).to_have_text("Ben has left. A bot takes the seat.")
    await ben.button("Take a seat").click()
    await expect(ben(".hand .card").first).to_be_visible()
    await move(ada, table)
    await ben.step()
    await ada.next_prompt(table)
    await ben.button("Leave the table").click()
    await ben("dialog").get_by_role("button", name="Leave the table").click()
    await ada.until(lambda: table.room["seats"][1]["bot"])
    await play_out(ada, table)
    await home(ada)

    stint = table.room["handovers"][3]["seq"]
    await ben.go(f"r/{table.id}")
    for at, name in ((0, "Bot"), (stint, "Ben"), (stint + 9, "Bot")):
        await ben.page.get_by_label("Move", exact=True).fill(str(at))
        await expect(ben("[data-seat='1'] .nameplate bdi")).to_have_text(name)


async def test_a_tap_before_a_name_goes_on_once_the_name_is_entered(open_browser):
    user = await open_browser("small")
    await user.page.goto(user.url)
    await user.button("Play Cribbage now").click()
    await expect(user(".name-field")).to_contain_text("Type a name first.")
    await user.page.keyboard.type("Ada")
    await user.page.keyboard.press("Enter")
    await expect(user(".hand .card")).to_have_count(6)
