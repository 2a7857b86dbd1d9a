"""Runs bots aside, in processes of their own, and posts their moves back as commands."""

import asyncio
import contextlib
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import dataclass
from random import Random
from typing import Any

from ..shared import keys, wire
from ..shared.commands import BotMove, Parcel, post
from ..shared.engine.play import TableState
from ..shared.engine.sight import as_json, sight_from_log, sight_of
from ..shared.rules.actions import Move
from ..shared.rules.bots import random_bot
from ..shared.rules.game import Game
from ..shared.store import Store, StoreError

RANDOM_LEVEL = "random"
# After this long a search is given up, and the seat makes a random move.
THINKING_SECONDS = 5

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class BotJob:
    table: str
    game: str
    level: str
    seat: int
    state: TableState
    lines: Sequence[bytes]
    delay: float


class BotRunner:
    def __init__(self, worker: str, store: Store, games: Mapping[str, Game[Any]]) -> None:
        self._worker = worker
        self._store = store
        self._games = games
        self._pool: ProcessPoolExecutor | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, job: BotJob) -> None:
        task = asyncio.create_task(self._play(job))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if self._pool:
            self._pool.shutdown(wait=False)
            for child in multiprocessing.active_children():
                child.kill()

    async def _play(self, job: BotJob) -> None:
        move, _ = await asyncio.gather(self._choose(job), asyncio.sleep(job.delay))
        prompt = job.state.position.prompts[job.seat].id
        command = BotMove(job.table, job.seat, prompt, move.action, move.value)
        parcel = wire.encode(Parcel(self._worker, [command]))
        # If this is lost, the table's timer asks again.
        with contextlib.suppress(StoreError):
            await self._store.call(*post(keys.partition_of(job.table), parcel))

    async def _choose(self, job: BotJob) -> Move:
        if job.level in self._games[job.game].bots:
            search = (job.game, job.level, job.seat, job.state.options, job.lines)
            try:
                thinking = self._processes().submit(_think, time.time(), *search)
                # Cancelling a pool's future races with the pool's own end.
                return await asyncio.shield(_retrieved(asyncio.wrap_future(thinking)))
            except Exception as error:
                log.warning("The %s bot of %s failed: %r", job.level, job.game, error)
                if isinstance(error, BrokenExecutor):
                    self._pool = None
        return random_bot(sight_of(job.state.position, job.state.options, job.seat, [], Random()))

    def _processes(self) -> ProcessPoolExecutor:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(
                max_workers=max(1, min(4, (os.cpu_count() or 1) // 2)),
                mp_context=multiprocessing.get_context("spawn"),
                initializer=_begin_thinking,
                initargs=([type(game) for game in self._games.values()],),
            )
        return self._pool


def _retrieved(future: asyncio.Future[Move]) -> asyncio.Future[Move]:
    """Nobody may be left to hear that it failed, which asyncio would report as an error."""
    future.add_done_callback(lambda done: done.cancelled() or done.exception())
    return future


# The rest runs in the bots' processes.

_games: dict[str, Game[Any]] = {}


def _begin_thinking(kinds: Sequence[type[Game[Any]]]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGALRM, _give_up)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    for kind in kinds:
        game = _games[kind.id] = kind()
        game.prepare()
    if hasattr(os, "nice"):
        os.nice(5)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _give_up(*_: object) -> None:
    raise TimeoutError(f"no move within {THINKING_SECONDS} s")


def _think(
    asked_at: float,
    game: str,
    level: str,
    seat: int,
    options: Mapping[str, Any],
    lines: Sequence[bytes],
) -> Move:
    # Time in the queue counts, so that a pool that has fallen behind catches up.
    signal.setitimer(signal.ITIMER_REAL, max(0.001, asked_at + THINKING_SECONDS - time.time()))
    try:
        action, value = _games[game].bots[level](sight_from_log(lines, options, seat, Random()))
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
    return Move(str(action), as_json(value))
