import aiohttp
import orjson
import pytest
from playwright.async_api import expect

from parlour.authoring.scaffold import write_game
from tests.authoring.serving import node_server, running
from tests.support.processes import PARLOUR, http_get
from tests.web.browser_user import chromium


def dev(folder, source, *flags):
    return running([*PARLOUR, "rules", "dev", source, "--port", 0, "--no-browser", *flags], folder)


async def test_one_person_plays_every_seat_and_the_table_follows_the_file(tmp_path):
    file = write_game(str(tmp_path / "count.py"))
    source = file.read_text().replace("table.random.below(table.seats)", "0")
    file.write_text(source)
    with dev(tmp_path, file, "--seed", "a", "-o", "limit=51") as site:
        async with chromium() as browser:
            page = await browser.new_page(reduced_motion="reduce", locale="en-GB")
            crashes = []
            page.on("pageerror", crashes.append)
            page.on("console", lambda line: line.type == "error" and crashes.append(line.text))
            await page.goto(site.url)
            shown = page.frame_locator("iframe:not([inert])")
            moves, problem = page.locator("#log h2"), page.locator("#problem")
            for seat in (0, 1):
                await expect(page.locator("[aria-pressed=true]")).to_have_text(
                    f"Seat {seat} · to move"
                )
                await shown.locator(".hand .playable").last.click()
                await expect(moves.first).to_contain_text(f"{seat + 1}. seat {seat}: play")
            total = int((await page.inner_text("#state")).removeprefix("total="))

            file.write_text(source.replace("def worth(", "def worth(("))
            await expect(problem).to_contain_text("count.py, line ")
            file.write_text(source.replace("+= worth(cards[0])", "+= 1 + worth(cards[0])"))
            await expect(page.locator("#state")).to_have_text(f"total={total + 2}")
            await expect(problem).to_be_hidden()
            await expect(shown.locator(".info", has_text="Count")).to_contain_text(str(total + 2))

            for button, count in (("Bot move", 4), ("Undo", 3), ("New deal", 1)):
                await page.get_by_role("button", name=button).click()
                await expect(moves).to_have_count(count)
            assert crashes == []
    assert "Traceback" not in site.output


async def test_a_move_that_failed_is_played_once_the_rules_are_mended(tmp_path):
    file = write_game(str(tmp_path / "count.py"))
    source = file.read_text()
    file.write_text(source.replace("+= worth(cards[0])", "+= worth(cards[1])"))
    with dev(tmp_path, file) as site:
        async with aiohttp.ClientSession() as http, http.ws_connect(f"{site.url}/ws") as panel:
            await panel.receive_json()
            await panel.send_json({"do": "bot"})
            failed = await panel.receive_json()
            assert "count.py, line " in failed["problem"]
            assert "IndexError" in failed["problem"]
            file.write_text(source)
            while (mended := await panel.receive_json())["problem"]:
                pass
    assert (len(failed["log"]), len(mended["log"])) == (1, 2)


async def test_a_rules_server_s_table_starts_from_given_moves_and_hides_cards_by_seat(tmp_path):
    moves = orjson.dumps([[0, "nothing"]]).decode()
    with (
        node_server(tmp_path) as node,
        dev(tmp_path, node.url, "--seats", 3, "--moves", moves) as site,
    ):
        site.expect("Move 1 of 1, nothing by seat 0, is now refused")
        async with aiohttp.ClientSession() as http:
            async with http.ws_connect(f"{site.url}/seat/2/ws") as seat:
                await seat.send_json({"type": "watch", "id": "1", "table": "dev"})
                zones = (await seat.receive_json())["view"]["zones"]
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await http.ws_connect(f"{site.url}/ws", origin="http://elsewhere.test")
        with http_get(f"{site.url}/seat/0/..%2Fpyproject.toml") as outside:
            assert outside.status == 404
    assert [name for name, zone in zones.items() if "cards" in zone] == ["hand:2", "pile"]
