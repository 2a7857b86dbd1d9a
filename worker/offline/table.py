"""One person's table against bots. It takes the socket's requests and gives the socket's frames."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeAlias

from msgspec.structs import replace

from ...shared.engine.log import replay
from ...shared.engine.views import events_for
from ...shared.model.ids import new_table_id
from ...shared.model.table_encoding import decode_table, encode_table
from ...shared.model.tables import PlayerRef, ReplyTo, Seat, TableRecord
from ...shared.protocol import commands, presenters, wire
from ...shared.refusals import Refusal
from ...shared.rules.actions import Move
from ...shared.rules.description import Scalar
from ...shared.rules.game import Game
from ...shared.settings import Settings
from ..bots.hints import find_hint
from ..bots.levels import checked_level
from ..rules.inline import InlineRunner
from ..rules.runner import BotCall
from ..runtime.clock import PartitionClock
from ..runtime.idempotency import IdempotencyLog
from ..tables.logic import (
    bot_turns,
    events,
    hints,
    presence,
    requests,
    seating,
    settling,
    take_backs,
)
from ..tables.logic.change import Change, Environment
from ..tables.logic.schedule import NOTHING_SCHEDULED
from .bots import OfflineBots

#: Takes the table to store, if it has changed, and the frames to show once it is stored.
Output: TypeAlias = Callable[[bytes | None, list[bytes]], None]

_PLAYER = "offline"
_SEAT = 0


async def _no_other_process(call: BotCall) -> Move:
    raise RuntimeError("OfflineBots calls the game's bots itself")


class OfflineTable:
    """Call `deal` or `restore`, and then `receive` for each request."""

    _record: TableRecord

    def __init__(self, game: Game[Any], settings: Settings, output: Output) -> None:
        self._game = game
        self._output = output
        self._lines: list[bytes] = []
        self._bots = OfflineBots(game, self._lines, settings.bot_effort)
        games = {game.id: InlineRunner(game, _no_other_process)}
        clock = PartitionClock(int(time.time() * 1000), 0)
        self._env = Environment(settings, clock, games, lambda: new_table_id(0))
        self._schedule = NOTHING_SCHEDULED
        self._jobs: set[asyncio.Task[None]] = set()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def id(self) -> str:
        return self._record.id

    def deal(self, name: str, seats: int, options: Mapping[str, Scalar], level: str | None) -> None:
        bot = Seat(bot=checked_level(self._game.description, level))
        players = [Seat(PlayerRef(_PLAYER, name)), *[bot] * (seats - 1)]
        order = commands.OpenTable(
            *(self._env.new_table_id(), self._game.id, players, dict(options), "none", "link"),
            host=_PLAYER,
            rated=False,
        )
        self._record = seating.new_record(self._env, order)
        self._change(seating.open_table, order)

    def restore(self, stored: bytes) -> None:
        record, *self._lines[:] = stored.split(b"\n")
        self._record = decode_table(record)
        if self._record.version != self._game.version:
            raise Refusal("game_missing")
        # No time passes at a table that is closed.
        self._env.clock.paused = self._env.clock.wall - self._record.last_move

    def close(self) -> None:
        for each in (*self._jobs, self._timer):
            if each:
                each.cancel()

    def receive(self, request: wire.Request) -> None:
        reply, player = ReplyTo("", 0, request.id), self._record.seats[_SEAT].person
        try:
            match request:
                case wire.Act():
                    self._change(requests.act, _PLAYER, request, reply)
                    return
                case wire.Hint():
                    self._change(hints.ask, _PLAYER, request, reply)
                    return
                case wire.Watch():
                    self._output(None, [self._snapshot(request)])
                    self._change(presence.begin_watching, _PLAYER, asked=True)
                    return
                case wire.TakeBack():
                    self._change(take_backs.take_back, _PLAYER, request, lambda: self._lines)
                case wire.Leave():
                    self._change(requests.apply_once, player, request)
            answer: wire.Message = wire.Ok(request.id)
        except Refusal as refusal:
            answer = wire.error_for(request.id, refusal)
        self._output(None, [wire.encode(answer)])

    def _change(self, decide: Callable[..., object], *arguments: Any, **named: Any) -> None:
        clock = self._env.clock
        clock.tick()
        clock.settled = clock.now
        # No request is ever sent twice here, so none need be remembered.
        change = Change(self._env, self._record, self._schedule, [_PLAYER], IdempotencyLog(), ())
        decide(change, *arguments, **named)
        due = settling.settle(change)
        before, self._record, self._schedule = self._record, change.record, change.schedule
        frames = [frame for event in change.events if (frame := self._carry_out(event))]
        if self._record == before:
            self._output(None, frames)
        else:
            stored = b"\n".join([encode_table(self._record), *self._lines])
            self._output(stored, frames or [self._update(self._record)])
        if self._timer:
            self._timer.cancel()
        if due is not None:
            wait = (due - clock.now) / 1000
            self._timer = asyncio.get_running_loop().call_later(wait, self._change, lambda _: None)

    def _carry_out(self, event: events.TableEvent) -> bytes | None:
        """Returns the frame that the event calls for, if any."""
        match event:
            case events.GameAdvanced(before, step, record, move):
                self._lines.append(step.line)
                asked = move.reply.request if move and move.reply else None
                return self._update(record, events_for(step.facts, _SEAT), before.seq, asked)
            case events.MovesTakenBack(record):
                del self._lines[record.state.position.seq :]
                return self._update(record)
            case events.RequestAnswered(_, answer):
                return wire.encode(answer)
            case events.RequestRefused(reply, refusal):
                return wire.encode(wire.error_for(reply.request, refusal))
            case events.BotMoveNeeded(request):
                self._start(lambda: self._bots.choose(request), bot_turns.receive_move)
            case events.HintNeeded(request):
                self._start(lambda: find_hint(self._bots, request), hints.receive)
        return None

    def _start(self, job: Callable[[], Awaitable[object]], decide: Callable[..., None]) -> None:
        async def run() -> None:
            # Thinking blocks this thread, so the last move is first given time to be stored.
            await asyncio.sleep(0.05)
            self._change(decide, await job())

        task = asyncio.create_task(run())
        self._jobs.add(task)
        task.add_done_callback(self._jobs.discard)

    def _snapshot(self, request: wire.Watch) -> bytes:
        after = self._record.state.position.seq if request.after is None else request.after
        missed = presenters.missed_events(replay(self._lines), after, _SEAT)
        return self._update(self._record, missed, after, request.id)

    def _update(
        self,
        record: TableRecord,
        happened: list[Any] | None = None,
        after: int | None = None,
        request: str | None = None,
    ) -> bytes:
        since = record.state.position.seq if after is None else after
        update = presenters.update(record, _SEAT, happened or [], since, 0, with_room=True)
        return wire.encode(replace(update, id=request))
