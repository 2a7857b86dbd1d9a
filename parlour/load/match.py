"""One game from end to end: new guests connect, create, join, watch, play and disconnect."""

import asyncio
import errno
from collections.abc import Mapping
from random import Random
from time import perf_counter
from typing import Any

from .guest import Guest
from .pace import Timetable
from .tally import Tally

_OVER = ("finished", "abandoned")


class Match:
    """One move is under way at a time, and is timed until the next seat hears of it."""

    def __init__(self, tally: Tally, random: Random, think: float, resign_after: int = 0) -> None:
        self._tally = tally
        self._random = random
        self._think = think
        self._moves_left = resign_after or -1
        self._loop = asyncio.get_running_loop()
        self._guests: list[Guest] = []
        self._timetable: Timetable | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._playing = False
        self._opponent: Guest | None = None
        self._timed_from = 0.0
        self._seq = 0
        self.table = ""
        #: Since when the site has owed an answer. None while a player thinks.
        self.waiting_since: float | None = perf_counter()
        #: None for a game that was played out, or else the reason why it was not.
        self.outcome: asyncio.Future[str | None] = self._loop.create_future()

    async def sit_down(self, url: str, order: Mapping[str, Any]) -> None:
        """Returns once play has begun or has failed to. `order` is the fields of `create`."""
        seating = asyncio.create_task(self._seat_everyone(url, order))
        either: list[asyncio.Future[Any]] = [seating, self.outcome]
        try:
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        finally:
            seating.cancel()

    def end(self, failure: str | None = None) -> None:
        if not self.outcome.done():
            self.outcome.set_result(failure)
        if self._timer:
            self._timer.cancel()
        guests, self._guests, self._opponent, self._playing = self._guests, [], None, False
        for guest in guests:
            # A table left in mid-game would keep the site's clocks and bots busy.
            if failure and self.table:
                guest.leave_and_depart(self.table)
            else:
                guest.depart()

    async def _seat_everyone(self, url: str, order: Mapping[str, Any]) -> None:
        for _ in range(order["seats"]):
            guest = Guest(self._notice, self.end)
            self._guests.append(guest)
            try:
                await guest.arrive(url)
            except OSError as error:
                self.end("too_many_files" if error.errno == errno.EMFILE else "cannot_connect")
                return
            if self.table:
                await guest.ask("join", table=self.table)
            else:
                self.table = (await guest.ask("create", **order)).table or ""
            await guest.ask("watch", table=self.table)
        if self._think:
            self._timetable = Timetable(self._think, perf_counter(), self._random)
        self._playing = True
        self._carry_on()

    def _notice(self, guest: Guest) -> None:
        if guest is self._opponent and guest.seq > self._seq:
            self._tally.delays.append(perf_counter() - self._timed_from)
            self._opponent, self._seq = None, guest.seq
        if self._playing and not self._opponent and not self._timer:
            self._carry_on()

    def _carry_on(self) -> None:
        for seat, guest in enumerate(self._guests):
            if guest.view.prompt and guest.seq >= self._seq:
                self._take_turn(seat)
                return
        if self._guests and all(guest.view.status in _OVER for guest in self._guests):
            self.end()

    def _take_turn(self, seat: int) -> None:
        now = perf_counter()
        due = self._timetable.take() if self._timetable else now
        if due > now:
            self.waiting_since = None
            self._timer = self._loop.call_later(due - now, self._move, seat, due)
        else:
            self._move(seat, due)

    def _move(self, seat: int, due: float) -> None:
        guest = self._guests[seat]
        self._timer = None
        self.waiting_since = now = perf_counter()
        if not guest.view.prompt:
            # The site's clock took the turn while the player thought.
            self._carry_on()
            return
        # A timer may also fire a little early.
        self._timed_from, self._seq = min(due, now), guest.seq
        self._opponent = self._guests[(seat + 1) % len(self._guests)]
        if self._moves_left:
            self._moves_left -= 1
            guest.move(self.table, guest.view.prompt, self._random)
        else:
            guest.tell("leave", table=self.table)
