"""One table in a worker's memory: its seats, its game, its bots and what must be stored."""

import logging
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..shared import keys, wire
from ..shared.commands import BotMove, ReplyTo, TableNews
from ..shared.engine import play
from ..shared.records import Seat, TableRecord, pack_log, unpack_log
from ..shared.refusals import Refusal
from ..shared.rules.actions import Move
from ..shared.rules.errors import RulesError
from ..shared.rules.game import Game
from ..shared.store import Call
from .audience import Audience
from .bots import RANDOM_LEVEL, THINKING_SECONDS, BotJob
from .keeper import Context, Resident, Watcher
from .receipts import KEEP_MS, Receipts
from .referee import Referee

_DAY_MS = 24 * 60 * 60 * 1000
_PAUSED_RECHECK_MS = 10_000
_QUICK_BOT_RETRIES = 20

log = logging.getLogger(__name__)


class _Thinking(NamedTuple):
    prompt: int
    retry_at: int
    tries: int


class Room(Resident):
    __slots__ = (
        *("_changed", "_context", "_lines", "_packed", "_referee", "_stored_lines", "_thinking"),
        *("audience", "record"),
    )

    def __init__(
        self,
        context: Context,
        record: TableRecord,
        receipts: Receipts,
        lines: Sequence[bytes] = (),
        packed: bytes | None = None,
    ) -> None:
        super().__init__(record.id, receipts)
        self.record = record
        self.audience = Audience(context, record)
        self._context = context
        self._referee = Referee(record, context.site.settings, context.clock.loaded_at)
        self._lines = list(lines)
        self._stored_lines = len(lines)
        self._packed = packed
        self._thinking: dict[int, _Thinking] = {}
        self._changed = False

    def _installed_game(self) -> Game[Any] | None:
        game = self._context.site.games.get(self.record.game)
        return game if game and game.version == self.record.version else None

    def _game(self) -> Game[Any]:
        game = self._installed_game()
        if game is None:
            raise Refusal("game_missing")
        return game

    # Seats

    def sit(self, players: Sequence[wire.Player]) -> None:
        """Give each player the first free seat, and start the game if that fills the table."""
        record = self.record
        if record.state.position.over:
            raise Refusal("table_closed")
        free = [seat for seat in record.seats if seat.free]
        if len(free) < len(players):
            raise Refusal("table_full")
        opening = None
        if len(free) == len(players):
            try:
                opening = play.start(self._game(), record.state, len(record.seats))
            except RulesError as error:
                raise self._fault(error) from None
        now = self._context.clock.now
        for seat, player in zip(free, players, strict=False):
            seat.player, seat.away_since = player, now
        self._changed = True
        self.audience.reseat()
        self._referee.note_presence(self.audience.includes, now)
        if opening:
            for index in range(len(record.seats)):
                # Time spent away from an open table does not count against anyone's grace.
                self._referee.give_back(index, now)
            self._advance(opening)

    def leave(self, seat: int) -> None:
        record = self.record
        status, player = record.state.position.status, record.seats[seat].player
        if status == "playing":
            self._advance(play.concede(record.state, seat, "resigned"))
        elif status == "open" and player:
            record.seats[seat] = Seat()
            self._changed = True
            self.audience.reseat()
            self.report(left=[player.id])

    def report(
        self, reply: ReplyTo | None = None, seat: int | None = None, left: Sequence[str] = ()
    ) -> None:
        """Tell the lobby how the table stands."""
        record = self.record
        players = [each.player.id for each in record.seats if each.player]
        status = record.state.position.status
        news = TableNews(record.id, record.game, status, players, list(left), reply, seat)
        self._context.outbox.send(keys.LOBBY, news)

    # Watching

    def watch(
        self, watcher: Watcher, player: str, request: str | None = None, after: int | None = None
    ) -> None:
        """`request` is None when a gateway renews the watch, which is no sign of the player."""
        seat, position = self.record.seat_of(player), self.record.state.position
        self.audience.add(watcher, player)
        if seat is not None and not position.over:
            if request is not None and self.record.seats[seat].held:
                self._room_changed(self._referee.give_back(seat, self._context.clock.now))
            self._note_presence(only=seat)
            if self.audience.room_changed:
                self.audience.show(position, (), skip=watcher)
        since = None
        if after is not None and after < position.seq:
            since = (after, unpack_log(self._packed) if self._packed else self._lines)
        self.audience.catch_up(watcher, seat, request, since)

    def watched(self) -> bool:
        return bool(self.audience)

    def drop_gateway(self, gateway: str, *, died: bool) -> bool:
        watchers = self.audience.through(gateway)
        present = [
            index for index in range(len(self.record.seats)) if self.audience.includes(index)
        ]
        for watcher in watchers:
            self.audience.remove(watcher)
        for index in present:
            if died and not self.audience.includes(index):
                self._referee.cut_off(index, self._context.clock.now)
        return bool(watchers)

    def _note_presence(self, only: int | None = None) -> None:
        seats, includes = self.record.seats, self.audience.includes

        def present(index: int) -> bool:
            # In the middle of a batch, another seat's watch may be just about to be renewed.
            return includes(index) if only in (None, index) else seats[index].away_since is None

        self._room_changed(self._referee.note_presence(present, self._context.clock.now))

    def _room_changed(self, changed: bool = True) -> None:
        if changed:
            self._changed = self.audience.room_changed = True

    # Moves

    def act(self, seat: int, request: wire.Act, reply: ReplyTo) -> None:
        step = self._step(seat, request.prompt, Move(request.action, request.value))
        self._room_changed(self._referee.give_back(seat, self._context.clock.now))
        self._advance(step, (seat, reply))

    def take_bot_move(self, move: BotMove) -> None:
        seat, thinking = self.record.seats[move.seat], self._thinking.get(move.seat)
        timed_out = self._referee.timed_out(move.seat, self._context.clock.settled)
        if not (seat.bot or seat.held or timed_out):
            return
        try:
            step = self._step(move.seat, move.prompt, Move(move.action, move.value))
        except Refusal as refusal:
            if refusal.code == "illegal_move" and thinking and thinking.tries < _QUICK_BOT_RETRIES:
                self._thinking[move.seat] = thinking._replace(retry_at=0)
            return
        if timed_out:
            seat.timeouts += 1
            self._room_changed()
        self._advance(step)

    def _step(self, seat: int, prompt: int, move: Move) -> play.Step:
        try:
            return play.apply(self._game(), self.record.state, seat, prompt, move)
        except RulesError as error:
            raise self._fault(error) from None

    def _fault(self, error: RulesError) -> Refusal:
        log.error("%s has a fault at table %s.", self.record.game, self.id, exc_info=error)
        return Refusal("rules_fault")

    def _advance(self, step: play.Step, asker: tuple[int, ReplyTo] | None = None) -> None:
        before = self.record.state.position
        self.record.state = step.state
        self._lines.append(step.line)
        self._changed = True
        self._referee.start_clocks(self._context.clock.now)
        if step.state.position.over:
            # The room now holds the seed.
            self._room_changed()
            self.report()
        self.audience.show(before, step.facts, asker)

    # After each batch

    def settle(self) -> int | None:
        record, clock, referee = self.record, self._context.clock, self._referee
        if record.state.position.over:
            return None
        self._note_presence()
        game = self._installed_game()
        if game is None:
            referee.restart(clock.now)
        while not record.state.position.over and (ruling := referee.ruling(clock.settled)):
            if ruling.verdict == "hold":
                referee.hold(ruling.seat)
                self._room_changed()
            elif ruling.verdict == "forfeit":
                self._advance(play.concede(record.state, ruling.seat, "timeout"))
            else:
                self._advance(play.abandon(record.state))
        if record.state.position.over:
            return None
        if self.audience.room_changed:
            self.audience.show(record.state.position, ())
        if game is None:
            return clock.now + _PAUSED_RECHECK_MS
        self._ask_bots(game)
        retries = (each.retry_at for each in self._thinking.values())
        return min([referee.next_due(clock.settled), *retries])

    def _ask_bots(self, game: Game[Any]) -> None:
        record, context = self.record, self._context
        asked, self._thinking = self._thinking, {}
        for index, prompt in record.state.position.prompts.items():
            seat = record.seats[index]
            late = self._referee.timed_out(index, context.clock.settled)
            if not (seat.bot or seat.held or late):
                continue
            thinking = asked.get(index)
            if thinking is None or thinking.prompt != prompt.id:
                thinking = _Thinking(prompt.id, 0, 0)
            if thinking.retry_at <= context.clock.settled:
                level = seat.bot or next(iter(game.bots), RANDOM_LEVEL)
                # A bot whose move keeps being refused or lost gives way to chance.
                level = level if thinking.tries < 2 else RANDOM_LEVEL
                delay = 0 if late or thinking.tries else context.site.settings.bot_delay
                lines = tuple(self._lines)
                context.bot_jobs.append(
                    BotJob(self.id, game.id, level, index, record.state, lines, delay)
                )
                retry_at = context.clock.now + round((delay + THINKING_SECONDS + 1) * 1000)
                thinking = _Thinking(prompt.id, retry_at, thinking.tries + 1)
            self._thinking[index] = thinking

    def writes(self) -> list[Call]:
        if not self._changed:
            return []
        self._changed = False
        key, record = keys.table(self.id), self.record
        if not record.state.position.over:
            fresh, self._stored_lines = self._lines[self._stored_lines :], len(self._lines)
            appends: list[Call] = [("RPUSH", f"{key}:log", line) for line in fresh]
            return [("SET", key, wire.encode(record)), *appends]
        kept = round(self._context.site.settings.keep_days * _DAY_MS)
        if not record.state.position.seats:
            # No game was played, so it need only outlast the repeats of requests that name it.
            kept = KEEP_MS
        self._packed = self._packed or pack_log(self._lines)
        self._lines = []
        return [
            ("SET", key, wire.encode(record), "PX", kept),
            ("SET", f"{key}:replay", self._packed, "PX", kept),
            ("DEL", f"{key}:log"),
        ]
