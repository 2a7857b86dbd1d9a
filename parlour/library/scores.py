"""Keeping score over several hands, and finishing a game.

A side is the seats that share a score. Unless `sides` are given, each seat is its own. The words
shown are the keys "Score", "Score sheet", "Hand" and "Total", which a game's strings may translate.
"""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from msgspec.structs import replace

from ..shared.rules.effects import HandScore, ScoreLine
from ..shared.rules.table import Table
from ..shared.rules.text import Text, text

Sides: TypeAlias = Sequence[Sequence[int]]


def show_scores(table: Table[Any], totals: Sequence[float], sides: Sides | None = None) -> None:
    """Show each side's total as its seats' `score:N`."""
    for seat, total in enumerate(_by_seat(totals, sides)):
        table.info(f"score:{seat}", total, label=text("Score"))


def add_up(side: Sequence[int], *lines: ScoreLine) -> HandScore:
    """A side's score for a hand, as the sum of these lines."""
    return HandScore(side, sum([line.points or 0 for line in lines]), lines)


def score_hand(
    table: Table[Any],
    history: list[list[int]],
    scores: Sequence[HandScore],
    *,
    title: Text = "",
    lowest_wins: bool = False,
    payoffs: Iterable[float] | None = None,
) -> list[int]:
    """End a hand, update the scores and the running sheet, and return each side's total.

    `history` is a list kept in `table.state`, which gains this hand's points. `scores` has every
    side, in the same order each hand.
    """
    if fractions := [score.points for score in scores if score.points % 1]:
        raise ValueError(f"score_hand keeps whole points, and was given {fractions[0]}")
    history.append([int(score.points) for score in scores])
    totals = [sum(column) for column in zip(*history, strict=True)]
    totalled = (replace(score, total=total) for score, total in zip(scores, totals, strict=True))
    table.end_hand(*totalled, title=title, payoffs=payoffs, lowest_wins=lowest_wins)

    sides = [list(score.seats) for score in scores]
    show_scores(table, totals, sides)
    rows: list[Sequence[Text | int]] = [*_numbered(history), [text("Total"), *totals]]
    table.sheet("scores", _columns(sides), rows, title=text("Score sheet"))
    return totals


def show_details(
    table: Table[Any], details: Sequence[Sequence[str]], title: Text, sides: Sides | None = None
) -> None:
    """Show the sheet `details`, which says in a few signs how each side scored in each hand."""
    columns = _columns(sides or [[seat] for seat in range(table.seats)])
    table.sheet("details", columns, _numbered(details), title=title)


def match_is_won(totals: Sequence[float], target: float) -> bool:
    """Whether one side is alone in the lead at the target or beyond. A target of 0 is one hand."""
    return not target or (max(totals) >= target and totals.count(max(totals)) == 1)


def finish_by_score(
    table: Table[Any],
    totals: Sequence[float],
    sides: Sides | None = None,
    *,
    lowest_wins: bool = False,
) -> None:
    """Finish with the sides ranked by their totals. Equal totals share a place."""
    best_first = sorted(totals, reverse=not lowest_wins)
    scores = _by_seat(totals, sides)
    ranks = [1 + best_first.index(score) for score in scores]
    table.finish(scores, [seat for seat, rank in enumerate(ranks) if rank == 1], ranks)


def finish_by_order(
    table: Table[Any],
    order: Iterable[int | Sequence[int]],
    scores: Iterable[float] | None = None,
) -> None:
    """Finish with every seat placed as in `order`, best first. Seats in one list share a place.

    Without `scores`, each seat scores the number of seats that it beat.
    """
    ranks: dict[int, int] = {}
    for place in order:
        ranks |= dict.fromkeys([place] if isinstance(place, int) else place, len(ranks) + 1)
    if missing := [seat for seat in range(table.seats) if seat not in ranks]:
        raise ValueError(f"the order leaves out the seats {missing}")
    places = [ranks[seat] for seat in range(table.seats)]
    if scores is None:
        scores = [sum(other > place for other in places) for place in places]
    table.finish(scores, [seat for seat, place in enumerate(places) if place == 1], places)


def _columns(sides: Sides) -> list[Text]:
    return [text("Hand"), *(text("{who:seat}", who=list(side)) for side in sides)]


def _numbered(hands: Sequence[Sequence[Text | int]]) -> list[list[Text | int]]:
    return [[number, *hand] for number, hand in enumerate(hands, 1)]


def _by_seat(totals: Sequence[float], sides: Sides | None) -> list[float]:
    if sides is None:
        return list(totals)
    scores = {seat: total for side, total in zip(sides, totals, strict=True) for seat in side}
    return [scores[seat] for seat in sorted(scores)]
