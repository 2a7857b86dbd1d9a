"""The requests that an entity has recently granted, so that a repeat has no second effect."""

from collections.abc import Iterable
from itertools import dropwhile

import msgspec

from ...shared.durations import MINUTE_MS
from ...shared.protocol import wire
from ...shared.storage import keys
from ...shared.storage.store import Call

KEEP_MS = 10 * MINUTE_MS
_SLACK_MS = MINUTE_MS
_MOST_SEARCHED_BYTES = 4096

_decode = msgspec.json.Decoder(tuple[str, int, str]).decode


def _is_readable(line: bytes) -> bool:
    try:
        _decode(line)
    except (msgspec.DecodeError, ValueError):
        return False
    return b"\n" not in line


class IdempotencyLog:
    """Stored as a list of `[key, time, outcome]`, oldest first."""

    __slots__ = ("_earlier", "_kept_until", "_latest", "_unsaved")

    def __init__(self, stored: Iterable[bytes] = ()) -> None:
        self._unsaved: tuple[bytes, ...] = ()
        self._kept_until = 0
        # A damaged entry is passed over. At worst, its request can be applied a second time.
        self._reset_to(filter(_is_readable, stored))

    def _reset_to(self, lines: Iterable[bytes]) -> None:
        # The latest entries are kept as lines of one string, which takes a third of a dict's
        # memory. When that is too long to search quickly, they move to the dict.
        self._latest = b""
        self._earlier: dict[str, bytes] | None = None
        for line in lines:
            self._add(line)

    def _add(self, line: bytes) -> None:
        self._latest += b"\n" + line
        if len(self._latest) > _MOST_SEARCHED_BYTES:
            self._earlier = self._earlier or {}
            self._earlier |= {_decode(each)[0]: each for each in self._latest.split(b"\n")[1:]}
            self._latest = b""

    def outcome(self, key: str) -> str | None:
        """What was recorded when the request was granted, or None if it has not been."""
        found = self._latest.find(b"\n[" + wire.encode(key))
        if found >= 0:
            return _decode(self._latest[found + 1 :].partition(b"\n")[0])[2]
        if self._earlier and key in self._earlier:
            return _decode(self._earlier[key])[2]
        return None

    def recorded_at(self, key: str) -> int | None:
        return next((at for each, at, _ in map(_decode, self._lines()) if each == key), None)

    def record(self, key: str, now: int, outcome: str = "") -> None:
        line = wire.encode((key, now, outcome))
        self._add(line)
        self._unsaved += (line,)

    def mark_unsaved(self) -> None:
        """Have every entry written again, for a list that has been deleted."""
        self._unsaved, self._kept_until = tuple(self._lines()), 0

    def _lines(self) -> list[bytes]:
        return [*(self._earlier or {}).values(), *self._latest.split(b"\n")[1:]]

    def take_writes(self, entity_key: str, now: int) -> list[Call]:
        if not self._unsaved:
            return []
        key = keys.requests_of(entity_key)
        writes: list[Call] = [("RPUSH", key, each) for each in self._unsaved]
        self._unsaved = ()
        if self._kept_until >= now + KEEP_MS:
            return writes
        # The list's life is extended and its old entries dropped once a minute, not once a move.
        self._kept_until = now + KEEP_MS + _SLACK_MS
        writes.append(("PEXPIRE", key, KEEP_MS + _SLACK_MS))
        lines = self._lines()
        recent = list(dropwhile(lambda line: _decode(line)[1] <= now - KEEP_MS, lines))
        if len(recent) < len(lines):
            self._reset_to(recent)
            writes.append(("LTRIM", key, -len(recent), -1))
        return writes
