"""Server processes on loopback: starting them, reading what they have used, stopping them."""

import asyncio
import contextlib
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

from redis.asyncio import Redis

STARTING_SECONDS = 60
# The persistence settings of a Parlour deployment, used for every system that needs Redis.
_REDIS_SETTINGS = ("--appendonly", "yes", "--appendfsync", "always", "--save", "")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Servers:
    """One system's processes, which a subclass's `start` spawns. They end with `async with`."""

    def __init__(self):
        self.processes = {}
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._stack = contextlib.AsyncExitStack()

    async def __aenter__(self):
        self.folder = Path(self._stack.enter_context(tempfile.TemporaryDirectory(prefix="bench-")))
        try:
            await self.start()
        except BaseException as error:
            for name in self.processes:
                error.add_note(f"The {name} process said:\n{self.output_of(name)[-2000:]}")
            await self._stack.aclose()
            raise
        return self

    async def __aexit__(self, *_):
        await self._stack.aclose()

    def spawn(self, name, command, **environment):
        inherited = {key: it for key, it in os.environ.items() if not key.startswith("PARLOUR_")}
        with (self.folder / f"{name}.log").open("w") as log:
            process = self.processes[name] = subprocess.Popen(
                list(map(str, command)),
                cwd=self.folder,
                env=inherited | {key: str(value) for key, value in environment.items()},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        # Kill them at the end, since their data is thrown away.
        self._stack.callback(process.wait)
        self._stack.callback(process.kill)

    async def start_redis(self):
        if not shutil.which("redis-server"):
            raise SystemExit("The benchmarks need redis-server on PATH.")
        port = free_port()
        self.redis_url = f"redis://127.0.0.1:{port}"
        # Rewriting the log would fork a child, whose time belongs to no particular run.
        steady = ("--auto-aof-rewrite-percentage", 0)
        address = ("--bind", "127.0.0.1", "--port", port)
        self.spawn("redis", ["redis-server", *address, *_REDIS_SETTINGS, *steady])
        await self.until_listening(port)
        self.redis = await self._stack.enter_async_context(Redis.from_url(self.redis_url))

    async def until_listening(self, port):
        async with asyncio.timeout(STARTING_SECONDS):
            while True:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        return
                self._check_alive()
                await asyncio.sleep(0.05)

    def cpu(self):
        """Seconds so far by process: user and system, over all its threads."""
        self._check_alive()
        return {name: _cpu_seconds(process.pid) for name, process in self.processes.items()}

    def memory(self):
        """Resident bytes by process."""
        self._check_alive()
        return {name: _resident_bytes(process.pid) for name, process in self.processes.items()}

    def output_of(self, name):
        return (self.folder / f"{name}.log").read_text()

    def _check_alive(self):
        for name, process in self.processes.items():
            if process.poll() is not None:
                output_tail = self.output_of(name)[-2000:]
                raise SystemExit(f"The {name} process has ended:\n{output_tail}")


def _cpu_seconds(pid):
    after_name = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    user, system = after_name[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _resident_bytes(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
