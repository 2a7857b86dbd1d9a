"""Removes a deleted player's name from tables, and from other players' records.

There may be thousands of each. A partition does a few at a time and mails itself the rest, so the
work survives a crash and holds up no batch.
"""

import contextlib
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from ...shared.durations import DAY_MS
from ...shared.model.format import UNREADABLE
from ...shared.model.ids import is_player_id
from ...shared.model.partitions import partition_of, partition_of_player
from ...shared.model.players import HistoryEntry, decode_history_entry
from ...shared.model.tables import PlayerRef, deleted_player
from ...shared.protocol import wire
from ...shared.protocol.commands import EraseName, ReplacePlayer, TableFinished
from ...shared.refusals import Refusal
from ...shared.storage import keys
from ...shared.storage.archive_queue import queue_erasure
from ..runtime.reads import BatchLookup
from .directory import PlayerDirectory

_TABLES_PER_BATCH = 100
_OPPONENTS_PER_BATCH = 5
_KEPT_MENTIONS = 2000


def without_name(players: Sequence[PlayerRef | None], player: str) -> list[PlayerRef | None]:
    return [deleted_player(player) if it and it.id == player else it for it in players]


def _first(replies: Sequence[Any]) -> list[bytes]:
    return list(replies[0])


def _intact(stored: bytes) -> HistoryEntry | None:
    with contextlib.suppress(*UNREADABLE):
        return decode_history_entry(stored)
    return None


class Erasure:
    def __init__(self, players: PlayerDirectory) -> None:
        self._players = players
        self._context = players.context
        self._histories = BatchLookup(lambda it: [("LRANGE", keys.history(it), 0, -1)], _first)
        self._mentions = BatchLookup(lambda it: [("LRANGE", keys.mentions(it), 0, -1)], _first)
        self.lookups = [self._histories, self._mentions]

    def note_mention(self, player: str, holder: str) -> None:
        """`holder` is the id of a table or of another player. It has this player's name, and
        their history may never lead to it."""
        key, context = keys.mentions(player), self._context
        if self._players.get(player).record.erased:
            self._erase_at(holder, player)
            return
        context.write("LPUSH", key, holder)
        context.write("LTRIM", key, 0, _KEPT_MENTIONS - 1)
        context.write("PEXPIRE", key, round(context.site.settings.keep_days * DAY_MS))

    def check_finished(self, event: TableFinished) -> TableFinished:
        """The event without the name of anyone who was deleted while it was on its way."""
        named = [ref.id for ref in event.players if ref and not ref.deleted]
        for player in named:
            if self._players.read(player).erased:
                event = replace(event, players=without_name(event.players, player))
                if self._players.owns(player):
                    for holder in {event.table, *named} - {player}:
                        self._erase_at(holder, player)
            elif event.result is None and self._players.owns(player):
                self.note_mention(player, event.table)
        return event

    def load_for(self, command: EraseName) -> None:
        if command.opponents is None:
            self._histories.want(command.player)
            self._mentions.want(command.player)
        for opponent in self._own(command.opponents or [])[:_OPPONENTS_PER_BATCH]:
            self._histories.want(opponent)
            self._players.cache.want(opponent)

    def erase(self, command: EraseName) -> None:
        player = command.player
        if command.tables is None or command.opponents is None:
            tables, opponents = self._take_history(player)
            if (context := self._context).site.settings.database_url:
                context.writes += queue_erasure(context.partition, player, context.clock.wall)
        else:
            for table in command.tables[:_TABLES_PER_BATCH]:
                self._erase_at(table, player)
            own = self._own(command.opponents)
            for opponent in own[:_OPPONENTS_PER_BATCH]:
                # One damaged record must not stop the rest.
                with contextlib.suppress(Refusal):
                    self._erase_for(opponent, player)
            self._pass_on(player, command.opponents)
            tables, opponents = command.tables[_TABLES_PER_BATCH:], own[_OPPONENTS_PER_BATCH:]
        if tables or opponents:
            self._context.outbox.send(self._context.partition, EraseName(player, tables, opponents))

    def _own(self, players: list[str]) -> list[str]:
        return list(filter(self._players.owns, players))

    def _pass_on(self, player: str, opponents: list[str]) -> None:
        by_partition = defaultdict(list)
        for opponent in opponents:
            if not self._players.owns(opponent):
                by_partition[partition_of_player(opponent)].append(opponent)
        for partition, theirs in by_partition.items():
            self._context.outbox.send(partition, EraseName(player, [], theirs))

    def _take_history(self, player: str) -> tuple[list[str], list[str]]:
        entries = list(filter(None, map(_intact, self._histories[player])))
        holders = {it.decode() for it in self._mentions[player] if it.isascii()}
        holders |= {it.table for it in entries}
        holders |= {ref.id for entry in entries for ref in entry.players if ref} - {player}
        opponents = set(filter(is_player_id, holders))
        self._context.write("DEL", keys.history(player), keys.mentions(player))
        return sorted(holders - opponents), sorted(opponents)

    def _erase_at(self, holder: str, player: str) -> None:
        if is_player_id(holder):
            self._players.send(holder, EraseName(player, [], [holder]))
        else:
            order = ReplacePlayer(holder, deleted_player(player))
            self._context.outbox.send(partition_of(holder), order)

    def _erase_for(self, opponent: str, player: str) -> None:
        key, history, wanted = keys.history(opponent), self._histories[opponent], player.encode()
        for index, stored in enumerate(history):
            if wanted in stored and (entry := _intact(stored)):
                erased = replace(entry, players=without_name(entry.players, player))
                history[index] = wire.encode(erased)
                # By value, since a result in this same batch would shift the indexes.
                self._context.write("LINSERT", key, "AFTER", stored, history[index])
                self._context.write("LREM", key, 1, stored)
        record = self._players.get(opponent).record
        record.results = [
            replace(entry, players=without_name(entry.players, player)) for entry in record.results
        ]
        record.notices = [
            replace(it, player=without_name([it.player], player)[0]) for it in record.notices
        ]
