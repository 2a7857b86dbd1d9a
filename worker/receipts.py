"""The requests that a table or a player has recently granted, so that a repeat does nothing."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable
from itertools import islice

import msgspec

from ..shared import wire
from ..shared.store import Call

KEEP_MS = 10 * 60 * 1000
_SLACK_MS = 60 * 1000

_decode = msgspec.json.Decoder(tuple[int, str, str]).decode


class Receipts:
    """Stored as a list of `[time, request, outcome]`, oldest first."""

    __slots__ = ("_kept_until", "_key", "_outcomes", "_times", "_unsaved")

    def __init__(self, key: str, stored: Iterable[bytes] = ()) -> None:
        self._key = key
        # In step with each other. A tuple for each request would take twice the memory.
        self._outcomes: dict[str, str] = {}
        self._times = array("q")
        self._unsaved: tuple[bytes, ...] = ()
        self._kept_until = 0
        for at, request, outcome in map(_decode, stored):
            self._note(request, at, outcome)

    def _note(self, request: str, at: int, outcome: str) -> None:
        if request not in self._outcomes:
            self._times.append(at)
        self._outcomes[request] = outcome

    def outcome(self, request: str) -> str | None:
        """What was noted when the request was granted, or None if it was not."""
        return self._outcomes.get(request)

    def grant(self, request: str, now: int, outcome: str = "") -> None:
        self._note(request, now, outcome)
        self._unsaved += (wire.encode((now, request, outcome)),)

    def writes(self, now: int) -> list[Call]:
        if not self._unsaved:
            return []
        writes: list[Call] = [("RPUSH", self._key, each) for each in self._unsaved]
        self._unsaved = ()
        if self._kept_until >= now + KEEP_MS:
            return writes
        # The list's life is extended and its old entries dropped once a minute, not once a move.
        self._kept_until = now + KEEP_MS + _SLACK_MS
        writes.append(("PEXPIRE", self._key, KEEP_MS + _SLACK_MS))
        if old := bisect_right(self._times, now - KEEP_MS):
            self._outcomes = dict(islice(self._outcomes.items(), old, None))
            del self._times[:old]
            writes.append(("LTRIM", self._key, -len(self._outcomes), -1))
        return writes
