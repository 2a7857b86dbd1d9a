"""The course of an event: drawing a round, taking its scores, and going on to the next."""

from collections.abc import Callable

from msgspec.structs import replace

from ...shared.durations import DAY_MS
from ...shared.model.tournaments import Pairing, Phase, TableScore
from ...shared.protocol.commands import RoundDrawn
from ..placement import choose_table_id
from . import entries
from .tournament import Tournament

LEAST_ENTRANTS = 2
# An event that nobody starts, or resumes, ends by itself after this long.
_UNSTARTED_MS = 30 * DAY_MS
_PAUSED_MS = 3 * DAY_MS
# A draw that has not come by then may have been lost with its worker.
_DRAW_AGAIN_MS = 3000
# A table that has been told to stop and has not answered by then has no result.
_CLOSING_MS = 30_000


def _begin(tournament: Tournament, phase: Phase, lasting_ms: int = 0) -> None:
    header = tournament.header
    now = tournament.context.clock.now if header.paused_at is None else header.paused_at
    header.phase, header.due = phase, now + lasting_ms


def can_draw(tournament: Tournament) -> bool:
    return len(entries.sides_to_draw(tournament)) >= LEAST_ENTRANTS


def begin_draw(tournament: Tournament) -> None:
    entries.close_entries(tournament)
    tournament.header.phase, tournament.header.due = "pairing", 0


def adopt_draw(tournament: Tournament, drawn: RoundDrawn) -> None:
    """Anyone who has withdrawn since it was made leaves their table as soon as it opens."""
    record, header = tournament.record, tournament.header
    if header.phase != "pairing" or drawn.round != header.round + 1:
        return
    if not drawn.tables and not drawn.byes:
        return
    for numbers in drawn.tables:
        seats: list[str | None] = [None] * header.seats
        for side, number in zip(header.sides, numbers, strict=True):
            entrant = None if number is None else record.entrants[number]
            players = (entrant.present or entrant.players) if entrant else ()
            for seat, player in zip(side, players, strict=False):
                seats[seat] = player.id
        table = choose_table_id(tournament.context.site)
        record.pairings.append(Pairing(drawn.round, tuple(numbers), table, tuple(seats)))
    record.pairings += [Pairing(drawn.round, (number,)) for number in drawn.byes]
    header.round = drawn.round
    _begin(tournament, "round", header.round_ms)


def take_score(tournament: Tournament, table: str, score: TableScore) -> None:
    """Only a table's first score counts."""
    pairings = tournament.record.pairings
    for index in this_round(tournament):
        if (pairing := pairings[index]).table == table and pairing.in_play:
            pairings[index] = replace(pairing, score=score)
            for player in filter(None, map(pairing.seats.__getitem__, score.no_shows)):
                entries.withdraw(tournament, player, "absent")


def this_round(tournament: Tournament) -> range:
    """The indexes of the pairings of the round that was drawn last."""
    pairings = tournament.record.pairings
    first = len(pairings)
    while first and pairings[first - 1].round == tournament.header.round:
        first -= 1
    return range(first, len(pairings))


def tell_tables_again(tournament: Tournament) -> None:
    tournament.header.told = min(tournament.header.told, this_round(tournament).start)


def stop_round(tournament: Tournament) -> None:
    _begin(tournament, "closing", _CLOSING_MS)
    tell_tables_again(tournament)


def set_paused(tournament: Tournament, *, paused: bool) -> None:
    header, now = tournament.header, tournament.context.clock.now
    if header.paused_at is not None and header.phase != "pairing":
        header.due += now - header.paused_at
    header.paused_at = now if paused else None
    tell_tables_again(tournament)


def end_early(tournament: Tournament) -> None:
    """A round that is being played is scored as it stands, and is the last."""
    header = tournament.header
    set_paused(tournament, paused=False)
    header.rounds = header.round or header.rounds
    if header.phase in ("round", "closing"):
        stop_round(tournament)
    else:
        _finish(tournament)


def _finish(tournament: Tournament) -> None:
    header = tournament.header
    header.phase, header.ended, header.paused_at = "finished", tournament.context.clock.wall, None


def advance(tournament: Tournament, draw: Callable[[Tournament], None]) -> int | None:
    """Do whatever is due, and return when to look again. `draw` starts the job that pairs."""
    header, clock = tournament.header, tournament.context.clock
    if header.phase == "open":
        _start_when_due(tournament)
    if header.paused_at is not None and header.paused_at + _PAUSED_MS <= clock.settled:
        tournament.add_log("ended", None)
        end_early(tournament)
    is_due = header.paused_at is None and header.due <= clock.settled
    if header.phase in ("round", "closing"):
        _close_round_when_due(tournament, is_due=is_due)
    elif header.phase == "break" and is_due:
        _draw_or_finish(tournament)
    if header.phase == "pairing" and header.due <= clock.settled:
        header.due = clock.now + _DRAW_AGAIN_MS
        draw(tournament)
    if header.phase == "open":
        return (header.starts_at or _lapses_at(tournament)) - clock.paused
    if header.paused_at is not None and header.phase != "pairing":
        return header.paused_at + _PAUSED_MS
    return None if header.phase == "finished" else header.due


def _lapses_at(tournament: Tournament) -> int:
    log = tournament.record.log
    return (log[-1].at if log else tournament.header.created) + _UNSTARTED_MS


def _start_when_due(tournament: Tournament) -> None:
    header, wall = tournament.header, tournament.context.clock.wall
    if header.starts_at is None:
        if _lapses_at(tournament) <= wall:
            tournament.add_log("ended", None)
            _finish(tournament)
    elif header.starts_at <= wall and can_draw(tournament):
        begin_draw(tournament)
    elif header.starts_at <= wall:
        tournament.add_log("too_few", None)
        header.starts_at = None


def _close_round_when_due(tournament: Tournament, *, is_due: bool) -> None:
    header, pairings = tournament.header, tournament.record.pairings
    playing = [index for index in this_round(tournament) if pairings[index].in_play]
    if playing and not (is_due and header.phase == "closing"):
        if is_due:
            stop_round(tournament)
        return
    for index in playing:
        pairings[index] = replace(pairings[index], score=TableScore())
    header.completed = header.round
    if header.duplicate:
        tell_tables_again(tournament)
    if header.round < header.rounds:
        _begin(tournament, "break", header.break_ms)
    else:
        _finish(tournament)


def _draw_or_finish(tournament: Tournament) -> None:
    if can_draw(tournament):
        begin_draw(tournament)
    else:
        tournament.add_log("too_few", None)
        tournament.header.rounds = tournament.header.round
        _finish(tournament)
