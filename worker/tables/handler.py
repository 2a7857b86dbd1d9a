"""The handler of a table partition: routes each command to its table's logic."""

import logging
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

from msgspec.structs import replace

from ...shared.archive.archive import Archive
from ...shared.durations import MINUTE_MS
from ...shared.model.partitions import LOBBY, TOURNAMENTS, partition_of, partition_of_player
from ...shared.model.policy import may_take_back
from ...shared.model.tables import ReplyTo, TableRecord
from ...shared.model.tournaments import TableScore
from ...shared.protocol import commands, wire
from ...shared.protocol.commands import ClientRequest, Command
from ...shared.refusals import Refusal
from ..bots.choosing import MoveChooser
from ..placement import choose_table_id
from ..rules.runner import Runners
from ..runtime.context import PartitionContext
from ..runtime.entities import EntityCache
from ..runtime.handler import PartitionHandler, Route
from ..runtime.publisher import SocketId
from ..runtime.reads import Read
from . import reports
from .catch_up import CatchUp
from .delivery import Delivery
from .logic import (
    bot_turns,
    chat,
    drop_in,
    event_orders,
    hints,
    leaving,
    moves,
    rematches,
    requests,
    safety,
    seating,
    settling,
    take_backs,
)
from .logic.change import Change, Environment
from .logic.events import RequestAnswered
from .logs import LogWork
from .recalls import Recalled, Recalls, TableMissing
from .storage import TableStorage, table_reads
from .table import Table

# The next batch packs a finished log. The timer is in case this worker dies first. Its wait
# grows with the time since the end, so that a damaged log is seldom tried again.
_SOONEST_PACKING_MS, _LATEST_PACKING_MS = 5000, 10 * MINUTE_MS
# These are no reason to read a table from the archive, which erases names by itself.
_NEVER_RECALLING = (commands.ReplacePlayer, commands.BotMove, commands.RulesReply)

log = logging.getLogger(__name__)


def _load_table(handler: "TablesHandler", command: Any) -> None:
    if command.table:
        handler.entities.want(command.table)


def _asker(command: Command) -> str | None:
    """The player whose partition may be keeping a place until this command is answered."""
    if isinstance(command, commands.ForwardedRequest | commands.FindSeat):
        return command.player.id
    return command.host if isinstance(command, commands.OpenTable) else None


def _decided_by(decide: Callable[[Change, Any], None]) -> Route:
    """The route of a command that names a table, and needs nothing but that table's logic."""

    def apply(handler: "TablesHandler", sender: str, command: Any) -> None:
        handler.change(handler.table(command.table), decide, command)

    return Route(apply, _load_table)


