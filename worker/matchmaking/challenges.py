"""Challenges. Two players never have two in one game, because one of them decides for the pair.

A challenge to a player is checked in the challenger's partition, then in the rival's, and is then
decided in that of the pair's owner, whose record has every challenge between the two.
"""

from msgspec.structs import replace

from ...shared.model.partitions import owner_of_pair, partition_of
from ...shared.model.players import TableMembership
from ...shared.model.policy import MOST_INVITATIONS_FOR_GUESTS
from ...shared.model.tables import PlayerRef, ReplyTo, Seat
from ...shared.protocol import wire
from ...shared.protocol.commands import (
    AcceptOpenChallenge,
    ForwardedRequest,
    JoinRefused,
    OpenTable,
    ProposeChallenge,
    RematchOpened,
)
from ...shared.refusals import Refusal
from ..placement import choose_table_id
from ..players import recent
from ..players.directory import PlayerDirectory
from ..players.memberships import RESERVED_MS, check_table_limit, current_reservations, reserve
from ..players.player import Player, own_request_key
from ..rules.runner import Runners
from .checks import checked_game, checked_options

# The rival of a challenge that is open to anyone.
_ANYONE = ""


class Challenges:
    def __init__(self, players: PlayerDirectory, games: Runners) -> None:
        self._context = players.context
        self._players = players
        self._games = games

    def challenge(self, player: Player, request: wire.Challenge, reply: ReplyTo) -> None:
        self.propose(player, request, ForwardedRequest("", player.record.player, request, reply))

    def propose(self, player: Player, request: wire.Challenge, asked: ForwardedRequest) -> None:
        """In the challenger's partition. `asked` is what an existing table would be sent."""
        game = checked_game(self._games, request.game, 2)
        order = OpenTable(
            choose_table_id(self._context.site),
            game.id,
            [Seat(asked.player), Seat()],
            checked_options(game, request.options),
            "leisure",
            "challenge",
            public=request.opponent is None and request.public,
            host=player.id,
            reply=asked.reply,
            rated=request.rated is not False and not request.hints,
            public_result=request.public,
            hints=request.hints,
        )
        if request.opponent is None:
            self._open_to_anyone(player, asked, order, by_link=not request.public)
        elif request.opponent == player.id:
            raise Refusal("challenge_self")
        elif not self._players.could_exist(request.opponent):
            raise Refusal("unknown_player")
        else:
            self._propose_to(request.opponent, player, asked, order)

    def _open_to_anyone(
        self, player: Player, asked: ForwardedRequest, order: OpenTable, *, by_link: bool
    ) -> None:
        """A player may have one that is listed and one by link, in each game."""
        key = self._new_request_key(player, asked)
        if key is None:
            return
        tables, wanted = player.record.tables, (order.game, _ANYONE, by_link)
        alike = (table for table, it in tables.items() if (it.game, it.rival, it.by_link) == wanted)
        if table := next(alike, None):
            reserve(player, self._context, table, asked.reply)
            self._send(replace(asked, table=table))
        else:
            check_table_limit(player, self._context)
            player.record.ticket = None
            tables[order.table] = TableMembership(order.game, rival=_ANYONE, by_link=by_link)
            self._send(order)
        player.requests.record(key, self._context.clock.now, table or order.table)

    def _propose_to(
        self, rival: str, player: Player, asked: ForwardedRequest, order: OpenTable
    ) -> None:
        clock, game, error = self._context.clock, order.game, None
        proposed = {
            it.challenge[1]: it.table
            for it in current_reservations(player, clock.now)
            if it.challenge and it.challenge[0] == rival
        }
        # Any number of requests for one challenge take one place in the limit.
        table = _against(player, rival, game) or proposed.get(game) or order.table
        reserve(player, self._context, table, asked.reply, (rival, game))
        try:
            others = sum(it != game and not _has_reported(player, rival, it) for it in proposed)
            recent.check_may_invite(player.record, rival, clock.wall, on_their_way=others)
        except Refusal as refusal:
            error = wire.error_for(asked.reply.request, refusal)
        self._players.send(rival, ProposeChallenge(asked, rival, order, error))

    def receive(self, proposal: ProposeChallenge) -> None:
        owner = owner_of_pair(proposal.asked.player.id, proposal.rival)
        if not proposal.rival_checked:
            proposal = self._checked_by_rival(proposal)
        if self._players.owns(owner):
            self._decide(self._players.get(owner), proposal)
        else:
            self._players.send(owner, proposal)

    def _checked_by_rival(self, proposal: ProposeChallenge) -> ProposeChallenge:
        rival, order, error = (
            self._players.get_known(proposal.rival),
            proposal.order,
            proposal.error,
        )
        if not (error or self._keep_room(rival, proposal.asked.player, order.game)):
            error = wire.error_for(proposal.asked.reply.request, Refusal("too_many_invitations"))
        order = replace(order, seats=[order.seats[0], Seat(rival.record.player, invited=True)])
        return replace(proposal, order=order, error=error, rival_checked=True)

    def _keep_room(self, rival: Player, challenger: PlayerRef, game: str) -> bool:
        """Count an invitation towards the rival's limit, or return false."""
        now, tables = self._context.clock.now, rival.record.tables
        limit = self._context.site.settings.tables_per_player
        rival.invitations_due = due = {
            key: at for key, at in rival.invitations_due.items() if at > now - RESERVED_MS
        }
        coming = sum(key != (challenger.id, game) and not _against(rival, *key) for key in due)
        room = limit if challenger.account else min(limit, MOST_INVITATIONS_FOR_GUESTS)
        if (
            challenger.id in rival.record.blocked
            or sum(each.invited for each in tables.values()) + coming >= room
            # A challenge can be accepted by moving, which does not pass the limit on tables.
            or len(tables) + coming >= 2 * limit
        ):
            return False
        due[challenger.id, game] = now
        return True

    def _decide(self, owner: Player, proposal: ProposeChallenge) -> None:
        asked, order, challenger = proposal.asked, proposal.order, proposal.asked.player.id
        key = self._new_request_key(owner, asked)
        if key is None:
            return
        other = proposal.rival if owner.id == challenger else challenger
        if table := _against(owner, other, order.game, asked.closed_table):
            # To challenge back is to accept.
            self._send(replace(asked, table=table))
        elif proposal.error:
            self._players.send(challenger, JoinRefused(challenger, asked.reply, proposal.error))
            return
        else:
            membership = TableMembership(order.game, rival=other, invited=other == challenger)
            owner.record.tables[order.table] = membership
            if played := asked.rematch_of:
                opener = None if played.opener is None else int(played.opener != challenger)
                order = replace(order, opener=opener, previous=played.table, chat=played.chat)
                self._send(RematchOpened(played.table, order.table, self._context.partition))
            self._send(order)
        owner.requests.record(key, self._context.clock.now, table or order.table)

    def _new_request_key(self, decider: Player, asked: ForwardedRequest) -> str | None:
        """The key to record this request under. A repeat is sent to its table, and gives None."""
        key = request_id = asked.reply.request
        if decider.id != asked.player.id:
            key = own_request_key(asked.player.id, request_id)
        # A request that found its table closed is granted a second time, under another key.
        if asked.closed_table or decider.requests.outcome(f"{key} again"):
            key = f"{key} again"
        table = decider.requests.outcome(key)
        if not table or table == asked.closed_table:
            return key
        self._send(ForwardedRequest(table, asked.player, wire.Join(request_id, table), asked.reply))
        return None

    def admit(self, command: AcceptOpenChallenge) -> None:
        """In the partition of the pair's owner: let someone take up an open challenge. If the two
        already have one, send them there."""
        join, pair = command.join, {command.challenger, command.join.player.id}
        owner = self._players.get(owner_of_pair(command.challenger, join.player.id))
        other = next(iter(pair - {owner.id}), owner.id)
        table, tables = _against(owner, other, command.game), owner.record.tables
        if table is None:
            table = join.table
            if owner.id == join.player.id:
                tables[table] = TableMembership(command.game, rival=other)
            elif table in tables and tables[table].rival == _ANYONE:
                tables[table] = replace(tables[table], rival=other)
        self._send(replace(join, table=table, admitted=True))

    def _send(self, command: OpenTable | ForwardedRequest | RematchOpened) -> None:
        self._context.outbox.send(partition_of(command.table), command)


def _against(player: Player, rival: str, game: str, but_not: str | None = None) -> str | None:
    tables = player.record.tables.items()
    found = (table for table, it in tables if (it.game, it.rival) == (game, rival))
    return next((table for table in found if table != but_not), None)


def _has_reported(player: Player, rival: str, game: str) -> bool:
    table = _against(player, rival, game)
    return table is not None and player.record.tables[table].summary is not None
