"""Connections and transactions, on SQLite or PostgreSQL. All that differs between them is here."""

import asyncio
import contextlib
import sqlite3
from collections.abc import AsyncIterator
from importlib import import_module
from pathlib import Path
from typing import Literal, TypeAlias

import asyncpg
from sqlalchemy import URL, Connection, event, inspect, text
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from .errors import ArchiveError
from .queries import Queries
from .revision import REVISION, VERSION_TABLE
from .urls import Location

#: A `snapshot` sees the database as it was at its start. Only one `write` runs at a time.
Access: TypeAlias = Literal["read", "snapshot", "write"]

_CONNECT_SECONDS = 3
_SQLITE_BUSY_SECONDS = 20
_FAILURES = (
    *(SQLAlchemyError, OSError, sqlite3.Error),
    *(asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError),
)
_BEGIN: dict[tuple[str, Access], list[str]] = {
    ("sqlite", "read"): ["BEGIN"],
    ("sqlite", "snapshot"): ["BEGIN", f"SELECT 1 FROM {VERSION_TABLE}"],
    ("sqlite", "write"): ["BEGIN IMMEDIATE"],
    ("postgresql", "read"): [],
    ("postgresql", "snapshot"): ["SET TRANSACTION ISOLATION LEVEL REPEATABLE READ", "SELECT 1"],
    ("postgresql", "write"): [
        # The timeout frees the lock from a worker that has frozen or been cut off.
        "SELECT set_config('idle_in_transaction_session_timeout', '15s', true),"
        " pg_advisory_xact_lock(hashtext('parlour archive'))"
    ],
}


class Database:
    def __init__(self, location: Location) -> None:
        self._path = location.path
        self._address = location.address
        self._engine = _sqlite(location.path) if location.path else _postgresql(location)
        self._migrated = False

    @contextlib.asynccontextmanager
    async def transaction(self, access: Access) -> AsyncIterator[Queries]:
        """Commits on leaving. Any failure of the database comes out as an `ArchiveError`."""
        try:
            if not self._migrated:
                await self._migrate()
            async with self._begin(access) as queries:
                yield queries
        except _FAILURES as error:
            # SQLAlchemy's own message goes on to quote the statement.
            reason = str(getattr(error, "orig", None) or error).partition("\n")[0]
            raise ArchiveError(self._address, reason or "no reply in time") from error

    async def close(self) -> None:
        await self._engine.dispose()

    @contextlib.asynccontextmanager
    async def _begin(self, access: Access) -> AsyncIterator[Queries]:
        async with self._engine.begin() as connection:
            for statement in _BEGIN[connection.dialect.name, access]:
                await connection.exec_driver_sql(statement)
            yield Queries(connection)

    async def _migrate(self) -> None:
        if self._path:
            await asyncio.to_thread(_create_file, self._path)
        async with self._begin("read") as queries:
            revision = await queries.connection.run_sync(_revision)
        if revision > REVISION:
            raise ArchiveError(
                self._address, f"it has revision {revision}, which needs a newer Parlour"
            )
        if revision < REVISION:
            # In a thread, since importing Alembic would hold up every table of this process.
            module = await asyncio.to_thread(import_module, ".migrations.upgrade", __package__)
            async with self._begin("write") as queries:
                await queries.connection.run_sync(module.upgrade, REVISION)
        self._migrated = True


def _revision(connection: Connection) -> str:
    """Empty for a new database."""
    if not inspect(connection).has_table(VERSION_TABLE):
        return ""
    return connection.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}")) or ""


def _create_file(path: Path) -> None:
    """Private, since it holds every deal. With a write-ahead log, readers wait for no writer."""
    path.touch(mode=0o600)
    with contextlib.closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")


def _sqlite(path: Path) -> AsyncEngine:
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        connect_args={"timeout": _SQLITE_BUSY_SECONDS},
        hide_parameters=True,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        # A game leaves Redis after its commit, so that must be on disk.
        connection.cursor().execute("PRAGMA synchronous = FULL")
        # Otherwise a deleted player's name would stay in the file's free space.
        connection.cursor().execute("PRAGMA secure_delete = ON")

    return engine


def _postgresql(location: Location) -> AsyncEngine:
    return create_async_engine(
        "postgresql+asyncpg://",
        connect_args={
            "dsn": location.dsn,
            "password": location.password,
            "timeout": _CONNECT_SECONDS,
        },
        hide_parameters=True,
        pool_pre_ping=True,
        pool_size=4,
        max_overflow=0,
    )
