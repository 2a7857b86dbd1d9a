"""One player in the lobby's memory: their record, their sockets, and their ticket's grace."""

from collections.abc import Callable, Iterable

from ..shared import batches, keys, wire
from ..shared.records import PlayerRecord
from ..shared.store import Call
from .keeper import Context, Resident, Watcher
from .receipts import Receipts

# Long enough to reload a page. A ticket is not matched while its player is away.
_TICKET_GRACE_SECONDS = 20


class Member(Resident):
    __slots__ = ("_away_since", "_context", "_lapse", "changed", "record", "watchers")

    def __init__(
        self,
        context: Context,
        record: PlayerRecord,
        receipts: Receipts,
        lapse: Callable[["Member"], None],
    ) -> None:
        super().__init__(record.id, receipts)
        self.record = record
        #: Each socket of the player, and whether it has asked for standings.
        self.watchers: dict[Watcher, bool] = {}
        self.changed = False
        self._context = context
        self._lapse = lapse
        self._away_since: int | None = None
        if record.ticket is None:
            self.armed = None

    def send_standing(self, watchers: Iterable[Watcher]) -> None:
        for gateway, socket in watchers:
            frame = wire.encode(wire.NewStanding(self.record.standing()))
            self._context.links.send(gateway, [socket], frame)

    def send_match(self, watchers: Iterable[Watcher]) -> None:
        if match := self.record.announced_match:
            frame = wire.encode(wire.Matched(match.table))
            for gateway, socket in watchers:
                self._context.links.send(gateway, [socket], frame, batches.MATCHED)

    def watched(self) -> bool:
        return bool(self.watchers or self.record.ticket)

    def drop_gateway(self, gateway: str, *, died: bool) -> bool:
        dropped = [watcher for watcher in self.watchers if watcher[0] == gateway]
        for watcher in dropped:
            del self.watchers[watcher]
        return bool(dropped)

    def settle(self) -> int | None:
        clock, due = self._context.clock, None
        if self.watchers or not self.record.ticket:
            self._away_since = None
        elif self._away_since is None:
            self._away_since = clock.now
        if self.record.ticket:
            grace = min(_TICKET_GRACE_SECONDS, self._context.site.settings.grace_seconds)
            # There is a timer even while the player is here, in case this worker dies.
            due = (self._away_since or clock.now) + round(grace * 1000)
            if due <= clock.settled:
                self._lapse(self)
                due = None
        if self.changed:
            self.send_standing(watcher for watcher, wanted in self.watchers.items() if wanted)
        return due

    def writes(self) -> list[Call]:
        if not self.changed:
            return []
        self.changed = False
        if self.record.ticket or self.record.tables:
            return [("SET", keys.player(self.id), wire.encode(self.record))]
        return [("DEL", keys.player(self.id))]
