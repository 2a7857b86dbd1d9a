"""Restores a backup's archive into Redis, for a site that has no database.

It writes the keys that such a site would have written, so an archive that is added later takes
them over.
"""

from collections.abc import Iterable
from itertools import groupby, islice
from typing import Any

from ..gateway.records import read_intact
from ..shared.archive.rows import CHAT, RawRow, decompressed
from ..shared.model.players import KEPT_GAMES, decode_history_entry
from ..shared.storage import keys
from ..shared.storage.store import Call, Store
from .key_copy import KEYS_AT_ONCE


async def unarchive(store: Store, rows: Iterable[RawRow], lifetime_ms: int) -> None:
    """What Redis already has is newer, and stays. Tables expire after `lifetime_ms`."""
    for name, alike in groupby(rows, lambda row: row.table):
        fields = (row.fields for row in alike)
        if name == "history":
            for player, games in groupby(fields, lambda row: row["player"]):
                await _add_history(store, player, list(islice(games, KEPT_GAMES)))
        elif name == "attachments":
            for row in fields:
                await _add_chat(store, row)
        elif name == "finished_tables":
            while some := list(islice(fields, KEYS_AT_ONCE)):
                await store.run([it for row in some for it in _table_writes(row, lifetime_ms)])


def _table_writes(row: dict[str, Any], lifetime_ms: int) -> list[Call]:
    values = {keys.table(row["id"]): decompressed(row["record"])}
    if row["log"]:
        values[keys.packed_table_log(row["id"])] = row["log"]
    return [
        call
        for key, value in values.items()
        for call in (("SET", key, value, "NX"), ("PEXPIRE", key, lifetime_ms))
    ]


async def _add_chat(store: Store, row: dict[str, Any]) -> None:
    if row["name"] == CHAT and row["expires"]:
        key = keys.table_chat(row["table_id"])
        if not await store.call("EXISTS", key):
            await store.call("RPUSH", key, *decompressed(row["value"]).splitlines())
        await store.call("PEXPIREAT", key, row["expires"])


async def _add_history(store: Store, player: str, games: list[dict[str, Any]]) -> None:
    key = keys.history(player)
    stored, lifetime = await store.run([("LRANGE", key, 0, -1), ("PTTL", keys.player(player))])
    known = {entry.table for entry in read_intact(decode_history_entry, stored, "a history entry")}
    older = [row["entry"] for row in games if row["table_id"] not in known]
    # A guest's history expires with their record.
    if older and lifetime != -2:
        await store.call("RPUSH", key, *older)
        if lifetime > 0:
            await store.call("PEXPIRE", key, lifetime)
