"""The archive's tables as the latest migration leaves them. Times are Redis's milliseconds."""

import zlib

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Dialect,
    Index,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    cast,
)

from .rows import decompressed

# Compared byte by byte, so that both databases and Python put ids in the same order.
_Id = Text().with_variant(Text(collation="C"), "postgresql")


class Binary(TypeDecorator[bytes]):
    impl = LargeBinary
    cache_ok = True

    def column_expression(self, column: ColumnElement[bytes]) -> ColumnElement[bytes]:
        """SQLite lets any column hold text, which is what an edit by hand leaves there."""
        return cast(column, self)


class _Compressed(Binary):
    cache_ok = True

    def process_bind_param(self, value: bytes | None, dialect: Dialect) -> bytes | None:
        return None if value is None else zlib.compress(value, 1)

    def process_result_value(self, value: bytes | None, dialect: Dialect) -> bytes | None:
        return None if value is None else decompressed(value)


metadata = MetaData()

finished_tables = Table(
    "finished_tables",
    metadata,
    Column("id", _Id, primary_key=True),
    Column("game", _Id, nullable=False),
    Column("created", BigInteger, nullable=False),
    Column("ended", BigInteger, nullable=False),
    Column("record", _Compressed, nullable=False),
    Column("log", Binary),
    Index("finished_tables_by_end", "ended"),
)

attachments = Table(
    "attachments",
    metadata,
    Column("table_id", _Id, primary_key=True),
    Column("name", _Id, primary_key=True),
    Column("expires", BigInteger),
    Column("value", _Compressed, nullable=False),
    Index("attachments_by_expiry", "expires"),
)

history = Table(
    "history",
    metadata,
    Column("table_id", _Id, primary_key=True),
    Column("player", _Id, primary_key=True),
    Column("ended", BigInteger, nullable=False),
    Column("game", _Id, nullable=False),
    Column("private", Boolean, nullable=False),
    # Ids, each with a space on both sides.
    Column("players", _Id, nullable=False),
    Column("entry", Binary, nullable=False),
    # It holds all that a filter needs, so a history is counted without reading its entries.
    Index("history_by_player", "player", "ended", "table_id", "game", "private", "players"),
)

# The tables whose record, chat or history entries hold a player's name.
mentions = Table(
    "mentions",
    metadata,
    Column("player", _Id, primary_key=True),
    Column("table_id", _Id, primary_key=True),
    sqlite_with_rowid=False,
)

# When each deleted player was deleted, for games of theirs that arrive afterwards.
erasures = Table(
    "erasures",
    metadata,
    Column("player", _Id, primary_key=True),
    Column("at", BigInteger, nullable=False),
)
