"""The handler of the daily deal's partition: one attempt a player, each game and day."""

import secrets
from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar

from ..shared.durations import DAY_MS
from ..shared.model import daily
from ..shared.model.daily import Attempt, DailyDeal, DailyRecord, Streak
from ..shared.model.partitions import partition_of
from ..shared.model.tables import EventTable, PlayerRef, ReplyTo, Seat
from ..shared.protocol import commands, wire
from ..shared.refusals import Refusal, check_not_barred
from ..shared.rules.description import Description
from ..shared.storage import keys
from ..shared.storage.store import Call
from .bots.levels import opponent_level
from .placement import choose_table_id
from .players.snapshots import PlayerSnapshots
from .rules.runner import Runners
from .runtime.context import PartitionContext
from .runtime.entities import Entity, EntityCache
from .runtime.handler import PartitionHandler, Route
from .runtime.reads import BatchLookup

_KEPT_MS = (daily.KEPT_DAYS + 1) * DAY_MS
# An account's best streak outlasts the rankings.
_STREAK_KEPT_MS = 10 * 366 * DAY_MS


class DailyPlayer(Entity):
    """Change `record` in place."""

    def __init__(self, player: str, replies: Sequence[Any]) -> None:
        super().__init__(player)
        self.record = daily.decode_daily_record(replies[0]) if replies[0] else DailyRecord()
        self.timer = None
        self._stored = wire.encode(self.record)

    def take_writes(self) -> list[Call]:
        key, encoded = keys.daily_record(self.id), wire.encode(self.record)
        if encoded == self._stored:
            return []
        self._stored = encoded
        if not self.record.attempts:
            return [("DEL", key)]
        attempts = [each for days in self.record.attempts.values() for each in days.values()]
        kept = _STREAK_KEPT_MS if any(each.account for each in attempts) else _KEPT_MS
        return [("SET", key, encoded, "PX", kept)]


def _decode_deal(replies: Sequence[Any]) -> DailyDeal | None:
    return daily.decode_daily_deal(replies[0]) if replies[0] else None


