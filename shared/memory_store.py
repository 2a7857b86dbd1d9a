"""A store inside this process, for machines with no Redis server and for fast tests."""

from collections.abc import Sequence
from typing import Any

from fakeredis import FakeAsyncRedis, FakeServer

from .store import Call, Script, Store


class MemoryStore(Store):
    def __init__(self) -> None:
        redis = FakeAsyncRedis(server=FakeServer(), protocol=2, socket_timeout=None)
        super().__init__(redis.connection_pool, "memory")
        self._digests: dict[Script, bytes] = {}

    async def attempt(self, calls: Sequence[Call]) -> list[Any]:
        return await super().attempt([await self._unflagged(call) for call in calls])

    async def _unflagged(self, call: Call) -> Call:
        """fakeredis cannot read a script's line of flags, and has no use for it."""
        if call[0] != "EVALSHA":
            return call
        script = Script.named_by(call)
        if script not in self._digests:
            self._digests[script] = await self.call("SCRIPT", "LOAD", script.body)
        return ("EVALSHA", self._digests[script], *call[2:])
