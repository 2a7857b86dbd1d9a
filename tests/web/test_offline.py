"""The app with no connection: the service worker, the download, and Python in the browser."""

import json
import sys
from random import Random

import msgspec
import pytest
from playwright.async_api import expect

from parlour import random_bot
from parlour.shared.engine import play
from parlour.shared.engine.sight import sight_of
from parlour.shared.refusals import Refusal
from parlour.worker.games import BUILT_IN
from tests.support.playing import short_options
from tests.support.processes import ROOT, free_port, serve
from tests.web.browser_user import BrowserUser
from tests.web.offline_runtime import offline_runtime
from tests.web.prefix_proxy import prefix_proxy

pytestmark = pytest.mark.asyncio(loop_scope="session")

SEED = "5e" * 32
MOST_MOVES = 100
STARTING = {"timeout": 120_000}
# The same site, but for one rule of its style sheets.
NEXT_RELEASE = [
    sys.executable,
    "-c",
    "from parlour.gateway.http import files; from parlour.cli import main;"
    "files._MINIFIERS['css'] = lambda css: css + b':root{--release:2}'; main()",
]
RELEASE = "getComputedStyle(document.documentElement).getPropertyValue('--release')"
SHELLS = "async () => (await (await caches.open('parlour.shells:/club/')).keys()).length"

# This runs in the Python worker, and starts a second Python from the same download.
LOGS_IN_BROWSER = """async ([addresses, script, games]) => {
  const addressOf = (ending) => addresses.find((each) => each.endsWith(ending));
  const { loadPyodide } = await import(addressOf("/pyodide.mjs"));
  const python = await loadPyodide({ indexURL: new URL(".", addressOf("/pyodide.mjs")).href });
  for (const ending of [".whl", "/parlour.zip"])
    python.unpackArchive(await (await fetch(addressOf(ending))).arrayBuffer(), "zip");
  return python.runPython(script)(games);
}"""
REPLAY_MOVES = """
import json, sys
from parlour import Move
from parlour.shared.engine import play
from parlour.worker.games import BUILT_IN

def logs(played):
    assert sys.platform == "emscripten"
    found = {}
    for game, (seed, seats, options, moves) in zip(BUILT_IN, json.loads(played), strict=True):
        game.prepare()
        step = play.start(game, play.new_table(game, seed, options), seats)
        found[game.id] = lines = [step.line.decode()]
        for seat, prompt, move in moves:
            step = play.apply(game, step.state, seat, prompt, Move(*move))
            lines.append(step.line.decode())
    return json.dumps(found)
logs
"""


@pytest.fixture(scope="module")
def runtime():
    return offline_runtime()


def played_at_random(game):
    """Returns what is needed to play it again, and its log."""
    game.prepare()
    random, seats, options = Random(1), min(4, max(game.seats)), short_options(game)
    step = play.start(game, play.new_table(game, SEED, options), seats)
    moves, lines = [], [step.line.decode()]
    while len(moves) < MOST_MOVES and not step.state.position.over:
        state = step.state
        seat = random.choice(state.position.waiting)
        prompt = state.position.prompts[seat].id
        move = random_bot(sight_of(state.position, state.options, seat, [], random))
        try:
            step = play.apply(game, state, seat, prompt, move)
        except Refusal:
            continue
        moves.append((seat, prompt, move))
        lines.append(step.line.decode())
    return (SEED, seats, options, moves), lines


async def assert_same_logs_as_the_server(user, files):
    played, logs = zip(*map(played_at_random, BUILT_IN), strict=True)
    addresses = [user.url + file["path"] for file in files]
    given = [addresses, REPLAY_MOVES, msgspec.json.encode(played).decode()]
    in_browser = json.loads(await user.page.workers[-1].evaluate(LOGS_IN_BROWSER, given))
    for game, lines in zip(BUILT_IN, logs, strict=True):
        assert in_browser[game.id] == lines, game.id


@pytest.mark.timeout(600)
async def test_downloaded_games_outlast_a_release_and_the_site(browser, runtime, tmp_path):
    port, published = free_port(), ROOT / "tests/shapes/hanabi.py"
    own = {"PARLOUR_RULES": f"{published},{published.with_name('klondike.py')}"}
    settings = {"PARLOUR_OFFLINE_DIR": runtime, "PARLOUR_OFFLINE_RULES": published, **own}
    ada = await BrowserUser.open(browser, port, "small", touch=True)
    page, asked = ada.page, []
    page.context.on("request", lambda request: asked.append(request.url))
    async with prefix_proxy(port) as proxy:
        # Loopback is a secure context, as https would be.
        ada.url = f"http://127.0.0.1:{proxy}/club/"
        with serve(tmp_path, port, **settings):
            await page.goto(ada.url)
            await ada.link("Play offline").click()
            await expect(ada(".offline .primary")).to_contain_text("MB")
            assert not [url for url in asked if "offline-files" in url]
            await ada(".offline .primary").click()
            await expect(ada(".offline progress")).to_be_visible()
            await expect(ada(".game")).to_have_count(len(BUILT_IN) + 1, **STARTING)
            await expect(ada(".game[data-game=hanabi]")).to_be_visible()
            assert await ada.overflowing() == await ada.violations() == []
            files = (await (await page.request.get(f"{ada.url}api/offline")).json())["files"]
            await ada("[data-game=pisti] .game-setup").click()
            await page.get_by_label("Play to").select_option(label="One hand")
            await ada.button("New game").click()
            await expect(ada(".hand .playable")).to_have_count(4, **STARTING)
            await page.evaluate("window.notReloaded = true")

        with serve(tmp_path, port, NEXT_RELEASE, **settings):
            await page.evaluate("navigator.serviceWorker.ready.then((it) => void it.update())")
            while await page.evaluate(SHELLS) < 2:
                await ada.settle()
            await ada.step()
            await expect(ada(".hand .playable")).to_have_count(3)
            assert await page.evaluate(f"[window.notReloaded, {RELEASE}]") == [True, ""]
            hand = await ada.hand()

        # The proxy is still there, and answers 502.
        other = await page.context.new_page()
        await other.goto(f"{ada.url}top/pisti")
        await expect(other.get_by_role("heading", level=1)).to_have_text(
            "The site cannot be reached"
        )
        await expect(other.get_by_role("button", name="Continue Pişti")).to_be_visible()
        await other.close()

    await page.reload()
    await expect(ada(".hand .playable")).to_have_count(3, **STARTING)
    assert await ada.hand() == hand and await page.evaluate(RELEASE) == "2"
    await ada.button("Hint").click()
    await expect(ada(".hand [data-move=suggested]")).to_have_count(1)
    await ada.button("Take back your move").click()
    await expect(ada(".hand .playable")).to_have_count(4)
    await ada.play_out()
    await expect(ada("dialog.result")).to_contain_text("Play again")
    await assert_same_logs_as_the_server(ada, files)
    unreachable = ("Failed to load resource", "WebSocket connection")
    assert [it for it in ada.console_errors if not it.startswith(unreachable)] == []
    await page.context.close()


async def test_plain_http_leaves_it_all_out(open_browser, runtime, tmp_path):
    with serve(tmp_path, PARLOUR_OFFLINE_DIR=runtime) as site:
        ada = await open_browser(port=site.port)
        await ada.page.goto(ada.url)
        await expect(ada(".games")).to_be_visible()
        await expect(ada.link("Play offline")).to_have_count(0)
        await ada.go("offline")
        await expect(ada("main")).to_contain_text("not available here")
        await ada.reset()
