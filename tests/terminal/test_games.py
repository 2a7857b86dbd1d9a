import re

import pytest

from parlour.worker.games import BUILT_IN
from parlour.worker.games.durak import rules as durak
from tests.support.processes import ROOT, Process, answers, free_port, serve, wait_until
from tests.terminal.all_actions_game import AllActionsGame
from tests.terminal.terminal_user import COLOURS

SHORT_GAMES = {
    "pisti": [],
    "gin": ["play to", "one hand"],
    "bidwhist": ["play to", "one hand"],
    "words": ["rows", "4", "columns", "3", "claiming", "manual"],
    "blotto": [],
    "rummy500": ["play to", "one hand"],
    "durak": [],
    "holdem": ["hands (0", "2"],
    "golf": ["hands", "1"],
    "scopa": ["play to", "one hand"],
    "spades": ["play to", "one hand"],
    "hearts": ["play to", "one hand"],
    "euchre": ["play to", "one hand"],
    "ohhell": ["hands", "one hand"],
    "cribbage": ["play to", "one hand"],
    "crazy_eights": [],
}


@pytest.fixture
def one_at_a_time(monkeypatch):
    """Durak without its early throw-ins, since a script cannot answer a prompt that is changing."""
    ask = durak.ask_to_throw_in

    def ask_if_required(*arguments, optional):
        if not optional:
            ask(*arguments, optional=False)

    monkeypatch.setattr(durak, "ask_to_throw_in", ask_if_required)


@pytest.mark.parametrize("game", BUILT_IN, ids=lambda game: game.id)
async def test_a_person_finishes_a_game_against_a_bot(site, terminal, one_at_a_time, game):
    user = await terminal(site.url)
    await user.answers("Ada", game.id, *SHORT_GAMES[game.id], "bot")
    ending = await user.plays_to_the_end()

    [table] = site.table_ids()
    view = (await site.get_json(f"/api/tables/{table}"))["view"]
    assert view["result"]["reason"] == "played"
    assert len(view["result"]["scores"]) == game.description.usual_seats
    score = re.search(r"Game over: .*?\d\.  Ada +(\S+)", ending, re.DOTALL)[1]
    assert float(score) == view["result"]["scores"][0]
    assert "\nGames\n" in ending.partition("Game over")[2]
    await user.answers("quit")
    assert await user.process.wait() == 0


async def test_a_person_finishes_a_game_whose_rules_run_in_node_and_restart(terminal, tmp_path):
    port = free_port()
    with Process(["node", ROOT / "examples/crazy_eights.mjs"], tmp_path, PORT=port) as node:
        rules = f"http://127.0.0.1:{port}"
        wait_until(lambda: answers(f"{rules}/config"), "the rules server")
        with serve(
            tmp_path, PARLOUR_RULES=rules, PARLOUR_BOT_DELAY=0, PARLOUR_RATE_LIMIT=0
        ) as site:
            user = await terminal(site.url, "--name", "Ada")
            await user.answers("crazy eights in node", "bot")
            await user.is_asked()
            node.kill()
            await user.moves()
            await user.sees("Paused…")
            node.start()
            assert re.search(
                r"Game over: (you win|Bots? .*wins?|a draw)\b", await user.plays_to_the_end()
            )
    assert "from Ada's hand to Pile." in user.raw


async def test_a_game_never_seen_before_is_drawn_and_played(open_site, terminal):
    site = await open_site(games=[AllActionsGame()])
    user = await terminal(site.url, "--name", "[red]Ada :cat:")
    await user.answers("baz", "1")
    table = await user.is_asked()
    assert "[red]Ada :cat: (you)" in table
    assert re.search(r"Your hand +2♣, 10♦, 10♦, K♠, K♥, Big-Joker, Red Five", table)
    assert re.search(r"1  2  3\n +1  A  ·  ·\n +2  ·  ·  ·", table)
    assert re.search(r"Open for trade +yes", table) and re.search(r"Stall +9♥", table)
    assert "\x1b[1;31m10♦" in user.raw and "\x1b[1mK♠" in user.raw

    await user.answers("red five")
    await user.sees("Red Five is not for sale.")
    await user.answers("10d 10♦", "/help")
    await user.sees("resign +give up")
    await user.answers("help", "rob bot", "10", "2 3 b", "1 2 7")
    ending = await user.is_asked()
    assert re.search(r"Wares\n +Bot  9♥  Best", ending) and re.search(r"Monday │ +12", ending)
    assert re.search(r"Game over: you win.\n +1\.  \S+ :cat: +1.5\n +2\.  Bot +7", ending)
    screen = COLOURS.sub("", user.raw)
    assert "meld=['TD', 'TD'] [bold]" in screen and "help=None" in screen
    assert "\x1b" not in screen and "\x9b" not in screen


def test_the_terminal_knows_no_game_by_name():
    named = re.compile("[\"'](" + "|".join(game.id for game in BUILT_IN) + ")[\"']")
    files = list((ROOT / "parlour/terminal").glob("*.py"))
    assert files and [path for path in files if named.search(path.read_text())] == []
