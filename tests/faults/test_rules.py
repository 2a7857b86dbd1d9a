"""An operator's rules and bots that fail or are slow, on sites of real processes."""

import asyncio
import contextlib
import re
import shutil
import signal
from pathlib import Path

import psutil
import pytest
from aiohttp import web

from parlour.client import RequestError
from tests.support.playing import finish, play_out, seat_two
from tests.support.process_site import ProcessSite
from tests.support.processes import PARLOUR, Process, wait_until
from tests.support.site import eventually
from tests.worker.rules.http.stub_server import CONFIG

GAMES = Path(__file__).with_name("games")
SAFE = {"safe": True}
LOGGED = {
    "loop": "did not answer in 1 s",
    "sleep": "did not answer in 1 s",
    "exit": "exited with status 3",
    "segfault": "signal 11",
    "memory": "ran out of memory",
    "scribble": "cannot be read",
}
SMALL_GAME = """\
from parlour import Button, Game

class Mine(Game):
    id = {id!r}
    name = "Mine"
    seats = (2,)

    def start(self, table):
        table.prompt(0, "Go", Button("go"))

    def on_go(self, table, seat, value):
        table.finish([7, 0], [0])
"""


def descendants(process):
    return psutil.Process(process.popen.pid).children(recursive=True)


def all_gone(processes):
    def alive(process):
        with contextlib.suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE

    return not any(map(alive, processes))


async def press(site, button):
    """Press a button at a new table, without waiting for the answer."""
    pairs = await seat_two(*await site.clients(2), game="faulty")
    socket = await site.socket(token=pairs[0][0].token)
    await socket.tell("act", table=pairs[0][1].id, prompt=1, action=button)
    return pairs


async def paused(pairs, why="rules_fault"):
    await eventually(lambda: all(table.room["paused"] == why for _, table in pairs), 30)


async def play_safely(site):
    return await finish(*await seat_two(*await site.clients(2), game="faulty", options=SAFE))


async def against_bot(client, level, game="faulty", **options):
    table = await client.create(game, 2, bots=1, level=level, options=options)
    await client.next_prompt(table)
    await client.act(table, "go")
    return table


async def test_however_rules_fail_only_their_own_table_pauses(tmp_path):
    async with ProcessSite(tmp_path, rules=GAMES, rules_seconds=1) as site:
        [worker], failing = site.workers, {}
        for button, why in LOGGED.items():
            pairs = failing[button] = await press(site, button)
            await paused(pairs)
            table = pairs[0][1].id
            assert re.search(f"faulty .*{table} .*move 1 .*'{button}'.*{why}", worker.output)
        assert await play_safely(site)
        assert await finish(*await seat_two(*await site.clients(2), game="blotto"))

        # The player may take the move back for another.
        (client, table), other = failing["exit"]
        await client.act(table, "go")
        await paused([(client, table), other], None)
        assert table.seq == 2

        assert "Letting go" not in worker.output
        children = descendants(worker)
        assert worker.stop(signal.SIGINT) == 0
        await eventually(lambda: all_gone(children))

        await site.restart(worker)
        assert await play_safely(site)
        await eventually(lambda: any(each.nice() == 19 for each in descendants(worker)))
        await paused(failing["loop"])
        children = descendants(worker)
        worker.kill()
        await eventually(lambda: all_gone(children))


async def test_rules_that_raise_print_or_dawdle_play_on_and_see_no_secret(tmp_path, monkeypatch):
    secret = "a secret of thirty-two characters"
    monkeypatch.setenv("GAME_SETTING", "the game's own")
    monkeypatch.setenv("A_COPY", secret)
    async with ProcessSite(tmp_path, rules=GAMES, secret=secret, embed_secret=secret * 2) as site:
        [worker] = site.workers
        (ada, hers), (bo, his) = await seat_two(*await site.clients(2), game="faulty")
        with pytest.raises(RequestError, match="has a fault, so nothing was changed"):
            await ada.act(hers, "raise")
        assert re.search(r"(?s)faulty.py.*ZeroDivisionError", worker.output)
        assert (hers.seq, hers.room["paused"]) == (1, None)
        worker.log.write_text("")

        await ada.act(hers, "print")
        await bo.next_prompt(his)
        await bo.act(his, "dawdle")
        await ada.next_prompt(hers)
        told = str((await ada.act(hers, "tell"))["events"])
        assert "printed by the rules" in worker.output
        assert "GAME_SETTING" in told and "a file beside the game" in told
        assert secret not in told and f"127.0.0.1:{worker.proxy.port}" not in told
        assert not any(each.net_connections() for each in descendants(worker))


