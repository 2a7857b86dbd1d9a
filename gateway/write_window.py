"""How long a gateway gathers commands between its writes to Redis.

Most of what a move costs belongs to its batch: a wake-up, round trips and a flush to disk. So a
busy gateway writes less often, though never so seldom that a player could feel it.
"""

_QUIET_COMMANDS_A_SECOND = 80
_MS_FOR_EACH_MORE = 0.1
_LONGEST_MS = 28
_COUNTED_SECONDS = 0.5


class WriteWindow:
    def __init__(self, now: float) -> None:
        self.milliseconds = 0
        self._counting_since = now
        self._commands = 0

    def count(self, commands: int, sockets: int, now: float) -> None:
        """Note a write of that many commands, made while that many sockets were open."""
        self._commands += commands
        elapsed = now - self._counting_since
        if elapsed >= _COUNTED_SECONDS:
            # A few programs that play flat out would only be slowed, and gain no larger batches.
            load = min(self._commands / elapsed, sockets)
            wanted = int((load - _QUIET_COMMANDS_A_SECOND) * _MS_FOR_EACH_MORE)
            self.milliseconds = max(0, min(wanted, _LONGEST_MS))
            self._counting_since, self._commands = now, 0
