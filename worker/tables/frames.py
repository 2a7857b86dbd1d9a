"""Builds and sends the frames that a table's watchers receive."""

from collections.abc import Sequence

from ...shared.engine.views import events_for, labels_for
from ...shared.model.tables import ChatEntry, TableRecord, differ_only_by_moves
from ...shared.protocol import presenters, wire
from ..runtime.context import PartitionContext
from ..runtime.publisher import SocketId
from .audience import Audience
from .logic import chat
from .logic.events import GameAdvanced
from .logs import Missed


def room_differs(shown: TableRecord, record: TableRecord) -> bool:
    """Whether watchers who were last sent `shown` need the `room` part of an update again."""
    if differ_only_by_moves(shown, record):
        return False
    if shown.state.position.status != record.state.position.status:
        return True
    # Seat 0 stands for any seat. A spectator's room holds nothing that a seat's does not.
    return presenters.room(shown, 0) != presenters.room(record, 0)


def deadlines_differ(shown: TableRecord, record: TableRecord) -> bool:
    return [seat.deadline for seat in shown.seats] != [seat.deadline for seat in record.seats]


def send_step(
    context: PartitionContext, audience: Audience, event: GameAdvanced, *, with_room: bool
) -> None:
    """Send everyone their view of a step. The mover's copy is the answer to their request."""
    frames: dict[int | None, bytes] = {}
    answered_gateway, answered_socket = None, None
    if event.move and event.move.reply:
        seat, reply = event.move.seat, event.move.reply
        answered_gateway, answered_socket = reply.gateway, reply.socket
        frame = frames[seat] = _step_frame(context, event, seat, with_room)
        context.publisher.send(reply.gateway, (reply.socket,), wire.as_answer(frame, reply.request))
    for viewer, gateway, sockets in audience.groups(event.record):
        if gateway == answered_gateway and answered_socket in sockets:
            if len(sockets) == 1:
                continue
            sockets = tuple(each for each in sockets if each != answered_socket)
        if viewer not in frames:
            frames[viewer] = _step_frame(context, event, viewer, with_room)
        context.publisher.send(gateway, sockets, frames[viewer])


def _step_frame(
    context: PartitionContext, event: GameAdvanced, viewer: int | None, with_room: bool
) -> bytes:
    before, after = event.before, event.record.state.position
    if not with_room and after.infos is not before.infos:
        with_room = labels_for(after, viewer) != labels_for(before, viewer)
    events, paused = events_for(event.step.facts, viewer), context.clock.paused
    return wire.encode(
        presenters.update(event.record, viewer, events, before.seq, paused, with_room=with_room)
    )


def send_room(context: PartitionContext, audience: Audience, record: TableRecord) -> None:
    """Send everyone an update that has a new `room` and no events."""
    seq, paused = record.state.position.seq, context.clock.paused
    for viewer, gateway, sockets in audience.groups(record):
        update = presenters.update(record, viewer, [], seq, paused, with_room=True)
        context.publisher.send(gateway, sockets, wire.encode(update))


def send_snapshot(
    context: PartitionContext,
    socket: SocketId,
    record: TableRecord,
    viewer: int | None,
    request_id: str | None,
    missed: Missed | None,
) -> None:
    """Send one socket the whole table."""
    after, steps = missed or (record.state.position.seq, ())
    events = presenters.missed_events(steps, after, viewer)
    update = presenters.update(record, viewer, events, after, context.clock.paused, with_room=True)
    update.id = request_id
    context.publisher.send(socket[0], [socket[1]], wire.encode(update))


def send_rewind(
    context: PartitionContext, socket: SocketId, record: TableRecord, viewer: int | None, seq: int
) -> None:
    """Make a socket drop its events after `seq`, as clients do at an update with a lower `seq`."""
    update = presenters.update(record, viewer, [], seq, context.clock.paused, with_room=True)
    update.seq = seq
    context.publisher.send(socket[0], [socket[1]], wire.encode(update))


def chat_frame(record: TableRecord, entries: Sequence[ChatEntry]) -> bytes:
    return wire.encode(wire.Chatter(record.id, [presenters.chat_line(each) for each in entries]))


def send_chat(
    context: PartitionContext, audience: Audience, record: TableRecord, entry: ChatEntry
) -> None:
    frame = chat_frame(record, [entry])
    for viewer, gateway, sockets in audience.groups(record):
        if chat.can_hear(record, viewer, entry):
            context.publisher.send(gateway, sockets, frame)
