"""A table's latest lines of chat."""

from collections.abc import Sequence

import msgspec

from ...shared import wire
from ...shared.store import Call

_KEPT_LINES = 50
_KEPT_SECONDS = 7 * 24 * 60 * 60

_decode = msgspec.json.Decoder(wire.ChatLine).decode


class Chat:
    __slots__ = ("_key", "_unsaved", "lines")

    def __init__(self, key: str, stored: Sequence[bytes]) -> None:
        self.lines = [_decode(line) for line in stored]
        self._key = key
        self._unsaved = 0

    def add(self, player: wire.Player, seat: int | None, text: str, at: int) -> wire.ChatLine:
        number = self.lines[-1].number + 1 if self.lines else 1
        self.lines = [*self.lines[1 - _KEPT_LINES :], wire.ChatLine(number, player, seat, text, at)]
        self._unsaved += 1
        return self.lines[-1]

    def writes(self) -> list[Call]:
        if not self._unsaved:
            return []
        fresh, self._unsaved = self.lines[-self._unsaved :], 0
        return [
            ("RPUSH", self._key, *map(wire.encode, fresh)),
            ("LTRIM", self._key, -_KEPT_LINES, -1),
            ("EXPIRE", self._key, _KEPT_SECONDS),
        ]