async def test_a_game_that_no_longer_loads_stops_no_other_game(tmp_path):
    games = Path(shutil.copytree(GAMES, tmp_path / "games"))
    (games / "mine.py").write_text(SMALL_GAME.format(id="mine"))
    async with ProcessSite(tmp_path, rules=games) as site:
        source = (games / "faulty.py").read_text()
        (games / "faulty.py").write_text("import os; os._exit(4)")
        await paused(await press(site, "exit"))
        assert await play_safely(site)

        waiting = await seat_two(*await site.clients(2), game="faulty", options=SAFE)
        for each in descendants(site.workers[0]):
            with contextlib.suppress(psutil.NoSuchProcess):
                each.kill()
        playing = asyncio.create_task(finish(*waiting))
        await paused(waiting)
        assert await finish(*await seat_two(*await site.clients(2), game="mine"))
        (games / "faulty.py").write_text(source)
        assert await playing


async def test_a_game_that_keeps_a_thread_from_its_import_still_has_it(tmp_path):
    threaded = "from concurrent.futures import ThreadPoolExecutor\nPOOL = ThreadPoolExecutor(1)\n"
    threaded += "POOL.submit(int).result()\n" + SMALL_GAME.format(id="mine")
    (tmp_path / "mine.py").write_text(threaded.replace("[7,", "[POOL.submit(int, '7').result(),"))
    async with ProcessSite(tmp_path, rules=tmp_path / "mine.py") as site:
        assert (await finish(*await seat_two(*await site.clients(2), "mine")))["scores"] == [7, 0]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("import os; os._exit(4)", "mine.py cannot load: its process exited with status 4"),
        ("\nimport no_such_module", "mine.py, line 2: ModuleNotFoundError"),
    ],
    ids=["exits", "raises"],
)
def test_a_game_that_fails_at_import_is_named(tmp_path, shared_redis, source, words):
    (tmp_path / "mine.py").write_text(source)
    command = [*PARLOUR, "worker", "--redis-url", shared_redis.url, "--rules", "mine.py"]
    worker = Process(command, tmp_path)
    assert worker.popen.wait(60) != 0
    assert words in worker.output and "Traceback" not in worker.output


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "killed"])
def test_an_import_that_loops_ends_with_its_worker(tmp_path, shared_redis, ending):
    (tmp_path / "mine.py").write_text("print('importing', flush=True)\nwhile True: pass")
    command = [*PARLOUR, "worker", "--redis-url", shared_redis.url, "--rules", "mine.py"]
    worker = Process(command, tmp_path)
    worker.expect("importing")
    children = descendants(worker)
    assert worker.stop(ending) == (0 if ending == signal.SIGINT else -ending)
    wait_until(lambda: all_gone(children), "its subprocesses to end")


async def test_a_table_is_run_only_by_the_game_that_began_it(tmp_path):
    games = tmp_path / "games"
    games.mkdir()
    async with ProcessSite(tmp_path, rules=games) as site:
        [worker] = site.workers
        built_in = await seat_two(*await site.clients(2), game="blotto")
        (games / "mine.py").write_text(SMALL_GAME.format(id="blotto"))
        worker.stop()
        await site.restart(worker)
        assert len((await finish(*built_in))["scores"]) == 2
        assert "blotto takes the place of the built-in game" in worker.output
        own = await seat_two(*await site.clients(2), game="blotto")

        for old, new, why in (
            ("mine.py", "_mine.py", "game_missing"),
            ("_mine.py", "mine.py", None),
        ):
            (games / old).rename(games / new)
            worker.stop()
            await site.restart(worker)
            await paused(own, why)
        assert (await finish(*own))["scores"] == [7, 0]


