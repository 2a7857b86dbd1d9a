"""Reads and writes the archive's rows as they are, for backups and for moving between databases."""

from collections.abc import AsyncIterator, Iterable, Sequence
from itertools import groupby, islice
from typing import Any

from sqlalchemy import Connection, LargeBinary, MetaData, Table, select

from . import schema
from .queries import Queries, insert_into
from .revision import REVISION, VERSION_TABLE
from .rows import RawRow

_ROWS_AT_ONCE = 500


def _reflect(connection: Connection) -> MetaData:
    """Our tables as this database has them, at whatever revision. Nothing in them is unpacked."""
    found = MetaData()
    found.reflect(connection, only=lambda name, _: name in schema.metadata.tables)
    for table in found.tables.values():
        for column in table.columns:
            if isinstance(column.type, LargeBinary):
                column.type = schema.Binary()
    return found


async def is_empty(queries: Queries) -> bool:
    for table in schema.metadata.sorted_tables:
        if (await queries.connection.execute(select(*table.primary_key).limit(1))).first():
            return False
    return True


async def read_rows(queries: Queries) -> AsyncIterator[list[RawRow]]:
    """Yield every row, some at a time. Each player's history comes together, latest first."""
    for table in (await queries.connection.run_sync(_reflect)).sorted_tables:
        query = select(table)
        if table.name == schema.history.name:
            order = (table.c.player, table.c.ended, table.c.table_id)
            query = query.order_by(*(column.desc() for column in order))
        # SQLAlchemy's names are a subclass of `str`, which msgspec does not encode.
        name, *columns = map(str, [table.name, *query.selected_columns.keys()])
        async for rows in (await queries.connection.stream(query)).partitions(_ROWS_AT_ONCE):
            yield [RawRow(name, dict(zip(columns, row, strict=True))) for row in rows]


async def add_rows(queries: Queries, rows: Iterable[RawRow]) -> None:
    """A row that is there already stays as it is."""
    tables = (await queries.connection.run_sync(_reflect)).tables
    for name, alike in groupby(rows, lambda row: row.table):
        fields = (row.fields for row in alike)
        while some := list(islice(fields, _ROWS_AT_ONCE)):
            await _add(queries, tables[name], some)


async def _add(queries: Queries, table: Table, rows: Sequence[dict[str, Any]]) -> None:
    insert = insert_into(queries.connection.dialect.name, table).on_conflict_do_nothing()
    await queries.connection.execute(insert, rows)


async def fill_empty(queries: Queries, rows: Iterable[RawRow], revision: str) -> None:
    """Put rows of that revision into an empty archive, and then migrate them."""
    from .migrations.upgrade import upgrade

    connection = queries.connection
    await connection.run_sync((await connection.run_sync(_reflect)).drop_all)
    await connection.exec_driver_sql(f"DELETE FROM {VERSION_TABLE}")
    await connection.run_sync(upgrade, revision)
    await add_rows(queries, rows)
    await connection.run_sync(upgrade, REVISION)
