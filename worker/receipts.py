"""The requests that a table or a player has recently granted, so that a repeat does nothing."""

from collections.abc import Iterable

import msgspec

from ..shared import wire
from ..shared.store import Call

KEEP_MS = 10 * 60 * 1000
_SLACK_MS = 60 * 1000

_decode = msgspec.json.Decoder(tuple[int, str, str]).decode


class Receipts:
    """Stored as a list of `[time, request, outcome]`, oldest first."""

    __slots__ = ("_granted", "_kept_until", "_key", "_unsaved")

    def __init__(self, key: str, stored: Iterable[bytes] = ()) -> None:
        self._key = key
        self._granted = {request: (at, outcome) for at, request, outcome in map(_decode, stored)}
        self._unsaved: list[bytes] = []
        self._kept_until = 0

    def outcome(self, request: str) -> str | None:
        """What was noted when the request was granted, or None if it was not."""
        granted = self._granted.get(request)
        return None if granted is None else granted[1]

    def grant(self, request: str, now: int, outcome: str = "") -> None:
        self._granted[request] = (now, outcome)
        self._unsaved.append(wire.encode((now, request, outcome)))

    def writes(self, now: int) -> list[Call]:
        if not self._unsaved:
            return []
        writes: list[Call] = [("RPUSH", self._key, each) for each in self._unsaved]
        self._unsaved = []
        if self._kept_until >= now + KEEP_MS:
            return writes
        # The list's life is extended and its old entries dropped once a minute, not once a move.
        self._kept_until = now + KEEP_MS + _SLACK_MS
        writes.append(("PEXPIRE", self._key, KEEP_MS + _SLACK_MS))
        before = len(self._granted)
        while self._granted:
            request, (at, _) = next(iter(self._granted.items()))
            if at > now - KEEP_MS:
                break
            del self._granted[request]
        if len(self._granted) < before:
            writes.append(("LTRIM", self._key, -len(self._granted), -1))
        return writes
