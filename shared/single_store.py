"""One Redis server. Sentinel and cluster stores are made of these."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator, Callable, Iterable, Sequence
from typing import Any, TypeAlias

import hiredis
from redis import exceptions
from redis.asyncio import ConnectionPool
from redis.asyncio.connection import AbstractConnection

from .store import TIMEOUT_SECONDS, Call, Script, Store, StoreError

# A host and a port.
Endpoint: TypeAlias = tuple[str, int]

MOST_CONNECTIONS = 32
_POLL_SECONDS = 1.5
_LINK_ERRORS = (exceptions.RedisError, OSError)
# Its stub describes a tuple of one word, though it takes any number.
_pack: Callable[[Any], bytes] = hiredis.pack_command


class SingleStore(Store):
    def __init__(
        self, pool: ConnectionPool, address: str, most_connections: int = MOST_CONNECTIONS
    ) -> None:
        self.address = address
        self._pool = pool
        self._idle: list[AbstractConnection] = []
        self._slots = asyncio.Semaphore(most_connections)

    async def attempt(self, calls: Sequence[Call]) -> list[Any]:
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

    async def listen(self, channel: str, silence: float) -> AsyncGenerator[bytes | None, None]:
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

    async def primaries(self) -> Sequence[Store]:
        return [self]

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
                replies[-1].__cause__ = error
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


async def poll(
    servers: Iterable[Store], calls: Sequence[Call], *, enough: int
) -> list[tuple[Store, list[Any]]]:
    """Ask every server at once, until enough have answered. Raises if none does."""
    asked = {asyncio.create_task(server.run(calls)): server for server in servers}
    answers: list[tuple[Store, list[Any]]] = []
    failure: BaseException | None = None
    waiting = set(asked)
    try:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_POLL_SECONDS):
                while waiting and len(answers) < enough:
                    done, waiting = await asyncio.wait(waiting, return_when="FIRST_COMPLETED")
                    for task in done:
                        if task.exception():
                            failure = task.exception()
                        else:
                            answers.append((asked[task], task.result()))
    finally:
        await abandon(waiting)
    if not answers:
        raise failure or StoreError("no reply in time")
    return answers


async def abandon(tasks: Iterable[asyncio.Task[Any]]) -> None:
    tasks = list(tasks)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
