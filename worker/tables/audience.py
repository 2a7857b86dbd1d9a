"""Who watches a table, and the frames that they are sent."""

from collections.abc import Iterable, Sequence

import msgspec

from ...shared import wire
from ...shared.engine.changes import Fact
from ...shared.engine.log import replay
from ...shared.engine.position import Position
from ...shared.engine.views import Seen, events_for, labels_for, see
from ...shared.records import ReplyTo, TableRecord
from ..keeper import Context, Watcher


class Audience:
    __slots__ = ("_by_seat", "_context", "_record", "_watchers", "room_changed", "stirred")

    def __init__(self, context: Context, record: TableRecord) -> None:
        self._context = context
        self._record = record
        self._watchers: dict[Watcher, str] = {}
        # Sockets by seat and gateway. Spectators share the seat None, and so share one frame.
        self._by_seat: dict[int | None, dict[str, set[int]]] = {}
        #: Set this to have `room` sent with the next update.
        self.room_changed = False
        #: Set whenever someone comes or goes.
        self.stirred = True

    def __bool__(self) -> bool:
        return bool(self._watchers)

    def includes(self, seat: int) -> bool:
        return seat in self._by_seat

    def has(self, watcher: Watcher) -> bool:
        return watcher in self._watchers

    def tell(self, message: wire.Message, *, spectators: bool) -> None:
        frame = wire.encode(message)
        for seat, gateways in self._by_seat.items():
            if spectators or seat is not None:
                for gateway, sockets in gateways.items():
                    self._context.links.send(gateway, sockets, frame)

    def add(self, watcher: Watcher, player: str) -> None:
        self.remove(watcher)
        self._watchers[watcher] = player
        gateways = self._by_seat.setdefault(self._record.seat_of(player), {})
        gateways.setdefault(watcher[0], set()).add(watcher[1])

    def remove(self, watcher: Watcher) -> None:
        self.stirred = True
        if (player := self._watchers.pop(watcher, None)) is not None:
            seat, (gateway, socket) = self._record.seat_of(player), watcher
            gateways = self._by_seat[seat]
            gateways[gateway].remove(socket)
            if not gateways[gateway]:
                del gateways[gateway]
            if not gateways:
                del self._by_seat[seat]

    def through(self, gateway: str) -> list[Watcher]:
        return [watcher for watcher in self._watchers if watcher[0] == gateway]

    def reseat(self) -> None:
        """Call this whenever a player takes or leaves a seat."""
        watchers, self._watchers, self._by_seat = self._watchers, {}, {}
        for watcher, player in watchers.items():
            self.add(watcher, player)

    def show(
        self,
        before: Position,
        facts: Sequence[Fact],
        asker: tuple[int, ReplyTo] | None = None,
        *,
        skip: Watcher | None = None,
    ) -> None:
        """Send everyone the table as it now stands. The asker's copy is their answer."""
        links, record = self._context.links, self._record
        position, paused = record.state.position, self._context.clock.paused
        seats, relabelled = self._by_seat, position.infos is not before.infos
        asking_seat, reply = asker or (-1, None)
        if reply:
            skip = (reply.gateway, reply.socket)
            seats = seats if asking_seat in seats else {asking_seat: {}, **seats}
        for seat, gateways in seats.items():
            room = self.room_changed or (
                relabelled and labels_for(position, seat) != labels_for(before, seat)
            )
            update = record.update(see(position, facts, seat), before.seq, paused, room=room)
            frame = b""
            for gateway, sockets in gateways.items():
                if skip and skip[0] == gateway and skip[1] in sockets:
                    sockets = sockets - {skip[1]}
                if sockets:
                    frame = frame or wire.encode(update)
                    links.send(gateway, sockets, frame)
            if reply and seat == asking_seat:
                update.id = reply.request
                links.answer(reply, update)
        self.room_changed = False

    def catch_up(
        self,
        watcher: Watcher,
        seat: int | None,
        request: str | None,
        since: tuple[int, Iterable[bytes]] | None = None,
    ) -> None:
        """Send one socket the table, and with `since`, a `seq` and the log, what it missed."""
        position = self._record.state.position
        after, lines = since or (position.seq, ())
        events = [
            {**msgspec.to_builtins(event), "seq": past.seq}
            for past, facts in replay(lines)
            if past.seq > after
            for event in events_for(facts, seat)
        ]
        seen = Seen(see(position, (), seat).view, events)
        update = self._record.update(seen, after, self._context.clock.paused, room=True)
        update.id = request
        self._context.links.send(watcher[0], [watcher[1]], wire.encode(update))
