"""The queues: a Redis list of player ids for each game and seat count, longest waiting first.

The rest of each entry is in memory only. After a claim, the players' partitions send it again.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import takewhile
from typing import Any

import msgspec

from ...shared import metrics
from ...shared.durations import DAY_MS
from ...shared.model.ids import is_player_id
from ...shared.model.partitions import partition_of, partition_of_player
from ...shared.model.players import Match
from ...shared.model.tables import Seat
from ...shared.protocol import commands, wire
from ...shared.protocol.commands import QueueEntry
from ...shared.storage import keys
from ...shared.storage.site import ALIVE_MS
from ...shared.storage.store import Call
from ...shared.storage.wrong_types import items_or_empty
from ..placement import choose_table_id
from ..players.ratings import all_met_enough
from ..rules.runner import Runners
from ..runtime.context import PartitionContext
from ..runtime.reads import BatchLookup, Read

_decode_match = msgspec.json.Decoder(Match).decode


def _first_compatible(waiting: Sequence[QueueEntry], seats: int) -> list[QueueEntry]:
    """The longest waiting players to fill a table, with no block between any two, or nobody."""
    for start in range(len(waiting) - seats + 1):
        chosen: list[QueueEntry] = []
        for entry in waiting[start:]:
            if all(_may_meet(entry, other) for other in chosen):
                chosen.append(entry)
            if len(chosen) == seats:
                return chosen
    return []


def _may_meet(first: QueueEntry, second: QueueEntry) -> bool:
    return first.player.id not in second.blocked and second.player.id not in first.blocked


class Queues:
    def __init__(self, context: PartitionContext, games: Runners) -> None:
        self._context = context
        # By game and seat count, and then in the list's order. None is an entry yet to be sent.
        self._lists: dict[tuple[str, int], dict[str, QueueEntry | None]] = {
            (game, seats): {} for game, rules in games.items() for seats in rules.description.seats
        }
        # The lists that this batch has changed, each with those who have joined it and still wait.
        # They are stored when it ends, so one who is matched at once is never written.
        self._changed: defaultdict[tuple[str, int], dict[str, None]] = defaultdict(dict)
        # After a claim, those who have yet to be heard from. For a while nobody overtakes them.
        self._awaited: set[str] = set()
        #: By player. News of a ticket may cross with its match, and must not queue it again.
        self.last_matches = BatchLookup[Match | None](
            lambda player: [("GET", keys.last_match(player))],
            lambda replies: _decode_match(replies[0]) if replies[0] else None,
        )

    def read_lists(self) -> Read:
        calls: list[Call] = [("LRANGE", keys.queue(*it), 0, -1) for it in self._lists]
        return Read(calls, partial(self._restore, calls))

    def _restore(self, calls: Sequence[Call], replies: Sequence[Any]) -> None:
        lists = items_or_empty(calls, replies)
        for (queue, waiting), stored in zip(self._lists.items(), lists, strict=True):
            for entry in stored:
                if not is_player_id(player := entry.decode(errors="replace")):
                    self._context.write("LREM", keys.queue(*queue), 0, entry)
                    self._changed.setdefault(queue, {})
                    continue
                waiting[player] = None
                self._awaited.add(player)
                self._tell(player, commands.RecheckTicket(player, *queue))

    def load_for(self, update: commands.UpdateTicket) -> None:
        if not update.is_new:
            self.last_matches.want(update.entry.player.id)

    def update(self, update: commands.UpdateTicket) -> None:
        entry = update.entry
        player, queue = entry.player.id, (entry.ticket.game, entry.ticket.seats)
        match = None if update.is_new else self.last_matches[player]
        if match and match.ticket == entry.ticket:
            self._tell(player, commands.TicketMatched(player, match))
            return
        waiting = self._lists.setdefault(queue, {})
        if player not in waiting:
            self._changed[queue][player] = None
        waiting[player] = entry
        if entry.ready:
            self._awaited.discard(player)
            self._match(*queue)

    def withdraw(self, player: str, game: str, seats: int) -> None:
        self._remove(player, game, seats)
        if player in self._awaited:
            self._awaited.remove(player)
            self._match(game, seats)

    def _remove(self, player: str, game: str, seats: int) -> None:
        self._lists.setdefault((game, seats), {}).pop(player, None)
        if player in (unstored := self._changed[game, seats]):
            del unstored[player]
        else:
            self._context.write("LREM", keys.queue(game, seats), 0, player)

    def end_batch(self) -> None:
        clock = self._context.clock
        if self._awaited and clock.now > clock.loaded_at + ALIVE_MS:
            self._awaited.clear()
            for queue in self._lists:
                self._match(*queue)
        while self._changed:
            queue, unstored = self._changed.popitem()
            self._context.write_many("RPUSH", keys.queue(*queue), [(it,) for it in unstored])
            length = len(self._lists[queue])
            self._context.write("HSET", keys.WAITING, "{}:{}".format(*queue), length)

    def _match(self, game: str, seats: int) -> None:
        """Seat the longest waiting of those who are ready."""
        waiting = self._lists[game, seats]
        while len(waiting) >= seats:
            in_turn = takewhile(lambda player: player not in self._awaited, waiting)
            ready = [entry for player in in_turn if (entry := waiting[player]) and entry.ready]
            if not (chosen := _first_compatible(ready, seats)):
                return
            self._open_table(game, chosen)

    def _open_table(self, game: str, chosen: list[QueueEntry]) -> None:
        context = self._context
        table = choose_table_id(context.site)
        for entry in chosen:
            player = entry.player.id
            self._remove(player, game, len(chosen))
            self.last_matches[player] = match = Match(table, entry.ticket)
            context.write("SET", keys.last_match(player), wire.encode(match), "PX", DAY_MS)
            metrics.QUEUE_WAIT.observe(max(0, context.clock.wall - entry.ticket.since) / 1000)
        order = commands.OpenTable(
            table,
            game,
            [Seat(entry.player) for entry in chosen],
            {},
            "fast",
            "queue",
            public=True,
            rated=not all_met_enough({it.player.id: it.met_enough for it in chosen}),
            tickets={it.player.id: it.ticket.request for it in chosen},
        )
        context.outbox.send(partition_of(table), order)

    def _tell(self, player: str, command: commands.Command) -> None:
        self._context.outbox.send(partition_of_player(player), command)
