"""The way to Redis: pipelines of plain commands, never retried behind the caller's back."""

import asyncio
import contextlib
import hashlib
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from typing import Any, TypeAlias
from urllib.parse import urlsplit

import hiredis
from redis import exceptions
from redis.asyncio import ConnectionPool
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from .settings import StartupError

Argument: TypeAlias = str | bytes | int
Call: TypeAlias = tuple[Argument, ...]

TIMEOUT_SECONDS = 2.5
_MOST_CONNECTIONS = 32
_LINK_ERRORS = (exceptions.RedisError, OSError)
# Its stub describes a tuple of one word, though it takes any number.
_pack: Callable[[Any], bytes] = hiredis.pack_command


class StoreError(Exception):
    """Redis is away or refused. Whether a write took effect is unknown."""


class Script:
    """A Lua script. `when_full` lets it write at `maxmemory`, so that a full Redis can drain."""

    _by_digest: dict[Argument, "Script"] = {}  # noqa: RUF012

    def __init__(self, body: str, *, when_full: bool = False) -> None:
        self.body = body
        self.source = "#!lua flags=allow-oom\n" + body if when_full else body
        self.digest = hashlib.sha1(self.source.encode(), usedforsecurity=False).hexdigest()
        self._by_digest[self.digest] = self

    def __call__(self, keys: Sequence[str], *arguments: Argument) -> Call:
        return ("EVALSHA", self.digest, len(keys), *keys, *arguments)

    @classmethod
    def named_by(cls, call: Call) -> "Script":
        return cls._by_digest[call[1]]


class Store:
    def __init__(self, pool: ConnectionPool, address: str) -> None:
        #: Where it is, without any password.
        self.address = address
        self._pool = pool
        self._idle: list[AbstractConnection] = []
        self._slots = asyncio.Semaphore(_MOST_CONNECTIONS)

    @classmethod
    def at(cls, url: str) -> "Store":
        try:
            pool = ConnectionPool.from_url(
                url, protocol=2, retry=Retry(NoBackoff(), 0), socket_timeout=None
            )
            parts = urlsplit(url)
        except ValueError:
            raise StartupError("The Redis URL should look like redis://HOST:6379/0.") from None
        return cls(pool, f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}")

    async def __aenter__(self) -> "Store":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def attempt(self, calls: Sequence[Call]) -> list[Any]:
        """Send independent calls together. One that Redis refuses has a `StoreError` as reply."""
        if not calls:
            return []
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS), self._slots:
                connection = self._idle.pop() if self._idle else self._connection()
                try:
                    replies = await self._exchange(connection, calls)
                except BaseException:
                    await connection.disconnect(nowait=True)
                    raise
                self._idle.append(connection)
                return replies
        except _LINK_ERRORS as error:
            # If one connection has broken, the idle ones probably have too.
            await self.close()
            raise StoreError(str(error) or "no reply in time") from error

    async def run(self, calls: Sequence[Call]) -> list[Any]:
        """Like `attempt`, but any refusal is raised."""
        replies = await self.attempt(calls)
        for reply in replies:
            if isinstance(reply, StoreError):
                raise reply
        return replies

    async def call(self, *call: Argument) -> Any:
        return (await self.run([call]))[0]

    async def read_streams(self, cursors: Mapping[str, str], count: int, wait: float) -> list[Any]:
        """Pairs of a stream and its entries after the cursor, waiting a while for the first."""
        streams: list[Any] | None = await self.call(
            *("XREAD", "COUNT", count),
            *(("BLOCK", int(wait * 1000) + 1) if wait > 0 else ()),
            *("STREAMS", *cursors, *cursors.values()),
        )
        return streams or []

    async def listen(self, channel: str, silence: float) -> AsyncIterator[bytes | None]:
        """None once subscribed, then each message. Ends after `silence` seconds without one."""
        connection = self._connection()
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await connection.send_command("SUBSCRIBE", channel)
            while reply := await connection.read_response(timeout=silence):
                yield reply[2] if reply[0] == b"message" else None
        except _LINK_ERRORS as error:
            raise StoreError(str(error) or "no reply in time") from error
        finally:
            await connection.disconnect(nowait=True)

    async def close(self) -> None:
        idle, self._idle = self._idle, []
        for connection in idle:
            with contextlib.suppress(*_LINK_ERRORS):
                await connection.disconnect(nowait=True)

    def _connection(self) -> AbstractConnection:
        connection: AbstractConnection = self._pool.make_connection()  # type: ignore[no-untyped-call]
        return connection

    async def _exchange(self, connection: AbstractConnection, calls: Sequence[Call]) -> list[Any]:
        await connection.send_packed_command(b"".join(map(_pack, calls)))
        replies: list[Any] = []
        forgotten = []
        for index in range(len(calls)):
            try:
                replies.append(await connection.read_response())
            except exceptions.ResponseError as error:
                replies.append(StoreError(str(error)))
                if isinstance(error, exceptions.NoScriptError):
                    forgotten.append(index)
        if forgotten:
            # Those scripts did not run, so sending their text cannot run them twice.
            spelt_out = [
                ("EVAL", Script.named_by(calls[index]).source, *calls[index][2:])
                for index in forgotten
            ]
            again = await self._exchange(connection, spelt_out)
            for index, reply in zip(forgotten, again, strict=True):
                replies[index] = reply
        return replies