@pytest.mark.parametrize("level", ["exit", "loop"])
async def test_a_bot_that_exits_or_loops_falls_back_and_holds_up_no_other(tmp_path, level):
    async with ProcessSite(tmp_path, rules=GAMES, rules_seconds=1) as site:
        client = await site.client()
        failing = await against_bot(client, level, moves=2, **SAFE)
        await eventually(lambda: failing.view.get("result"), 30)
        assert re.search(
            f"{level} bot of faulty failed at table {failing.id}", site.workers[0].output
        )
        healthy = await against_bot(client, "quick", moves=2, **SAFE)
        await eventually(lambda: healthy.view.get("result"), 30)
        assert site.log(healthy.id)[-1]["action"] == "thought"
        assert site.workers[0].output.count("failed") == 1


async def test_a_bot_that_is_refused_finds_a_move_or_pauses_the_table(tmp_path):
    async with ProcessSite(tmp_path, rules=GAMES) as site:
        client = await site.client()
        possible = await against_bot(client, None, "picky")
        impossible = await against_bot(client, None, "picky", right=0)
        await eventually(lambda: possible.view.get("result"), 40)
        await paused([(client, impossible)])
        assert re.search(f"picky has paused table {impossible.id}.*bot", site.workers[0].output)


async def test_a_bot_s_move_and_a_watcher_s_return_read_only_the_end_of_the_log(tmp_path):
    async with ProcessSite(tmp_path, rules=GAMES) as site:
        client = await site.client()
        table = await against_bot(client, "quick", moves=100, **SAFE)
        while await client.next_prompt(table) and table.seq < 40:
            await client.act(table, "go")
        # Whatever reads this line from now on will fail.
        [log] = site.redis.client.keys(f"*{table.id}:log")
        site.redis.client.lset(log, 0, "unreadable")
        await client.act(table, "go")
        await client.next_prompt(table)
        assert "failed" not in site.workers[0].output
        answer = await (await site.socket()).ask("watch", table=table.id, after=table.seq - 1)
        assert answer["seq"] == table.seq


async def test_slow_bots_wait_their_turn_and_starve_no_other_game(tmp_path):
    async with ProcessSite(tmp_path, rules=GAMES, tables_per_player=200) as site:
        client = await site.client()
        options = {"moves": 2, **SAFE}
        # Once beforehand, so that its processes have started.
        await play_out(client, await client.create("blotto", 2, bots=1))
        fields = {"game": "faulty", "seats": 2, "bots": 1, "level": "slow", "options": options}
        asked = await asyncio.gather(*(client.request("create", **fields) for _ in range(100)))
        tables = [each["table"] for each in asked]
        await eventually(lambda: all(map(site.log, tables)))
        acting = (client.request("act", table=each, prompt=1, action="go") for each in tables)
        await asyncio.gather(*acting)
        assert await play_out(client, await client.create("blotto", 2, bots=1))
        assert any(len(site.log(table)) == 2 for table in tables)
        for table in tables:
            await eventually(lambda table=table: len(site.log(table)) == 3)
        assert {site.log(table)[-1]["action"] for table in tables} == {"thought"}


async def test_tables_wait_their_turn_at_a_slow_rules_server(tmp_path):
    started = []

    async def answer(request):
        if request.path == "/config":
            return web.json_response(CONFIG)
        started.append((await request.json())["table"])
        await asyncio.sleep(2)
        prompt = {"effect": "prompt", "seat": 0, "actions": [{"kind": "button", "name": "go"}]}
        return web.json_response({"effects": [prompt]})

    server = web.ServerRunner(web.Server(answer))
    await server.setup()
    await web.TCPSite(server, "127.0.0.1", 0).start()
    url = f"http://127.0.0.1:{server.addresses[0][1]}"
    async with ProcessSite(tmp_path, rules=url, tables_per_player=200) as site:
        site.stack.push_async_callback(server.cleanup)
        client = await site.client()
        creating = (client.request("create", game="puppet", seats=2, bots=1) for _ in range(200))
        asked = await asyncio.gather(*creating)
        for each in asked:
            await eventually(lambda each=each: site.log(each["table"]))
        # A table that asks again just as its reply is on the way does repeat its call.
        assert set(started) == {each["table"] for each in asked} and len(started) <= 220
        assert "holding up" not in site.workers[0].output
