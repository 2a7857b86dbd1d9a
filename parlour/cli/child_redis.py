"""A durable Redis of our own, for `parlour serve` on a machine that has the program."""

import asyncio
import contextlib
import fcntl
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import AsyncIterator
from pathlib import Path

from ..shared.settings import StartupError
from ..shared.store import Store, StoreError

_OLDEST_VERSION = 7
_STARTING_SECONDS = 120

# Stands between us and Redis, and stops it when our end of the pipe closes. That happens however
# we end, so not even `kill -9` leaves a Redis behind. It restarts a Redis that was killed.
_MINDER = """
import select, subprocess, sys
while True:
    redis = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    while redis.poll() is None:
        if select.select([sys.stdin], [], [], 0.2)[0]:
            redis.terminate()
            sys.exit(redis.wait())
    if redis.returncode >= 0:
        sys.exit(redis.returncode)
"""


def find_server() -> str | None:
    """A server on PATH that is new enough for our scripts."""
    for program in filter(None, map(shutil.which, ("redis-server", "valkey-server"))):
        banner = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
        if (version := re.search(r"v=(\d+)", banner)) and int(version[1]) >= _OLDEST_VERSION:
            return program
    return None


def _port_for(data_dir: Path) -> int:
    """The same port as last time if it is free, so that a saved redis-cli line keeps working."""
    wanted = 0
    with contextlib.suppress(OSError):
        if found := re.search(r"^port (\d+)$", (data_dir / "redis.conf").read_text(), re.M):
            wanted = int(found[1])
    try:
        probe = socket.create_server(("127.0.0.1", wanted))
    except OSError:
        probe = socket.create_server(("127.0.0.1", 0))
    with probe:
        return int(probe.getsockname()[1])


def _write_private(path: Path, content: str) -> None:
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.write(content)


async def _lock(data_dir: Path) -> int:
    """Two servers on one append-only file would ruin it."""
    lock = os.open(data_dir / "lock", os.O_WRONLY | os.O_CREAT, 0o600)
    # The Redis of a site that was just killed takes a moment to go.
    for _ in range(20):
        with contextlib.suppress(BlockingIOError):
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return lock
        await asyncio.sleep(0.1)
    os.close(lock)
    raise StartupError(f"Another Parlour is using {data_dir}. Stop it, or pass another --data-dir.")


@contextlib.asynccontextmanager
async def child_redis(program: str, data_dir: Path) -> AsyncIterator[Store]:
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = await _lock(data_dir)
        # Other users of this machine can reach loopback, and Redis holds every hidden card.
        port, password = _port_for(data_dir), secrets.token_hex(16)
        url = f"redis://default:{password}@127.0.0.1:{port}"
        _write_private(data_dir / "redis.url", url + "\n")
        _write_private(
            data_dir / "redis.conf",
            f"bind 127.0.0.1\nport {port}\nrequirepass {password}\n"
            'appendonly yes\nappendfsync always\nsave ""\n',
        )
        with (data_dir / "redis.log").open("w") as output:
            minder = subprocess.Popen(
                [sys.executable, "-I", "-c", _MINDER, program, "./redis.conf"],
                cwd=data_dir,
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                pass_fds=[lock],
                # Ctrl-C must reach us alone, so that Redis outlives the last commit.
                start_new_session=True,
            )
        os.close(lock)
    except OSError as error:
        raise StartupError(
            f"Cannot keep games in {data_dir} ({error.strerror}). Pass another --data-dir."
        ) from None
    try:
        store = Store.at(url)
        await _wait_for(store, minder, data_dir)
        yield store
    finally:
        await asyncio.to_thread(minder.communicate)


async def _wait_for(store: Store, minder: subprocess.Popen[bytes], data_dir: Path) -> None:
    patience = time.monotonic() + _STARTING_SECONDS
    while minder.poll() is None and time.monotonic() < patience:
        with contextlib.suppress(StoreError):
            await store.call("DBSIZE")
            return
        await asyncio.sleep(0.03)
    raise StartupError(f"Redis did not start. {data_dir / 'redis.log'} says why.")
