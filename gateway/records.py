"""Reads players and tables from Redis. Only workers write them."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import msgspec
import orjson

from ..shared.model.format import UNREADABLE
from ..shared.model.players import PlayerRecord, decode_player
from ..shared.model.table_encoding import decode_table
from ..shared.model.tables import TableRecord
from ..shared.storage import keys
from ..shared.storage.store import Store, StoreError
from ..shared.storage.wrong_types import is_wrong_type
from .limits import TokenBucket

T = TypeVar("T")

# The parts of a player's record on which neither their identity nor their admission depends.
_DISPENSABLE = ("ticket", "match", "tables", "results", "stats", "bot_stats", "achievements")

log = logging.getLogger(__name__)

# The same value may be read every second, and must not fill the log.
_skip_warnings = TokenBucket(rate=1 / 60, burst=10)


def read_or_skip(decode: Callable[[Any], T], stored: Any, what: str) -> T | None:
    """None if the reply is empty or cannot be read. `what` names the item in the log."""
    if isinstance(stored, StoreError) and not is_wrong_type(stored):
        raise stored
    try:
        if isinstance(stored, StoreError):
            raise ValueError(stored)
        return decode(stored) if stored else None
    except UNREADABLE as error:
        if _skip_warnings.take():
            log.warning("Skipped %s that is damaged or from a newer release: %.200r", what, error)
        return None


def read_intact(decode: Callable[[Any], T], values: Iterable[Any], what: str) -> list[T]:
    """The values that can be read, so that one cannot spoil a whole list."""
    return [it for each in values if (it := read_or_skip(decode, each, what)) is not None]


async def read_player(store: Store, player: str) -> PlayerRecord | None:
    """Raises if the record cannot be read, since to skip it could lift a ban."""
    stored = await store.call("GET", keys.player(player))
    return _decode_known_parts(stored) if stored else None


async def read_players(store: Store, players: Iterable[str]) -> list[PlayerRecord | None]:
    """For lists. A player who is missing or cannot be read is None."""
    stored = await store.pipeline([("GET", keys.player(each)) for each in players])
    return [read_or_skip(_decode_known_parts, each, "a player") for each in stored]


def _decode_known_parts(stored: bytes) -> PlayerRecord:
    """Leaves out a table or a result that cannot be read, rather than lock its player out."""
    try:
        return decode_player(stored)
    except msgspec.ValidationError:
        fields = orjson.loads(stored)
        if not isinstance(fields, dict):
            raise
    parts = {name: fields.pop(name) for name in _DISPENSABLE if name in fields}
    decode_player(orjson.dumps(fields))

    def fits(name: str, value: object) -> bool:
        alone = orjson.dumps(fields | {name: value})
        return read_or_skip(decode_player, alone, "part of a player") is not None

    known = {}
    for name, part in parts.items():
        if isinstance(part, list):
            part = [item for item in part if fits(name, [item])]
        elif isinstance(part, dict) and not fits(name, part):
            part = {key: item for key, item in part.items() if fits(name, {key: item})}
        if fits(name, part):
            known[name] = part
    return decode_player(orjson.dumps(fields | known))


async def read_players_by_id(store: Store, players: Iterable[str]) -> dict[str, PlayerRecord]:
    return {record.id: record for record in await read_players(store, players) if record}


async def read_intact_tables(store: Store, tables: Iterable[str]) -> list[TableRecord]:
    """Leaves out those that are missing or damaged, so that one cannot lock its players out."""
    stored = await store.pipeline([("GET", keys.table(each)) for each in tables])
    records = []
    for each in stored:
        records += read_intact(decode_table, [each], "a table")
        # A player may have a hundred, and other sockets must not wait for them all.
        await asyncio.sleep(0)
    return records
