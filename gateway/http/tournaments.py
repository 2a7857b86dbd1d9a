"""Handlers for the routes about events."""

from collections.abc import Callable, Hashable, Iterable

from starlette.requests import Request

from ...shared.model.ids import is_tournament_id
from ...shared.model.partitions import TOURNAMENTS
from ...shared.model.tournaments import Header, decode_participant
from ...shared.protocol import tournament_info, wire
from ...shared.refusals import Refusal
from ...shared.storage import keys
from ...shared.storage.site import read_paused_ms
from ..context import GatewayContext
from ..records import read_or_skip
from ..tournaments import spreadsheet, views
from ..tournaments.reading import read_headers
from .credentials import viewer_id
from .query import parameter, requested_page
from .responses import JSON, Content

_SEPARATORS = {"": ",", "comma": ",", "semicolon": ";"}
_MOST_UNFINISHED = 100


async def listing(context: GatewayContext, request: Request) -> object:
    """The open events and the asker's own. The pages are of those that have finished."""
    page, player = requested_page(request), await viewer_id(context, request)
    unfinished, finished, total = await context.store.run(
        [
            ("ZRANGE", keys.LISTED_TOURNAMENTS, 0, _MOST_UNFINISHED - 1),
            ("ZREVRANGE", keys.PAST_TOURNAMENTS, page.offset, page.last),
            ("ZCARD", keys.PAST_TOURNAMENTS),
        ]
    )
    return {
        "own": await read_own_tournaments(context, player, _MOST_UNFINISHED) if player else [],
        "unfinished": await _summaries(context, _ids(unfinished)),
        "finished": await _summaries(context, _ids(finished)),
    } | page.fields(total)


def _ids(stored: Iterable[bytes]) -> list[str]:
    return [each.decode(errors="replace") for each in stored]


async def read_own_tournaments(
    context: GatewayContext, player: str, most: int | None = None
) -> list[wire.TournamentInfo]:
    """Those that the player has made, entered or moderated, latest first."""
    stored = await context.store.call("GET", keys.participant(player))
    known = read_or_skip(decode_participant, stored, "a player's events")
    return await _summaries(context, known.tournaments[::-1][:most] if known else [])


async def standings(context: GatewayContext, request: Request) -> Content:
    header, body = await _view(context, request, views.standings)
    paused = await read_paused_ms(context.store, TOURNAMENTS)
    summary = wire.encode(tournament_info.summary(header, paused))
    return Content(summary[:-1] + b"," + body[1:], JSON)


async def one_round(context: GatewayContext, request: Request) -> Content:
    given = request.path_params["round"]
    number = int(given) if given.isascii() and given.isdigit() and len(given) < 3 else 0
    header, body = await _view(context, request, views.one_round, number)
    if not 1 <= number <= header.round:
        raise Refusal("unknown_page")
    return Content(body, JSON)


async def export(context: GatewayContext, request: Request) -> Content:
    separator = _SEPARATORS.get(parameter(request, "separator"))
    if separator is None:
        raise Refusal("bad_page", name="separator")
    _, body = await _view(context, request, spreadsheet.standings_csv, separator)
    return Content(body, "text/csv; charset=utf-8; header=present")


async def _view(
    context: GatewayContext, request: Request, view: Callable[..., bytes], *arguments: Hashable
) -> tuple[Header, bytes]:
    tournament = request.path_params["tournament"]
    if not is_tournament_id(tournament):
        raise Refusal("unknown_tournament")
    store, builder = context.store, context.side_process
    return await context.tournaments.build(store, builder, tournament, view, *arguments)


async def _summaries(context: GatewayContext, ids: Iterable[str]) -> list[wire.TournamentInfo]:
    headers = await read_headers(context.store, ids)
    paused = await read_paused_ms(context.store, TOURNAMENTS)
    return [tournament_info.summary(header, paused) for header in headers]
