"""The handler of the lobby: what the whole site shares, which is the queues, the public lists,
usernames, invitations and reports. It is also the partition of players whose ids name no other."""

from collections.abc import Iterator
from typing import ClassVar

from ..shared.protocol import commands, wire
from ..shared.refusals import Refusal
from ..shared.storage import keys
from .matchmaking.listings import Listings
from .matchmaking.queues import Queues
from .moderation.actions import ModeratorActions
from .moderation.granted import GrantedRequests
from .moderation.log import append_to_log, write_log
from .moderation.reports import Reports
from .player_handler import PlayerHandler
from .players.invitations import Invitations
from .players.usernames import Usernames
from .push.sender import PushSender
from .rules.runner import Runners
from .runtime.context import PartitionContext
from .runtime.handler import Route
from .runtime.reads import Read
from .runtime.steps import Step


class LobbyHandler(PlayerHandler):
    def __init__(self, context: PartitionContext, games: Runners, push: PushSender) -> None:
        super().__init__(context, games, push)
        granted = GrantedRequests(context)
        self.listings = Listings(context, games)
        self.queues = Queues(context, games)
        self.usernames = Usernames(context)
        self.invitations = Invitations(context)
        self.reports = Reports(self.players, granted)
        self.moderation = ModeratorActions(context, self.invitations, self.reports, granted)
        self.lookups += [self.queues.last_matches, *self.usernames.lookups, self.invitations.usable]
        self.lookups += [granted.stored, self.reports.stored]

    def reads_on_claim(self) -> list[Read]:
        return [
            self.queues.read_lists(),
            self.listings.read_listed(),
            self.reports.read_index(),
            self.usernames.indexer.read_counts(),
        ]

    def take_reads(self) -> list[Read]:
        return [*super().take_reads(), *self.usernames.indexer.take_reads()]

    @property
    def has_deferred_work(self) -> bool:
        return self.usernames.indexer.running

    def end_batch(self) -> Iterator[Step]:
        yield from super().end_batch()
        self.queues.end_batch()
        self.listings.end_batch()

    def _send_answer(self, sender: str, mail: commands.SendAnswer) -> None:
        self.context.publisher.answer(mail.reply, mail.answer)

    # Queues and public lists

    def _load_for_ticket(self, update: commands.UpdateTicket) -> None:
        self.queues.load_for(update)

    def _update_ticket(self, sender: str, update: commands.UpdateTicket) -> None:
        self.queues.update(update)
        if update.reply:
            self.context.publisher.answer(update.reply, wire.Ok(update.reply.request))

    def _withdraw_ticket(self, sender: str, mail: commands.WithdrawTicket) -> None:
        self.queues.withdraw(mail.player, mail.game, mail.seats)

    def _table_status(self, sender: str, status: commands.TableStatus) -> None:
        super()._table_status(sender, status)
        self.listings.record(status)

    def _find_seat(self, sender: str, search: commands.FindSeat) -> None:
        self.listings.seat_finder.find(search)

    def _update_leaderboard(self, sender: str, mail: commands.UpdateLeaderboard) -> None:
        if mail.rating is None:
            self.context.write("ZREM", keys.leaderboard(mail.game), mail.player)
        else:
            self.context.write("ZADD", keys.leaderboard(mail.game), mail.rating, mail.player)

    # Usernames and invitations

    def _load_for_claim(self, claim: commands.ClaimForAccount) -> None:
        if claim.change.name:
            self.usernames.want(claim.change.name)
        if claim.change.invitation is not None:
            self.invitations.usable.want(claim.change.invitation)

    def _claim_for_account(self, sender: str, claim: commands.ClaimForAccount) -> None:
        change, error = claim.change, None
        try:
            if change.invitation is not None and not self.invitations.usable[change.invitation]:
                raise Refusal("bad_invitation")
            if change.name:
                by_operator = not (change.by_player or change.moderator)
                self.usernames.take(change.player, change.name, by_operator=by_operator)
            if change.invitation is not None:
                self.invitations.remove(change.invitation)
        except Refusal as refusal:
            # Only the player's partition can tell whether this repeats a request that was granted.
            error = wire.error_for(change.reply.request, refusal)
        self.players.send(change.player, commands.ClaimDecided(change, error))

    def _load_for_release(self, mail: commands.ReleaseUsername) -> None:
        for name in filter(None, (mail.name, mail.keeps)):
            self.usernames.want(name)

    def _release_username(self, sender: str, mail: commands.ReleaseUsername) -> None:
        self.usernames.release(mail.player, mail.name, mail.keeps)

    def _create_invitation(self, sender: str, command: commands.CreateInvitation) -> None:
        self.invitations.create(command.digest)
        write_log(self.context, "invite")
        self.context.publisher.answer(command.reply, wire.Ok(command.reply.request))

    def _restore_invitation(self, sender: str, mail: commands.RestoreInvitation) -> None:
        self.invitations.create(mail.digest)

    # Moderation

    def _load_for_report(self, command: commands.FileReport) -> None:
        self.reports.load_for(command.report)

    def _file_report(self, sender: str, command: commands.FileReport) -> None:
        self.reports.file(command.report, command.reply)

    def _load_reports_naming(self, mail: commands.EraseFromReports) -> None:
        self.reports.load_naming(mail.player)

    def _erase_from_reports(self, sender: str, mail: commands.EraseFromReports) -> None:
        self.reports.erase_name(mail.player)

    def _load_for_moderator(self, asked: commands.ModeratorRequest) -> None:
        self.moderation.load_for(asked)

    def _moderator_request(self, sender: str, asked: commands.ModeratorRequest) -> None:
        self.moderation.moderate(asked)

    def _set_moderator(self, sender: str, mail: commands.SetModerator) -> None:
        self.context.write("SADD" if mail.moderator else "SREM", keys.MODERATORS, mail.player)

    def _append_to_log(self, sender: str, mail: commands.AppendToLog) -> None:
        append_to_log(self.context, mail.entry)

    routes: ClassVar = {
        **PlayerHandler.routes,
        commands.SendAnswer: Route(_send_answer),
        commands.UpdateTicket: Route(_update_ticket, _load_for_ticket),
        commands.WithdrawTicket: Route(_withdraw_ticket),
        commands.TableStatus: Route(_table_status, PlayerHandler._load_for_status),
        commands.FindSeat: Route(_find_seat),
        commands.UpdateLeaderboard: Route(_update_leaderboard),
        commands.ClaimForAccount: Route(_claim_for_account, _load_for_claim),
        commands.ReleaseUsername: Route(_release_username, _load_for_release),
        commands.CreateInvitation: Route(_create_invitation),
        commands.RestoreInvitation: Route(_restore_invitation),
        commands.FileReport: Route(_file_report, _load_for_report),
        commands.EraseFromReports: Route(_erase_from_reports, _load_reports_naming),
        commands.ModeratorRequest: Route(_moderator_request, _load_for_moderator),
        commands.SetModerator: Route(_set_moderator),
        commands.AppendToLog: Route(_append_to_log),
    }
