"""Starting and stopping, and what is said when it cannot be done."""

import os
import re
import signal
import socket
import subprocess

import pytest

from parlour.client import Client
from parlour.shared.model.partitions import partition_of_player
from tests.deployment.sites import refusal, status
from tests.support.playing import finish, move, seat_two
from tests.support.processes import (
    PARLOUR,
    Server,
    answers,
    free_port,
    serve,
    wait_until,
)


def processes():
    """The parent and the command of each running process."""
    listing = subprocess.check_output(["ps", "-Awwo", "pid=,ppid=,stat=,args="], text=True)
    rows = (line.split(None, 3) for line in listing.splitlines())
    return {int(pid): (int(parent), args) for pid, parent, state, args in rows if state[0] != "Z"}


def descendants(pid):
    found, running = {}, processes()
    while more := {
        child: command
        for child, (parent, command) in running.items()
        if child not in found and (parent == pid or parent in found)
    }:
        found |= more
    return found


@pytest.mark.parametrize("ending", ["ctrl-c", "kill -9"])
async def test_no_child_is_left_behind(tmp_path, ending):
    with serve(tmp_path, PARLOUR_BOT_DELAY=0) as site:
        async with Client(site.url, "Ada") as ada:
            # A bot that thinks does so in a process of its own.
            table = await ada.create("pisti", 2, bots=1)
            await move(ada, table)
            await move(ada, table)
        children = descendants(site.popen.pid)
        assert any("redis-server" in command for command in children.values())
        if ending == "ctrl-c":
            # A terminal signals the whole group.
            os.killpg(site.popen.pid, signal.SIGINT)
            assert site.popen.wait() == 0
        else:
            site.kill()
        wait_until(lambda: not children.keys() & processes().keys(), f"the end of {children}", 20)
    assert "Traceback" not in site.output


def test_a_taken_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is taken" in refusal("serve", "--port", port, "--data-dir", tmp_path)
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("command", "url"),
    [
        (("serve", "--port", 0), "redis://:hunter2@127.0.0.1:{}"),
        (("gateway", "--port", 0), "redis+sentinel://:hunter2@127.0.0.1:{}/games"),
        (("worker",), "redis+cluster://:hunter2@127.0.0.1:{}"),
    ],
)
def test_an_unreachable_redis_gets_one_line_without_its_password(command, url):
    said = refusal(*command, "--redis-url", url.format(free_port()))
    assert "Cannot use Redis at" in said and "--redis-url" in said
    assert "hunter2" not in said


def test_lan_listens_beyond_127_0_0_1_and_one_folder_serves_one_site(tmp_path):
    with Server([*PARLOUR, "serve", "--lan", "--data-dir", tmp_path], tmp_path) as site:
        site.expect("Press Ctrl-C")
        assert re.search(rf"can open http://(?!127)[\d.]+:{site.port}|on no network", site.output)
        assert answers(f"http://127.0.0.2:{site.port}/healthz")
        assert "Another Parlour" in refusal("serve", "--port", 0, "--data-dir", tmp_path)


async def token_of_a_guest_outside(partition, url):
    while True:
        async with Client(url, "Cy") as guest:
            if partition_of_player(guest.player["id"]) != partition:
                await guest.request("lobby")
                return guest.token


async def test_the_partition_count_rises_across_a_restart_and_never_falls(tmp_path):
    port, data = free_port(), ("--data-dir", tmp_path / "data")
    with serve(tmp_path, port, PARLOUR_PARTITIONS=1) as site:
        assert not answers(f"http://127.0.0.2:{port}/healthz"), "only --lan should listen there"
        async with Client(site.url, "Ada") as ada, Client(site.url, "Bo") as bo:
            old = await seat_two(ada, bo)
            site.stop()
            with serve(tmp_path, port, PARLOUR_PARTITIONS=24):
                token = await token_of_a_guest_outside("p0", site.url)
            with serve(tmp_path, port, PARLOUR_PARTITIONS=1):
                await finish(*old)
                async with Client(site.url, token=token) as newest:
                    await finish(*await seat_two(newest, bo))
    # With the site stopped, too.
    names = {each["name"] for each in status(*data)["partitions"]}
    assert {"lobby", "t23"} <= names and "t24" not in names
