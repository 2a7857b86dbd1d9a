"""Play now: a bot's seat at a table that is under way, or else a new table with bots.

The player's partition checks the request, the lobby suggests tables, and each table decides.
"""

from dataclasses import dataclass

from msgspec import UNSET
from msgspec.structs import replace

from ...shared.model.partitions import LOBBY, partition_of
from ...shared.model.tables import ReplyTo, Seat, TableSummary
from ...shared.protocol import wire
from ...shared.protocol.commands import FindSeat, OpenTable
from ...shared.refusals import Refusal
from ...shared.rules.description import Scalar
from ..bots.levels import checked_level
from ..placement import choose_table_id
from ..players.memberships import RESERVED_MS, reserve
from ..players.player import Player
from ..rules.runner import Runners
from ..runtime.context import PartitionContext
from .checks import checked_game, checked_options

# Each costs a trip to the table's partition and back, and the player is waiting for their cards.
_MOST_TABLES_ASKED = 4
# A table that has just declined someone is asked last for this long.
_DECLINED_MS = 10_000


def request_seat(
    context: PartitionContext, games: Runners, player: Player, request: wire.PlayNow, reply: ReplyTo
) -> None:
    """A repeat searches again, and so finds the seat that the first one got."""
    if _is_under_way(player, request.id, context.clock.now):
        # Two searches at once could end at two tables. The client asks again.
        raise Refusal("unavailable")
    rules = games.get(request.game)
    usual = rules.description.usual_seats if rules else 0
    count = usual if request.seats is None else request.seats
    game = checked_game(games, request.game, count)
    options, level = checked_options(game, request.options), checked_level(game, request.level)
    earlier, record = player.requests.outcome(request.id), player.record
    table = earlier or choose_table_id(context.site)
    reserve(player, context, table, reply)
    if not earlier:
        player.requests.record(request.id, context.clock.now, table)
    seats = [Seat(record.player), *[Seat(bot=level)] * (count - 1)]
    order = OpenTable(table, game.id, seats, options, "fast", "play_now", public=True, rated=False)
    search = FindSeat(
        record.player,
        reply,
        request.seats,
        None if request.options is None else options,
        [*record.blocked, *record.blocked_by],
        replace(order, host=player.id, reply=reply, repeat=bool(earlier)),
    )
    context.outbox.send(LOBBY, search)


def note_answered(player: Player, request_id: str, now: int) -> None:
    player.requests.record(f"{request_id} answered", now)


def _is_under_way(player: Player, request_id: str, now: int) -> bool:
    asked = player.requests.recorded_at(request_id)
    if asked is None or asked <= now - RESERVED_MS:
        return False
    return player.requests.outcome(f"{request_id} answered") is None


@dataclass(slots=True)
class _KnownTable:
    seats: int
    options: dict[str, Scalar]
    #: The ids of those who sit there, or have been sent there since its last status.
    players: set[str]
    declined_at: int = 0

    def suits(self, search: FindSeat) -> bool:
        if search.seats not in (None, self.seats) or search.options not in (None, self.options):
            return False
        has_room = len(self.players) < self.seats and self.players.isdisjoint(search.avoid)
        return has_room or search.player.id in self.players


class SeatFinder:
    """The lobby's index of Play-now tables. It is rebuilt from the public lists after a claim."""

    def __init__(self, context: PartitionContext) -> None:
        self._context = context
        # By game and then by id, oldest first.
        self._tables: dict[str, dict[str, _KnownTable]] = {}

    def note(self, table: str, summary: TableSummary | None) -> None:
        """`summary` is None for a table that is not, or no longer, listed."""
        if summary is None:
            for tables in self._tables.values():
                tables.pop(table, None)
        elif summary.drop_in_options is not UNSET:
            players = {each.id for each in summary.players}
            known = _KnownTable(summary.seats, summary.drop_in_options, players)
            self._tables.setdefault(summary.game, {}).setdefault(table, known).players = players

    def find(self, search: FindSeat) -> None:
        order, now = search.otherwise, self._context.clock.now
        tables = self._tables.setdefault(order.game, {})
        if search.table:
            search = replace(search, declined=[*search.declined, search.table])
            if declining := tables.get(search.table):
                declining.declined_at = now

        def appeal(table: str) -> tuple[bool, bool, int]:
            known = tables[table]
            willing = known.declined_at < now - _DECLINED_MS
            return search.player.id in known.players, willing, len(known.players)

        # Of equals the newest is taken, since it has the most left to play.
        suitable = [
            it for it in reversed(tables) if it not in search.declined and tables[it].suits(search)
        ]
        if suitable and len(search.declined) < _MOST_TABLES_ASKED:
            table = max(suitable, key=appeal)
            tables[table].players.add(search.player.id)
            self._context.outbox.send(partition_of(table), replace(search, table=table))
        else:
            # It is noted at once, so that people who ask together sit together.
            tables[order.table] = _KnownTable(len(order.seats), order.options, {search.player.id})
            self._context.outbox.send(partition_of(order.table), order)
