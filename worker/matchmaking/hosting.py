"""Tables that a player opens, and requests to join one. The table's status answers both."""

from ...shared.model.partitions import partition_of
from ...shared.model.players import TableMembership
from ...shared.model.tables import ReplyTo, Seat
from ...shared.protocol import wire
from ...shared.protocol.commands import ForwardedRequest, OpenTable
from ...shared.refusals import Refusal
from ..bots.levels import checked_level
from ..placement import choose_table_id
from ..players.memberships import check_table_limit, reserve
from ..players.player import Player
from ..rules.runner import Runners
from ..runtime.context import PartitionContext
from .checks import checked_game, checked_options


class Hosting:
    def __init__(self, context: PartitionContext, games: Runners) -> None:
        self._context = context
        self._games = games

    def create(self, player: Player, request: wire.Create, reply: ReplyTo) -> None:
        """A repeat sends the order again for the same table, which then only answers."""
        context = self._context
        game = checked_game(self._games, request.game, request.seats)
        options = checked_options(game, request.options)
        if not 0 <= request.bots < request.seats:
            raise Refusal("bad_bots", limit=request.seats - 1)
        level, free = checked_level(game, request.level), request.seats - 1 - request.bots
        table = earlier = player.requests.outcome(request.id)
        if not table:
            check_table_limit(player, context)
            player.record.ticket = None
            table = choose_table_id(context.site)
            player.requests.record(request.id, context.clock.now, table)
            player.record.tables[table] = TableMembership(game.id)
        order = OpenTable(
            table,
            game.id,
            [Seat(player.record.player), *[Seat()] * free, *[Seat(bot=level)] * request.bots],
            options,
            request.clock or ("fast" if request.public and free else "none"),
            "public" if request.public else "link",
            public=request.public,
            manual=request.manual,
            host=player.id,
            reply=reply,
            rated=request.rated is not False and not request.hints,
            hints=request.hints,
            repeat=bool(earlier),
        )
        context.outbox.send(partition_of(table), order)

    def join(self, player: Player, request: wire.Join | wire.Rematch, reply: ReplyTo) -> None:
        reserve(player, self._context, request.table, reply)
        forwarded = ForwardedRequest(
            request.table, player.record.player, request, reply, blocked_by=player.record.blocked_by
        )
        self._context.outbox.send(partition_of(request.table), forwarded)
