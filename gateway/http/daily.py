"""Handlers for the routes about the deal of the day."""

import contextlib
from collections.abc import Sequence
from datetime import date
from typing import Any

import msgspec
from starlette.requests import Request

from ...shared.model import daily
from ...shared.model.daily import DailyRecord, Streak
from ...shared.model.tables import PlayerRef
from ...shared.protocol.tournament_info import plain
from ...shared.refusals import Refusal
from ...shared.storage import keys
from ..context import GatewayContext
from ..records import read_intact, read_or_skip, read_players_by_id
from .credentials import viewer_id
from .histories import current_player
from .query import Page, parameter, requested_page


class _Game(msgspec.Struct):
    id: str
    deck: Any = None


_decode_game = msgspec.json.Decoder(tuple[int, _Game]).decode


async def games(context: GatewayContext, request: Request) -> object:
    """Each game that has a deal of the day, with the asker's part in today's."""
    stored = read_intact(_decode_game, await context.store.call("HVALS", keys.GAMES), "a game")
    ids = [game.id for _, game in sorted(stored, key=lambda it: it[0]) if game.deck]
    day, record = _today(context), await _record_of_asker(context, request)
    totals = await context.store.run([("ZCARD", keys.daily_ranking(it, day)) for it in ids])
    return _about(context, day) | {
        "games": [
            {"game": game, "total": total, "you": await _own_part(context, record, game, day)}
            for game, total in zip(ids, totals, strict=True)
        ]
    }


async def standings(context: GatewayContext, request: Request) -> object:
    game, day, page = request.path_params["game"], _day(context, request), requested_page(request)
    stored = await context.store.call("HGET", keys.GAMES, game)
    described = read_or_skip(_decode_game, stored, "a game")
    if described is None:
        raise Refusal("unknown_game")
    if not described[1].deck:
        raise Refusal("no_daily")
    key, record = keys.daily_ranking(game, day), await _record_of_asker(context, request)
    ranked, total = await context.store.run(
        [("ZREVRANGE", key, page.offset, page.last, "WITHSCORES"), ("ZCARD", key)]
    )
    return {
        "game": game,
        **_about(context, day),
        "standings": await _rows(context, game, day, page, ranked),
        "you": await _own_part(context, record, game, day),
        **page.fields(total),
    }


async def read_daily_record(context: GatewayContext, player: str) -> DailyRecord:
    stored = await context.store.call("GET", keys.daily_record(player))
    return _daily_record(stored)


def _daily_record(stored: Any) -> DailyRecord:
    return read_or_skip(daily.decode_daily_record, stored, "a daily record") or DailyRecord()


async def _record_of_asker(context: GatewayContext, request: Request) -> DailyRecord:
    player = await viewer_id(context, request)
    return await read_daily_record(context, player) if player else DailyRecord()


def _today(context: GatewayContext) -> str:
    return daily.day_at(context.now, context.settings.utc_offset)


def _day(context: GatewayContext, request: Request) -> str:
    today = _today(context)
    with contextlib.suppress(ValueError):
        day = date.fromisoformat(parameter(request, "day") or today).isoformat()
        if daily.days_after(today, -daily.KEPT_DAYS) <= day <= today:
            return day
    raise Refusal("bad_page", name="day")


def _about(context: GatewayContext, day: str) -> dict[str, object]:
    ends = daily.end_of(day, context.settings.utc_offset)
    return {"day": day, "ends": ends, "over": ends <= context.now}


async def _rank_of(context: GatewayContext, game: str, day: str, points: float) -> int:
    """Equal results share a place."""
    above = await context.store.call("ZCOUNT", keys.daily_ranking(game, day), f"({points}", "+inf")
    return int(above) + 1


async def _rows(
    context: GatewayContext, game: str, day: str, page: Page, ranked: Sequence[bytes]
) -> list[dict[str, object]]:
    players = [each.decode(errors="replace") for each in ranked[::2]]
    points = list(map(float, ranked[1::2]))
    records = await read_players_by_id(context.store, players)
    tables: dict[str, str] = {}
    if day < _today(context):
        stored = await context.store.pipeline([("GET", keys.daily_record(it)) for it in players])
        for player, record in zip(players, map(_daily_record, stored), strict=True):
            if attempt := record.attempts.get(game, {}).get(day):
                tables[player] = attempt.table
    first = await _rank_of(context, game, day, points[0]) if points else 0
    return [
        {
            "rank": page.offset + points.index(made) + 1 if made < points[0] else first,
            "player": current_player(PlayerRef(player, player, True), records.get(player)),
            "points": plain(made),
            "table": tables.get(player),
        }
        for player, made in zip(players, points, strict=True)
    ]


async def _own_part(
    context: GatewayContext, record: DailyRecord, game: str, day: str
) -> dict[str, object]:
    attempt, streak = record.attempts.get(game, {}).get(day), record.streaks.get(game, Streak())
    points = attempt.points if attempt else None
    return {
        "status": "unplayed" if attempt is None else "finished" if attempt.over else "playing",
        "table": attempt and attempt.table,
        "points": None if points is None else plain(points),
        # Someone who is not ranked is told where they would have stood.
        "rank": None if points is None else await _rank_of(context, game, day, points),
        "ranked": bool(attempt and attempt.ranked),
        "streak": streak.on(_today(context)),
        "best_streak": streak.best,
    }