class TablesHandler(PartitionHandler[Table]):
    def __init__(
        self,
        context: PartitionContext,
        games: Runners,
        bots: MoveChooser,
        archive: Archive | None = None,
    ) -> None:
        self.log_work = LogWork()
        self._recalls = Recalls(context, archive)
        self._catch_up = CatchUp(context, self.log_work, self._recalls)
        tables = EntityCache(context, table_reads, self._restore)
        super().__init__(context, tables, [self.log_work.logs, self.log_work.ends])
        site = context.site
        self._env = Environment(site.settings, context.clock, games, partial(choose_table_id, site))
        self._bots = bots

    def table(self, table_id: str) -> Table:
        table = self.entities.find(table_id)
        if table is None:
            raise TableMissing(table_id)
        return table

    def change(self, table: Table, decide: Callable[..., None], *arguments: Any) -> None:
        change = table.begin()
        decide(change, *arguments)
        table.adopt(change)

    def _new_table(self, record: TableRecord, storage: TableStorage) -> Table:
        return Table(self._env, record, Delivery(self.context, self._bots, record), storage)

    def _restore(self, table_id: str, replies: Sequence[Any]) -> Table | None:
        restored = TableStorage.restore(replies)
        return self._new_table(*restored) if restored else None

    # The course of a batch

    def take_reads(self) -> list[Read]:
        for table_id in self.log_work.choose_tables() + self._recalls.choose_tables():
            self.entities.want(table_id)
        return super().take_reads()

    @property
    def has_deferred_work(self) -> bool:
        return bool(
            self.log_work.deferred_watches or self.log_work.unpacked or self._recalls.fetched
        )

    def begin_batch(self) -> Sequence[tuple[str, Command]]:
        if not (self.has_deferred_work or self._recalls.ready):
            return ()
        for table_id, writes in self.log_work.pack_ready().items():
            self.context.writes += writes
            if table_id in self.entities.loaded:
                self.table(table_id).storage.note_packed()
        for table_id, recalled in self._recalls.ready.items():
            if isinstance(recalled, Recalled):
                self._add_recalled(table_id, recalled)
        return [*self.log_work.take_ready_watches(), *self._recalls.take_ready_commands()]

    def _add_recalled(self, table_id: str, recalled: Recalled) -> None:
        try:
            table = self.entities.find(table_id) or self._restore(
                table_id, (recalled.record, recalled.requests, recalled.chat, True, 0)
            )
        except (Refusal, ValueError) as error:
            log.warning("The archive's table %s cannot be read: %.200s", table_id, error)
            return
        if table:
            table.storage.archived_log = recalled.packed_log
            self.entities.add(table)

    def settle(self, table: Table) -> int | None:
        change = table.begin()
        due = settling.settle(change)
        table.adopt(change)
        table.delivery.flush(table.record)
        if table.record.state.position.over and not table.storage.log_is_packed:
            self.log_work.unpacked.add(table.id)
            now = self.context.clock.now
            wait = max(_SOONEST_PACKING_MS, now - table.record.last_move)
            packed_by = now + min(wait, _LATEST_PACKING_MS)
            return min(packed_by, due or packed_by)
        return due

    def subject(self, command: Command) -> str:
        about = command.request if isinstance(command, ClientRequest) else command
        return getattr(about, "table", None) or ""

    def drop_gateway(self, gateway: str, *, died: bool) -> None:
        self.log_work.forget_gateway(gateway)
        self._recalls.forget_gateway(gateway)
        super().drop_gateway(gateway, died=died)

    def refuse(self, command: Command, reply: ReplyTo | None, refusal: Refusal) -> None:
        if isinstance(refusal, TableMissing) and not isinstance(command, _NEVER_RECALLING):
            if self._recalls.wait_for(refusal.table, reply.gateway if reply else "", command):
                return
            refusal = self._recalls.why_not_recalled(refusal)
        match command:
            case commands.OpenTable() if command.table not in self.entities.loaded:
                players = [seat.player.id for seat in command.seats if seat.player]
                self._report_missing(command.table, players, command.tickets)
            case commands.ForwardedRequest(admitted=True) if refusal.code != "internal_error":
                # The pair's owner may already have this challenge on their list.
                self._report_status(
                    "", commands.RequestTableStatus(command.table, command.player.id)
                )
            case (
                ClientRequest(request=wire.Watch(table=table))
                | commands.Subscribe(table=str(table))
            ):
                if reply:
                    # Naming the table beside the frame tells the gateway to drop this watch.
                    error = replace(wire.error_for(reply.request or None, refusal), table=table)
                    frame, watch = wire.encode(error), table.encode()
                    self.context.publisher.send(reply.gateway, [reply.socket], frame, watch)
                return
        asker = _asker(command)
        if asker and reply:
            error = wire.error_for(reply.request, refusal)
            refused = commands.JoinRefused(asker, reply, error)
            self.context.outbox.send(partition_of_player(asker), refused)
        else:
            super().refuse(command, reply, refusal)

    # Commands from gateways

    def _load_for_request(self, command: ClientRequest) -> None:
        request = command.request
        if table_id := getattr(request, "table", None):
            self.entities.want(table_id)
            if type(request) is wire.Watch and request.after is not None:
                table = self.entities.loaded.get(table_id)
                if table is None or request.after < table.record.state.position.seq:
                    self.log_work.ends.want(table_id)
            elif type(request) is wire.TakeBack:
                table = self.entities.loaded.get(table_id)
                if table is None or may_take_back(table.record):
                    self.log_work.logs.want(table_id)

    def _client_request(self, gateway: str, command: ClientRequest) -> None:
        request, player = command.request, command.player
        reply = ReplyTo(gateway, command.socket, request.id)
        if type(request) is wire.Act:
            self._act(request, player.id, reply)
        elif type(request) is wire.Watch:
            socket = (gateway, command.socket)
            self._catch_up.watch(self.table(request.table), request, command, socket)
        elif type(request) is wire.Hint:
            self.change(self.table(request.table), hints.ask, player.id, request, reply)
        elif type(request) is wire.Unwatch:
            self._stop_watching(request.table, (gateway, command.socket))
            self.context.publisher.answer(reply, wire.Ok(request.id))
        else:
            table = self.table(getattr(request, "table", ""))
            if type(request) is wire.TakeBack:
                read_log = partial(self._catch_up.log_to_replay, table)
                self.change(table, take_backs.take_back, player.id, request, read_log)
            elif type(request) is wire.Chat:
                is_watching = (gateway, command.socket) in table.delivery.audience.players
                self.change(table, requests.apply_once, player, request, is_watching)
            else:
                self.change(table, requests.apply_once, player, request)
            # The request may have started the game, and delivery then keeps this for the deal.
            table.delivery.deliver(table.record, [RequestAnswered(reply, wire.Ok(request.id))])

    def _act(self, request: wire.Act, player: str, reply: ReplyTo) -> None:
        table = self.table(request.table)
        change = table.begin()
        if requests.act(change, player, request, reply):
            table.adopt(change)
        else:
            socket = (reply.gateway, reply.socket)
            table.delivery.send_snapshot(table.record, socket, player, request.id)

    def _subscribe(self, gateway: str, command: commands.Subscribe) -> None:
        self.table(command.table or "").add_watcher((gateway, command.socket), command.player.id)

    def _unsubscribe(self, gateway: str, command: commands.Unsubscribe) -> None:
        self._stop_watching(command.table or "", (gateway, command.socket))

    def _stop_watching(self, table_id: str, socket: SocketId) -> None:
        self.log_work.deferred_watches.pop((table_id, socket), None)
        self._recalls.forget_watch(table_id, socket)
        if table := self.entities.find(table_id):
            table.delivery.audience.remove(socket)

    # Mail

    def _open_table(self, sender: str, order: commands.OpenTable) -> None:
        table = self.entities.find(order.table)
        if table is None:
            if order.repeat and self._recalls.may_have(order.table):
                raise TableMissing(order.table)
            table = self._new_table(seating.new_record(self._env, order), TableStorage(order.table))
        self.change(table, seating.open_table, order)
        self.entities.add(table)

    def _forwarded_request(self, sender: str, forwarded: commands.ForwardedRequest) -> None:
        request = forwarded.request
        if forwarded.blocked_by and (asked := self.entities.find(forwarded.table)):
            safety.check_not_blocked(asked.record, forwarded)
        if not isinstance(request, wire.Rematch):
            self.change(self.table(forwarded.table), seating.join, forwarded)
        elif forwarded.table == request.table:
            self.change(self.table(forwarded.table), rematches.offer, forwarded)
        elif (new := self.entities.find(forwarded.table)) and rematches.can_accept(
            new.begin(), forwarded
        ):
            self.change(new, seating.join, forwarded)
        else:
            # The rematch was declined or has lapsed, so the finished table must offer another.
            retry = replace(forwarded, table=request.table, closed_table=forwarded.table)
            self.context.outbox.send(partition_of(request.table), retry)

    def _find_seat(self, sender: str, search: commands.FindSeat) -> None:
        if table := self.entities.find(search.table):
            self.change(table, drop_in.find_seat, search)
        else:
            self._report_missing(search.table, [])
            self.context.outbox.send(LOBBY, search)

    def _report_status(self, sender: str, request: commands.RequestTableStatus) -> None:
        if table := self.entities.find(request.table):
            self.change(table, leaving.report_status, request)
        elif self._recalls.may_have(request.table):
            self._recalls.wait_for(request.table, sender, request)
        else:
            self._report_missing(request.table, [request.player] if request.player else [])

    def _report_missing(
        self, table_id: str, players: list[str], tickets: Mapping[str, str] | None = None
    ) -> None:
        status = commands.TableStatus(table_id, None, left=players, tickets=tickets)
        for partition, mail in reports.addressed(status, to_players=True, to_lists=True).items():
            self.context.outbox.send(partition, mail)

    def _update_event_table(self, sender: str, order: commands.UpdateEventTable) -> None:
        if table := self.entities.find(order.table):
            self.change(table, event_orders.update, order)
        elif self._recalls.may_have(order.table):
            self._recalls.wait_for(order.table, sender, order)
        else:
            no_result = commands.TableScored(order.table, TableScore(), order.tournament)
            self.context.outbox.send(TOURNAMENTS, no_result)

    routes: ClassVar = {
        ClientRequest: Route(_client_request, _load_for_request),
        commands.Subscribe: Route(_subscribe, _load_table),
        commands.Unsubscribe: Route(_unsubscribe),
        commands.OpenTable: Route(_open_table, _load_table),
        commands.ForwardedRequest: Route(_forwarded_request, _load_table),
        commands.FindSeat: Route(_find_seat, _load_table),
        commands.RequestTableStatus: Route(_report_status, _load_table),
        commands.UpdateEventTable: Route(_update_event_table, _load_table),
        commands.EndTable: _decided_by(safety.end_table),
        commands.RematchOpened: _decided_by(rematches.note_opened),
        commands.RelayChat: _decided_by(chat.receive_relayed),
        commands.FileReport: _decided_by(safety.add_to_report),
        commands.ReplacePlayer: _decided_by(safety.replace_player),
        commands.BotMove: _decided_by(bot_turns.receive_move),
        commands.HintFound: _decided_by(hints.receive),
        commands.RulesReply: _decided_by(moves.receive_reply),
        commands.TableRecalled: Route(lambda *_: None),
    }
