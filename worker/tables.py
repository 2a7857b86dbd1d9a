"""The keeper of a table partition: finds the room that a command is for, and answers."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Any

from ..shared import keys, wire
from ..shared.commands import (
    Ask,
    BotMove,
    Command,
    Gone,
    JoinTable,
    OpenTable,
    Present,
    ReplyTo,
    TableNews,
)
from ..shared.engine.play import new_table
from ..shared.records import FORMAT, Seat, TableRecord, decode_table
from ..shared.refusals import Refusal
from ..shared.store import Call
from .keeper import Keeper
from .receipts import Receipts
from .referee import turn_ms
from .room import Room


class Tables(Keeper[Room]):
    def concerns(self, command: Command) -> Iterable[str]:
        if isinstance(command, Gone):
            return ()
        table = getattr(command.request if isinstance(command, Ask) else command, "table", None)
        return (table,) if table else ()

    def reads(self, resident_id: str) -> list[Call]:
        key = keys.table(resident_id)
        return [
            ("GET", key),
            ("LRANGE", f"{key}:log", 0, -1),
            ("GET", f"{key}:replay"),
            ("LRANGE", f"{key}:requests", 0, -1),
        ]

    def restore(self, resident_id: str, replies: Sequence[Any]) -> Room | None:
        record, lines, packed, requests = replies
        if record is None:
            return None
        receipts = Receipts(f"{keys.table(resident_id)}:requests", requests)
        return Room(self.context, decode_table(record), receipts, lines, packed)

    def handle(self, sender: str, command: Command) -> None:
        match command:
            case Ask(socket, player, request):
                self._answer(request, player.id, ReplyTo(sender, socket, request.id))
            case BotMove():
                self._room(command.table).take_bot_move(command)
            case Present(socket, player, str(table)):
                self._room(table).watch((sender, socket), player.id)
            case Gone(socket, _, str(table)):
                self._room(table).audience.remove((sender, socket))
            case OpenTable():
                self._open(command)
            case JoinTable():
                self._join(command)

    def refuse(self, command: Command, reply: ReplyTo | None, refusal: Refusal) -> None:
        if isinstance(command, OpenTable) and command.table not in self.residents:
            left = [player.id for player in command.players]
            news = TableNews(command.table, command.game, "abandoned", [], left)
            self.context.outbox.send(keys.LOBBY, news)
        if reply is None:
            return
        if isinstance(command, Ask) and isinstance(command.request, wire.Watch):
            frame = wire.encode(wire.error_for(reply.request, refusal))
            self.context.links.send(
                reply.gateway, [reply.socket], frame, command.request.table.encode()
            )
        else:
            self.context.links.refuse(reply, refusal)

    def _room(self, table: str) -> Room:
        room = self.find(table)
        if room is None:
            raise Refusal("unknown_table")
        return room

    def _answer(self, request: wire.Request, player: str, reply: ReplyTo) -> None:
        watcher, now = (reply.gateway, reply.socket), self.context.clock.now
        receipt = f"{player}:{request.id}"
        match request:
            case wire.Act():
                room = self._room(request.table)
                seat = room.record.seat_of(player)
                if room.receipts.outcome(receipt) is not None:
                    room.audience.catch_up(watcher, seat, request.id)
                    return
                if seat is None:
                    raise Refusal("not_seated")
                room.act(seat, request, reply)
                room.receipts.grant(receipt, now)
            case wire.Watch():
                self._room(request.table).watch(watcher, player, request.id, request.after)
            case wire.Unwatch():
                if watched := self.find(request.table):
                    watched.audience.remove(watcher)
                self.context.links.answer(reply, wire.Ok(request.id))
            case wire.Leave():
                room = self._room(request.table)
                seat = room.record.seat_of(player)
                over = room.record.state.position.over
                if seat is not None and not over and room.receipts.outcome(receipt) is None:
                    room.leave(seat)
                    room.receipts.grant(receipt, now)
                self.context.links.answer(reply, wire.Ok(request.id))

    def _open(self, command: OpenTable) -> None:
        room = self.find(command.table)
        if room is None:
            context = self.context
            game = context.site.games.get(command.game)
            if game is None:
                raise Refusal("game_missing")
            people = command.seats - command.bots
            record = TableRecord(
                format=FORMAT,
                id=command.table,
                game=game.id,
                version=game.version,
                zones=game.description.zones,
                public=command.public,
                clock=command.clock,
                turn_ms=turn_ms(command.clock, context.site.settings),
                created=context.clock.wall,
                last_move=context.clock.now,
                seats=[
                    Seat(bot=None if index < people else command.level)
                    for index in range(command.seats)
                ],
                state=new_table(game, secrets.token_hex(32), command.options),
            )
            room = Room(context, record, Receipts(f"{keys.table(record.id)}:requests"))
            room.sit(command.players)
            self.admit(room)
        room.report(command.reply, 0)

    def _join(self, command: JoinTable) -> None:
        room, player = self._room(command.table), command.player
        receipt = f"{player.id}:{command.reply.request}"
        if (taken := room.receipts.outcome(receipt)) is None:
            if room.record.seat_of(player.id) is None:
                room.sit([player])
            taken = str(room.record.seat_of(player.id))
            room.receipts.grant(receipt, self.context.clock.now, taken)
        room.report(command.reply, int(taken))
