"""Turns what happened at a table into frames for its watchers, mail and jobs.

It remembers the record that the watchers and other partitions last heard of, and finds out what
else they need by comparing. So table logic never has to say that something must be sent.
"""

from collections.abc import Sequence
from functools import partial

from ...shared.model.policy import policy_of
from ...shared.model.tables import ChatEntry, TableRecord
from ...shared.model.withholding import check_may_watch, is_withheld
from ..bots.choosing import MoveChooser
from ..bots.hints import find_hint
from ..runtime.context import PartitionContext
from ..runtime.jobs import ExclusiveJob
from ..runtime.publisher import SocketId
from . import event_scores, frames, reports
from .audience import Audience
from .logic import chat, events
from .logs import Missed

_ANSWERS = (events.StatusRequested, events.RequestAnswered)


def _is_starting(record: TableRecord) -> bool:
    return record.starting and not record.paused


class Delivery:
    __slots__ = ("_bots", "_context", "_held_back", "_reported", "_shown", "audience")

    def __init__(self, context: PartitionContext, bots: MoveChooser, record: TableRecord) -> None:
        self.audience = Audience()
        self._context = context
        self._bots = bots
        self._shown = self._reported = record
        # Requests whose answer waits for the rules to start the game, so that a client which fills
        # or starts a table and then watches it finds it under way. If they are lost, it asks again.
        self._held_back: tuple[events.TableEvent, ...] = ()

    def deliver(self, record: TableRecord, happened: Sequence[events.TableEvent]) -> None:
        """`record` is the table after these events. If this raises, it remembers none of them."""
        context, shown, reported = self._context, self._shown, self._reported
        for event in happened:
            if type(event) is events.GameAdvanced:
                with_room = frames.room_differs(shown, event.record)
                frames.send_step(context, self.audience, event, with_room=with_room)
                context.moves += event.move is not None
                shown = event.record
                if shown.state.position.over:
                    self._announce_end(shown, reported)
                    reported = shown
            elif type(event) is events.MovesTakenBack:
                shown = event.record
                frames.send_room(context, self.audience, shown)
            elif type(event) in _ANSWERS and _is_starting(record):
                self._held_back += (event,)
            elif type(event) is events.StatusRequested:
                if self._reported.state.position.over and not is_withheld(self._reported):
                    # The status takes the table off its players' lists, so the result goes first.
                    again = reports.finished(record, context.clock.paused, (), repeat=True)
                    for partition in reports.partitions_of_players(again):
                        context.outbox.send(partition, again)
                self._report(reported, record, event)
                reported = record
            elif type(event) is not events.RequestGranted:
                self._deliver_other(record, event)
        self._shown, self._reported = shown, reported

    def _deliver_other(self, record: TableRecord, event: events.TableEvent) -> None:
        context = self._context
        match event:
            case events.RequestRefused(reply, refusal):
                context.publisher.refuse(reply, refusal)
            case events.RequestAnswered(reply, answer):
                context.publisher.answer(reply, answer)
            case events.MailSent(partition, command):
                context.outbox.send(partition, command)
            case events.ResultReleased():
                self._send_result(record)
            case events.ScoreRequested():
                event_scores.send(context.outbox, record)
            case events.ChatPosted(entry):
                frames.send_chat(context, self.audience, record, entry)
            case events.BotMoveNeeded(request):
                slot, choose = (record.id, request.seat), partial(self._bots.choose, request)
                context.jobs.append(ExclusiveJob(slot, request.question, choose))
            case events.HintNeeded(request):
                find = partial(find_hint, self._bots, request)
                hint_slot = (record.id, request.seat, "hint")
                context.jobs.append(ExclusiveJob(hint_slot, request.question, find))
            case events.RulesReplyNeeded(rules, call):
                question = (call.state.position.seq, call.move and call.move.key)
                context.jobs.append(ExclusiveJob(record.id, question, partial(rules.fetch, call)))

    def flush(self, record: TableRecord) -> None:
        """At the end of a batch, tell the watchers and other partitions whatever no event has."""
        self._send_room_if_changed(record)
        if _is_starting(record):
            return
        if self._held_back:
            self.deliver(record, self._held_back)
            self._held_back = ()
        if record is not self._reported and reports.summary_differs(self._reported, record):
            to_lists = reports.listing_differs(self._reported, record)
            self._report(self._reported, record, events.StatusRequested(), to_lists=to_lists)
        self._reported = record

    def add_watcher(
        self,
        record: TableRecord,
        latest_chat: Sequence[ChatEntry],
        socket: SocketId,
        player: str,
        request_id: str | None,
        missed: Missed | None,
    ) -> None:
        self.audience.remove(socket)
        self.send_snapshot(record, socket, player, request_id, missed)
        self.audience.add(socket, player)
        seat = record.seat_of(player)
        if heard := [entry for entry in latest_chat if chat.can_hear(record, seat, entry)]:
            frame = frames.chat_frame(record, heard)
            self._context.publisher.send(socket[0], [socket[1]], frame)

    def send_snapshot(
        self,
        record: TableRecord,
        socket: SocketId,
        player: str,
        request_id: str | None,
        missed: Missed | None = None,
    ) -> None:
        """Every watch begins here. Raises `Refusal` if the table is withheld from this player."""
        check_may_watch(record, player)
        seat = record.seat_of(player)
        frames.send_snapshot(self._context, socket, record, seat, request_id, missed)
        # The others catch up now, so that all the watchers have been shown the same record.
        self._send_room_if_changed(record)

    def _send_room_if_changed(self, record: TableRecord) -> None:
        shown = self._shown
        if (
            record is not shown
            and self.audience.players
            and (frames.room_differs(shown, record) or frames.deadlines_differ(shown, record))
        ):
            frames.send_room(self._context, self.audience, record)
        self._shown = record

    def _announce_end(self, record: TableRecord, reported: TableRecord) -> None:
        event_scores.send(self._context.outbox, record)
        self._send_result(record)
        # The result, if it was sent, takes the table off its players' lists.
        self._report(reported, record, events.StatusRequested(), to_players=is_withheld(record))

    def _send_result(self, record: TableRecord) -> None:
        """A result tells of the cards, so a withheld table keeps it back until it is released."""
        if is_withheld(record):
            return
        context = self._context
        # The players of an event have its standings, and need no notice of a result.
        people = [seat.person.id for seat in record.seats if seat.person]
        watching = people if record.event else self.audience.players.values()
        event = reports.finished(record, context.clock.paused, watching, repeat=False)
        recipients = {*reports.partitions_of_players(event), *policy_of(record).result_recipients}
        for partition in recipients:
            context.outbox.send(partition, event)

    def _report(
        self,
        reported: TableRecord,
        record: TableRecord,
        request: events.StatusRequested,
        *,
        to_players: bool = True,
        to_lists: bool = True,
    ) -> None:
        status = reports.status(reported, record, self._context.clock.paused, request)
        mail = reports.addressed(status, to_players=to_players, to_lists=to_lists)
        for partition, each in mail.items():
            self._context.outbox.send(partition, each)
