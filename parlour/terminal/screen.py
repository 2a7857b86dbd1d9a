"""All that is printed and asked. Output scrolls above one line for input."""

import asyncio
import contextlib
import io
import re
import sys
import time
from collections.abc import Awaitable, Callable, Iterator
from typing import TypeAlias, TypeVar

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.segment import Segment
from rich.text import Text

from .keyboard import Keyboard

#: What stands before the cursor. It is asked for again as time passes.
Cue: TypeAlias = Callable[[], str]
Outcome = TypeVar("Outcome")

# Control characters, line separators, and the marks that reorder the text around them.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_REDRAW_SECONDS = 0.25
# When piped input has run out, its last move's outcome is still worth this long a wait.
_LINGER_SECONDS = 5


class Leaving(Exception):
    """The player has quit, or input has ended."""


def one_line(words: str) -> str:
    """For others' words, which must not pass for lines of ours."""
    return " ".join(_UNSAFE.sub("\ufffd", words).splitlines())


class Screen:
    def __init__(self) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        self._console = Console(markup=False, emoji=False, highlight=False)
        self._stirred = asyncio.Event()
        self._keyboard = Keyboard(self._stirred.set)
        self._cue: Cue | None = None
        self._secret = False
        self._drawn = ""

    @contextlib.contextmanager
    def listening(self) -> Iterator[None]:
        with self._keyboard.listening():
            yield

    def show(self, *parts: RenderableType, style: str = "") -> None:
        """Every character passes through here, so no site or player can send an escape code."""
        self._draw("")
        for part in parts:
            segments = self._console.render(Text(part, style) if isinstance(part, str) else part)
            for pieces in Segment.split_lines(segments):
                line = Text.assemble(
                    *((_UNSAFE.sub("\ufffd", each.text), each.style or "") for each in pieces)
                )
                line.rstrip()
                self._console.print(line, soft_wrap=True)
        self._redraw()

    def note(self, words: str) -> None:
        self.show(words, style="dim")

    def warn(self, words: str) -> None:
        self.show(words, style="yellow")

    async def ask(self, cue: str = "> ") -> str:
        return (await self._attend(None, lambda: cue, reading=True) or "").strip()

    async def ask_secret(self, cue: str) -> str:
        self._secret = True
        try:
            with self._keyboard.unechoed():
                return await self._attend(None, lambda: cue, reading=True) or ""
        finally:
            self._secret = False

    async def wait(self, work: Awaitable[Outcome], cue: Cue = lambda: "") -> Outcome:
        """Lines typed meanwhile are kept for later."""
        working = asyncio.ensure_future(work)
        await self._attend(working, cue, reading=False)
        return working.result()

    async def line_or(self, news: Awaitable[object], cue: Cue, *, wanted: bool) -> str | None:
        """The next line, or None if the news comes first.

        A person may type at any time, but piped lines are held back until one is `wanted`.
        """
        line = await self._attend(news, cue, reading=wanted or self._keyboard.person)
        return line and line.strip()

    async def _attend(self, news: Awaitable[object] | None, cue: Cue, reading: bool) -> str | None:
        keyboard = self._keyboard
        arrival = asyncio.ensure_future(news or asyncio.Event().wait())
        arrival.add_done_callback(lambda _: self._stirred.set())
        patience = time.monotonic() + (0 if reading or keyboard.person else _LINGER_SECONDS)
        self._cue = cue
        try:
            # News that is already in comes before lines typed ahead of it.
            await asyncio.sleep(0)
            while not arrival.done():
                if reading and keyboard.lines:
                    return self._take_line(cue())
                if keyboard.ended and not keyboard.lines and time.monotonic() >= patience:
                    raise Leaving
                if reading and not keyboard.live and not self._drawn:
                    self._draw(cue())
                self._redraw()
                self._stirred.clear()
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(_REDRAW_SECONDS):
                        await self._stirred.wait()
            arrival.result()
            return None
        finally:
            arrival.cancel()
            self._cue = None
            self._draw("")

    def _take_line(self, cue: str) -> str:
        line = self._keyboard.lines.popleft()
        echo = "" if self._secret else line
        self._cue = None
        if self._drawn and not self._keyboard.live:
            self._drawn, cue = "", ""
        self._draw("")
        self._write(one_line(cue + echo) + "\n")
        return line

    def _redraw(self) -> None:
        if self._cue and self._keyboard.live:
            line = one_line(self._cue() + ("" if self._secret else self._keyboard.typed))
            # A line that wrapped could not be wiped, so a long one scrolls sideways.
            while line and cell_len(line) >= self._console.width:
                line = line[1:]
            self._draw(line)

    def _draw(self, line: str) -> None:
        if line != self._drawn:
            wipe = f"\r{' ' * cell_len(self._drawn)}\r" if self._keyboard.live else "\n"
            self._write(wipe * bool(self._drawn) + one_line(line))
            self._drawn = line

    def _write(self, characters: str) -> None:
        sys.stdout.write(characters)
        sys.stdout.flush()