class DailyHandler(PartitionHandler[DailyPlayer]):
    def __init__(self, context: PartitionContext, games: Runners) -> None:
        self._players = PlayerSnapshots()
        self._deals = BatchLookup(lambda key: [("GET", key)], _decode_deal)
        cache = EntityCache(context, lambda it: [("GET", keys.daily_record(it))], DailyPlayer)
        super().__init__(context, cache, [self._players, self._deals])
        self._games = games

    def settle(self, entity: DailyPlayer) -> None:
        return None

    def _record_of(self, player: str | None) -> DailyRecord:
        found = self.entities.find(player or "")
        assert found is not None, "the command's route did not load this player"
        return found.record

    def _today(self) -> str:
        return daily.day_at(self.context.clock.wall, self.context.site.settings.utc_offset)

    def _load_for_request(self, command: commands.ClientRequest) -> None:
        self.entities.want(command.player.id)
        self._players.want(command.player.id)
        if isinstance(command.request, wire.Daily) and command.request.game in self._games:
            # Midnight may pass before the batch is applied.
            for day in map(partial(daily.days_after, self._today()), (0, 1)):
                self._deals.want(keys.daily_deal(command.request.game, day))

    def _client_request(self, gateway: str, command: commands.ClientRequest) -> None:
        """Asking again leads to the same table, so a repeat needs no recognising."""
        request, player, day = command.request, self._players.current(command.player), self._today()
        assert isinstance(request, wire.Daily)
        check_not_barred(self._players[player.id].barred)
        if request.game not in self._games:
            raise Refusal("unknown_game")
        game = self._games[request.game].description
        if not game.deck:
            raise Refusal("no_daily")
        deal, record = self._deal_of(game, day), self._record_of(player.id)
        oldest = daily.days_after(day, -daily.KEPT_DAYS)
        days = {at: it for at, it in record.attempts.get(game.id, {}).items() if at >= oldest}
        table = choose_table_id(self.context.site)
        attempt = days.setdefault(day, Attempt(table, player.account))
        record.attempts[game.id] = days
        reply = ReplyTo(gateway, command.socket, request.id)
        if attempt.over:
            self.context.publisher.answer(reply, wire.Ok(request.id, table=attempt.table, seat=0))
        else:
            self._open_table(attempt.table, game.id, day, deal, player, reply)

    def _deal_of(self, game: Description, day: str) -> DailyDeal:
        """The seed is drawn at random on the day, so nothing from before then leads to it."""
        key = keys.daily_deal(game.id, day)
        deal = self._deals[key]
        if deal is None:
            seats = game.usual_seats
            deal = DailyDeal(
                secrets.token_hex(32), seats, game.with_defaults({}), opponent_level(game)
            )
            self._deals[key] = deal
            self.context.write("SET", key, wire.encode(deal), "PX", _KEPT_MS)
        return deal

    def _open_table(
        self, table: str, game: str, day: str, deal: DailyDeal, player: PlayerRef, reply: ReplyTo
    ) -> None:
        ends = daily.end_of(day, self.context.site.settings.utc_offset)
        order = commands.OpenTable(
            table,
            game,
            [Seat(player), *[Seat(bot=deal.level)] * (deal.seats - 1)],
            deal.options,
            "none",
            "daily",
            host=player.id,
            reply=reply,
            rated=False,
            public_result=True,
            event=EventTable(
                day=day, shared_seed=True, withheld=True, release_at=ends, deal_limit=1
            ),
            seed=deal.seed,
        )
        self.context.outbox.send(partition_of(table), order)

    def _load_for_score(self, scored: commands.TableScored) -> None:
        self.entities.want(scored.player or "")
        self._players.want(scored.player or "")

    def _table_scored(self, sender: str, scored: commands.TableScored) -> None:
        player, record = scored.player or "", self._record_of(scored.player)
        attempt = record.attempts.get(scored.game, {}).get(scored.day)
        if attempt is None or attempt.table != scored.table or attempt.over:
            return
        barred = self._players[player].barred
        attempt.over, attempt.points = True, scored.margin
        if scored.margin is None:
            return
        streak = record.streaks.setdefault(scored.game, Streak())
        if scored.day > streak.last_day:
            streak.last_day, streak.days = scored.day, streak.on(scored.day) + 1
            streak.best = max(streak.best, streak.days)
        attempt.ranked = attempt.account and scored.in_time
        if attempt.ranked and not barred:
            self._rank(player, scored.game, scored.day, scored.margin)

    def _rank(self, player: str, game: str, day: str, points: float) -> None:
        key, offset = keys.daily_ranking(game, day), self.context.site.settings.utc_offset
        self.context.write("ZADD", key, repr(points), player)
        self.context.write("PEXPIREAT", key, daily.end_of(day, offset) + _KEPT_MS)

    def _load_for_player(self, changed: commands.PlayerStatusChanged) -> None:
        self.entities.want(changed.player.id)

    def _player_changed(self, sender: str, changed: commands.PlayerStatusChanged) -> None:
        player, record = changed.player.id, self._record_of(changed.player.id)
        for game, days in record.attempts.items():
            for day, attempt in days.items():
                if attempt.ranked and changed.barred:
                    self.context.write("ZREM", keys.daily_ranking(game, day), player)
                elif attempt.ranked and attempt.points is not None:
                    self._rank(player, game, day, attempt.points)
        if changed.player.deleted:
            record.attempts, record.streaks = {}, {}

    routes: ClassVar = {
        commands.ClientRequest: Route(_client_request, _load_for_request),
        commands.TableScored: Route(_table_scored, _load_for_score),
        commands.PlayerStatusChanged: Route(_player_changed, _load_for_player),
    }
