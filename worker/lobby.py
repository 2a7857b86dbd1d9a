"""The keeper of the lobby partition: players, the queues, and the way to a table."""

from collections.abc import Iterable, Sequence
from typing import Any

from ..shared import keys, wire
from ..shared.commands import Ask, Command, Gone, JoinTable, OpenTable, Present, ReplyTo, TableNews
from ..shared.records import FORMAT, Match, PlayerRecord, Sitting, Ticket, decode_player
from ..shared.refusals import Refusal
from ..shared.store import Call
from .keeper import Context, Keeper
from .member import Member
from .orders import described, order_for
from .receipts import Receipts


class Lobby(Keeper[Member]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        # A copy of each Redis list: player ids, the longest waiting first.
        self._queues: dict[tuple[str, int], list[str]] = {
            (game.id, seats): [] for game in context.site.games.values() for seats in game.seats
        }

    def opening_reads(self) -> list[Call]:
        return [("LRANGE", keys.queue(*queue), 0, -1) for queue in self._queues]

    def opened(self, replies: Sequence[Any]) -> None:
        for waiting, stored in zip(self._queues.values(), replies, strict=True):
            waiting += [player.decode() for player in stored]

    def concerns(self, command: Command) -> Iterable[str]:
        match command:
            case Ask() | Present():
                return (command.player.id,)
            case TableNews():
                return (*command.players, *command.left)
        return ()

    def reads(self, resident_id: str) -> list[Call]:
        key = keys.player(resident_id)
        return [("GET", key), ("LRANGE", f"{key}:requests", 0, -1)]

    def restore(self, resident_id: str, replies: Sequence[Any]) -> Member:
        stored, requests = replies
        record = decode_player(stored) if stored else PlayerRecord(FORMAT, resident_id)
        receipts = Receipts(f"{keys.player(resident_id)}:requests", requests)
        return Member(self.context, record, receipts, self._withdraw)

    def handle(self, sender: str, command: Command) -> None:
        match command:
            case Ask(socket, player, request):
                member = self._member(player.id)
                member.record.name = player.name
                member.watchers.setdefault((sender, socket), False)
                self._answer(member, player, request, ReplyTo(sender, socket, request.id))
            case Present():
                self._welcome(sender, command)
            case Gone(socket, player_id):
                if leaving := self.find(player_id):
                    leaving.watchers.pop((sender, socket), None)
            case TableNews():
                self._note(command)

    def refuse(self, command: Command, reply: ReplyTo | None, refusal: Refusal) -> None:
        if reply is not None:
            self.context.links.refuse(reply, refusal)

    def _member(self, player: str) -> Member:
        member = self.find(player)
        assert member is not None, "a player with no record is restored as a new one"
        return member

    def _welcome(self, gateway: str, present: Present) -> None:
        member, watcher = self._member(present.player.id), (gateway, present.socket)
        member.record.name = present.player.name
        member.watchers[watcher] = present.wants_standing
        if present.wants_standing:
            member.send_standing([watcher])
        if member.record.match and member.record.match.ticket.request == present.awaits_match:
            member.send_match([watcher])
        if ticket := member.record.ticket:
            self._match(ticket.game, ticket.seats)

    def _answer(
        self, member: Member, player: wire.Player, request: wire.Request, reply: ReplyTo
    ) -> None:
        context, watcher = self.context, (reply.gateway, reply.socket)
        earlier = member.receipts.outcome(request.id)
        match request:
            case wire.Lobby():
                member.watchers[watcher] = True
                context.links.answer(reply, wire.Ok(request.id, standing=member.record.standing()))
            case wire.Queue():
                if earlier is None:
                    self._enqueue(member, request)
                    member.receipts.grant(request.id, context.clock.now)
                context.links.answer(reply, wire.Ok(request.id))
                if member.record.match and member.record.match.ticket.request == request.id:
                    member.send_match([watcher])
                self._match(request.game, request.seats)
            case wire.Unqueue():
                if earlier is None:
                    if member.record.match:
                        match = member.record.announced_match
                        raise Refusal("already_matched", table=match and match.table)
                    self._withdraw(member)
                    member.receipts.grant(request.id, context.clock.now)
                context.links.answer(reply, wire.Ok(request.id))
            case wire.Create():
                table = earlier or keys.new_table_id(context.site.partitions)
                order = order_for(context.site.games, request, table, player, reply)
                if not earlier:
                    self._check_room_for_one_more(member)
                    member.receipts.grant(request.id, context.clock.now, table)
                    member.record.tables[table] = Sitting(order.game, None)
                    member.changed = True
                context.outbox.send(keys.partition_of(table), order)
            case wire.Join():
                if request.table not in member.record.tables:
                    self._check_room_for_one_more(member)
                join = JoinTable(request.table, player, reply)
                context.outbox.send(keys.partition_of(request.table), join)

    def _check_room_for_one_more(self, member: Member) -> None:
        limit = self.context.site.settings.tables_per_player
        if len(member.record.tables) >= limit:
            raise Refusal("too_many_tables", limit=limit)

    def _enqueue(self, member: Member, request: wire.Queue) -> None:
        described(self.context.site.games, request.game, request.seats)
        self._check_room_for_one_more(member)
        queue, old = (request.game, request.seats), member.record.ticket
        if old and (old.game, old.seats) == queue:
            since = old.since
        else:
            self._withdraw(member)
            since = self.context.clock.wall
            self._queues[queue].append(member.id)
            self.write("RPUSH", keys.queue(*queue), member.id)
        member.record.ticket = Ticket(*queue, since, request.id)
        member.record.match = None
        member.changed = True

    def _withdraw(self, member: Member) -> None:
        if ticket := member.record.ticket:
            waiting = self._queues.get((ticket.game, ticket.seats), [])
            if member.id in waiting:
                waiting.remove(member.id)
            self.write("LREM", keys.queue(ticket.game, ticket.seats), 0, member.id)
            member.record.ticket = None
            member.changed = True

    def _match(self, game: str, seats: int) -> None:
        """Seat the longest waiting of those who are here. One arrival makes at most one table."""
        here = [
            (member, member.record.ticket)
            for player in self._queues.get((game, seats), ())
            if (member := self.residents.get(player)) and member.watchers and member.record.ticket
        ][:seats]
        if not here or len(here) < seats:
            return
        table = keys.new_table_id(self.context.site.partitions)
        for member, ticket in here:
            self._withdraw(self._member(member.id))
            member.record.match = Match(table, ticket)
            member.record.tables[table] = Sitting(game, None)
        players = [wire.Player(member.id, member.record.name) for member, _ in here]
        order = OpenTable(table, game, seats, players, {}, "fast", public=True)
        self.context.outbox.send(keys.partition_of(table), order)

    def _note(self, news: TableNews) -> None:
        for player in (*news.players, *news.left):
            member = self._member(player)
            record, known = member.record, member.record.tables.get(news.table)
            matched = record.match is not None and record.match.table == news.table
            if player in news.left or news.status in ("finished", "abandoned"):
                member.changed |= record.tables.pop(news.table, None) is not None
                if matched:
                    record.match = None
            elif known is None or known.status != news.status:
                record.tables[news.table] = Sitting(news.game, news.status)
                member.changed = True
                if matched:
                    member.send_match(member.watchers)
        if news.reply:
            answer = wire.Ok(news.reply.request, table=news.table, seat=news.seat)
            self.context.links.answer(news.reply, answer)
