"""The handler of a partition of players: routes each command to `players/`, `matchmaking/`,
`moderation/` or `push/`."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar

from msgspec.structs import replace

from ..shared.model.partitions import LOBBY, owner_of_pair, partition_of
from ..shared.model.tables import PlayerRef, ReplyTo
from ..shared.protocol import commands, presenters, wire
from ..shared.refusals import Refusal
from .matchmaking.challenges import Challenges
from .matchmaking.hosting import Hosting
from .matchmaking.play_now import note_answered, request_seat
from .matchmaking.rematches import open_rematch
from .matchmaking.tickets import Tickets
from .moderation.requests import moderate, report
from .players import connections, memberships, recent
from .players.accounts import Accounts
from .players.blocks import Blocks
from .players.directory import PlayerDirectory
from .players.erasure import Erasure
from .players.player import Player
from .players.results import record_result
from .push import alerts, devices
from .push.scheduler import PushScheduler
from .push.sender import PushSender
from .rules.runner import Runners
from .runtime.context import PartitionContext
from .runtime.handler import PartitionHandler, Route
from .runtime.reads import BatchLookup


def _load_player(handler: "PlayerHandler", command: Any) -> None:
    """For a command whose `player` is an id."""
    handler.players.want(command.player)


def _load_requester(handler: "PlayerHandler", command: Any) -> None:
    """For a command whose `player` is a `PlayerRef`."""
    handler.players.want(command.player.id)


def _reserved_for(command: commands.Command) -> tuple[str, ReplyTo] | None:
    """The player whose partition may be keeping a place for this command, with their request."""
    match command:
        case (
            commands.AcceptOpenChallenge(join=asked)
            | commands.ProposeChallenge(asked=asked)
            | (commands.ForwardedRequest() as asked)
        ):
            return asked.player.id, asked.reply
        case commands.OpenTable(host=str(host), reply=ReplyTo() as reply):
            return host, reply
    return None


class PlayerHandler(PartitionHandler[Player]):
    def __init__(self, context: PartitionContext, games: Runners, push: PushSender) -> None:
        self.players = players = PlayerDirectory(context)
        self.accounts = Accounts(players)
        self.tickets = Tickets(context, games)
        self.challenges = Challenges(players, games)
        self.blocks = Blocks(players)
        self.erasure = Erasure(players)
        self.pushes = PushScheduler(context, push)
        hosting = Hosting(context, games)
        self.lookups: list[BatchLookup[Any]] = [players.snapshots, *self.erasure.lookups]
        super().__init__(context, players.cache, self.lookups)
        # The socket requests that it takes. Each function answers `reply`, or passes it on.
        self._plain_requests: dict[type, Callable[[Player, Any, ReplyTo], None]] = {
            wire.Lobby: self._send_standing,
            wire.Seen: self._mark_seen,
            wire.NotifyOn: self._change_notifications,
            wire.NotifyOff: self._change_notifications,
            wire.SeenAlert: self._change_notifications,
            wire.Moderate: partial(moderate, players),
        }
        # These wait until the lobby has set the player's ticket aside, if they have one.
        self._seat_requests: dict[type, Callable[[Player, Any, ReplyTo], None]] = {
            wire.Queue: self.tickets.queue,
            wire.Unqueue: self.tickets.unqueue,
            wire.PlayNow: partial(request_seat, context, games),
            wire.Create: hosting.create,
            wire.Join: hosting.join,
            wire.Rematch: hosting.join,
            wire.Challenge: self.challenges.challenge,
        }
        # These wait until the player whom they name has been looked up.
        self._naming_requests: dict[
            type, Callable[[Player, Any, ReplyTo, PlayerRef | None], None]
        ] = {
            wire.Block: self.blocks.change,
            wire.Unblock: self.blocks.change,
            wire.Report: partial(report, players),
        }

    def subject(self, command: commands.Command) -> str:
        if isinstance(command, commands.ClientRequest | commands.ResumedRequest):
            return command.player.id
        return ""

    def settle(self, player: Player) -> int | None:
        times = self.tickets.settle(player), self.pushes.settle(player.record)
        player.flush()
        return min(filter(None, times), default=None)

    def refuse(self, command: commands.Command, reply: ReplyTo | None, refusal: Refusal) -> None:
        if reserved := _reserved_for(command):
            player, reply = reserved
            error = wire.error_for(reply.request, refusal)
            self.players.send(player, commands.JoinRefused(player, reply, error))
        else:
            super().refuse(command, reply, refusal)

    # Requests

    def _client_request(self, gateway: str, command: commands.ClientRequest) -> None:
        player, request = self.players.get_requester(command.player), command.request
        assert isinstance(request, wire.LobbyRequest)
        player.sockets.setdefault((gateway, command.socket), False)
        kind, reply = type(request), ReplyTo(gateway, command.socket, request.id)
        if kind is wire.NotifyOn and command.epoch < player.record.epoch:
            raise Refusal("bad_token")
        if kind in self._seat_requests:
            if not self.tickets.defer(player, request, reply):
                self._seat_requests[kind](player, request, reply)
        elif kind in self._naming_requests:
            other = getattr(request, "player", "")
            if self.players.could_exist(other):
                resume = commands.ResumedRequest(command.player, request, reply)
                self.players.send(other, commands.Detour(resume, look_up=other))
            else:
                self._naming_requests[kind](player, request, reply, None)
        else:
            self._plain_requests[kind](player, request, reply)

    def _load_for_detour(self, detour: commands.Detour) -> None:
        if detour.look_up:
            self.players.want(detour.look_up)

    def _detour(self, sender: str, detour: commands.Detour) -> None:
        resume = detour.resume
        if detour.look_up and (record := self.players.get(detour.look_up).record).name:
            resume = replace(resume, named=record.player)
        self.players.send(resume.player.id, resume)

    def _resume(self, sender: str, resumed: commands.ResumedRequest) -> None:
        request, reply = resumed.request, resumed.reply
        self.players.get(resumed.player.id).reservations.pop(reply, None)
        player = self.players.get_requester(resumed.player)
        if type(request) in self._seat_requests:
            self._seat_requests[type(request)](player, request, reply)
        else:
            self._naming_requests[type(request)](player, request, reply, resumed.named)

    def _send_standing(self, player: Player, request: wire.Lobby, reply: ReplyTo) -> None:
        player.sockets[reply.gateway, reply.socket] = True
        standing = presenters.standing(player.record)
        self.context.publisher.answer(reply, wire.Ok(request.id, standing=standing))

    def _mark_seen(self, player: Player, request: wire.Seen, reply: ReplyTo) -> None:
        if player.requests.outcome(request.id) is None:
            record = player.record
            record.results = [it for it in record.results if request.table not in (None, it.table)]
            record.notices = [it for it in record.notices if request.table not in (None, it.table)]
            player.requests.record(request.id, self.context.clock.now)
        self.context.publisher.answer(reply, wire.Ok(request.id))

    def _change_notifications(
        self, player: Player, request: wire.NotificationRequest, reply: ReplyTo
    ) -> None:
        match request:
            case wire.NotifyOn():
                devices.switch_on(self.context, player.record, request)
            case wire.NotifyOff():
                player.record.devices.pop(request.device, None)
            case wire.SeenAlert():
                alerts.mark_seen(player.record, request)
        self.context.publisher.answer(reply, wire.Ok(request.id))

    def _push_attempted(self, sender: str, attempt: commands.PushAttempted) -> None:
        self.pushes.note_attempt(self.players.get(attempt.player).record, attempt)

    # Other commands from gateways

    def _subscribe(self, gateway: str, command: commands.Subscribe) -> None:
        connections.subscribe(self.players, gateway, command)

    def _unsubscribe(self, gateway: str, command: commands.Unsubscribe) -> None:
        connections.unsubscribe(self.players, gateway, command)

    def _reconcile(self, gateway: str, command: commands.ReconcileTables) -> None:
        for table in command.tables:
            request = commands.RequestTableStatus(table, command.player)
            self.context.outbox.send(partition_of(table), request)

    def _change_account(self, sender: str, command: commands.ChangeAccount) -> None:
        self.accounts.change(command)

    # Mail from the lobby and from other players' partitions

    def _load_claimant(self, decided: commands.ClaimDecided) -> None:
        self.players.want(decided.change.player)

    def _claim_decided(self, sender: str, decided: commands.ClaimDecided) -> None:
        self.accounts.finish_claimed(decided)

    def _recheck_ticket(self, sender: str, mail: commands.RecheckTicket) -> None:
        self.tickets.recheck(self.players.get(mail.player), mail)

    def _ticket_matched(self, sender: str, mail: commands.TicketMatched) -> None:
        self.tickets.note_matched(self.players.get(mail.player), mail.match)

    def _load_pair(self, proposal: commands.ProposeChallenge) -> None:
        self.players.want(proposal.rival, owner_of_pair(proposal.asked.player.id, proposal.rival))

    def _propose_challenge(self, sender: str, proposal: commands.ProposeChallenge) -> None:
        self.challenges.receive(proposal)

    def _record_block(self, sender: str, mail: commands.RecordBlock) -> None:
        self.blocks.record_blocker(mail)

    def _load_for_erasure(self, command: commands.EraseName) -> None:
        self.erasure.load_for(command)

    def _erase_name(self, sender: str, command: commands.EraseName) -> None:
        self.erasure.erase(command)

    # Mail from tables

    def _player_mentioned(self, sender: str, event: commands.PlayerMentioned) -> None:
        self.erasure.note_mention(event.player, event.holder)

    def _load_for_status(self, status: commands.TableStatus) -> None:
        self.players.want(*status.players)

    def _table_status(self, sender: str, status: commands.TableStatus) -> None:
        players, reply = self.players.get_own(status.players), status.reply
        for player in players:
            self.tickets.note_status(player, status)
            if memberships.sits_down(player, status):
                player.record.ticket = None
            before = alerts.summary_at(player.record, status.table)
            memberships.record_status(self.context, player, status)
            if player.record.devices:
                alerts.note_status(self.context, player.record, status.table, before, status.origin)
            if player.id in status.left:
                self.erasure.note_mention(player.id, status.table)
            if reply:
                player.reservations.pop(reply, None)
        if reply:
            answer = wire.Ok(reply.request, table=status.table, seat=status.seat)
            if status.asker and self.players.owns(status.asker):
                asker = self.players.get(status.asker)
                if status.origin == "play_now":
                    note_answered(asker, reply.request, self.context.clock.now)
                self.tickets.answer(asker, reply, answer)
            elif not status.asker and self.context.partition == LOBBY:
                self.context.publisher.answer(reply, answer)

    def _load_for_result(self, event: commands.TableFinished) -> None:
        self.players.want_records(*(player.id for player in event.players if player))

    def _table_finished(self, sender: str, event: commands.TableFinished) -> None:
        record_result(self.players, self.erasure.check_finished(event))

    def _forwarded_request(self, sender: str, command: commands.ForwardedRequest) -> None:
        if isinstance(command.request, wire.Challenge):
            player = self.players.get_requester(command.player)
            player.reservations.pop(command.reply, None)
            self.challenges.propose(player, command.request, command)
        else:
            self._pass_on(sender, command)

    def _pass_on(self, sender: str, mail: commands.ForwardedRequest | commands.RelayChat) -> None:
        self.context.outbox.send(partition_of(mail.table), mail)

    def _load_seated(self, order: commands.OpenTable) -> None:
        self.players.want_records(*(seat.player.id for seat in order.seats if seat.player))

    def _open_rematch(self, sender: str, order: commands.OpenTable) -> None:
        open_rematch(self.players, order)

    def _join_refused(self, sender: str, command: commands.JoinRefused) -> None:
        if command.player in self.entities.loaded:
            self.players.get(command.player).reservations.pop(command.reply, None)
        self.context.publisher.answer(command.reply, command.error)

    def _notify(self, sender: str, command: commands.Notify) -> None:
        memberships.add_notice(self.players.get(command.player), command.notice)
        if named := command.notice.player:
            self.players.send(named.id, commands.PlayerMentioned(command.player, named.id))

    def _record_desertion(self, sender: str, command: commands.RecordDesertion) -> None:
        record = self.players.get(command.player).record
        if not record.erased:
            recent.add(record, recent.DESERTED, self.context.clock.wall)

    def _load_owner(self, command: commands.AcceptOpenChallenge) -> None:
        self.players.want(owner_of_pair(command.challenger, command.join.player.id))

    def _accept_open_challenge(self, sender: str, command: commands.AcceptOpenChallenge) -> None:
        self.challenges.admit(command)

    routes: ClassVar[Mapping[type, Route]] = {
        commands.ClientRequest: Route(_client_request, _load_requester),
        commands.Detour: Route(_detour, _load_for_detour),
        commands.ResumedRequest: Route(_resume, _load_requester),
        commands.Subscribe: Route(_subscribe, _load_requester),
        commands.Unsubscribe: Route(_unsubscribe),
        commands.ReconcileTables: Route(_reconcile),
        commands.ChangeAccount: Route(_change_account, _load_player),
        commands.ClaimDecided: Route(_claim_decided, _load_claimant),
        commands.RecheckTicket: Route(_recheck_ticket, _load_player),
        commands.TicketMatched: Route(_ticket_matched, _load_player),
        commands.ProposeChallenge: Route(_propose_challenge, _load_pair),
        commands.RecordBlock: Route(_record_block, _load_player),
        commands.EraseName: Route(_erase_name, _load_for_erasure),
        commands.PushAttempted: Route(_push_attempted, _load_player),
        commands.PlayerMentioned: Route(_player_mentioned, _load_player),
        commands.TableStatus: Route(_table_status, _load_for_status),
        commands.TableFinished: Route(_table_finished, _load_for_result),
        commands.ForwardedRequest: Route(_forwarded_request, _load_requester),
        commands.OpenTable: Route(_open_rematch, _load_seated),
        commands.RelayChat: Route(_pass_on),
        commands.JoinRefused: Route(_join_refused),
        commands.Notify: Route(_notify, _load_player),
        commands.RecordDesertion: Route(_record_desertion, _load_player),
        commands.AcceptOpenChallenge: Route(_accept_open_challenge, _load_owner),
    }
