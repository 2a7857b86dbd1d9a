"""Draws score sheets, the result of a hand, and the result of a game."""

from collections.abc import Iterator

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from ..client.shapes import EndHand, Sheet
from .snapshot import TableSnapshot

_ENDINGS = {"resigned": " by resignation", "timeout": " on time"}


def _framed(title: Text) -> Table:
    table = Table(box=box.ROUNDED, border_style="dim", title_justify="left")
    if title:
        table.title = Text.assemble("  ", title)
        table.min_width = table.title.cell_len
    return table


def sheet(snapshot: TableSnapshot, shown: Sheet) -> Table:
    table = _framed(snapshot.text(shown.get("title") or "", "bold"))
    for place, column in enumerate(shown["columns"]):
        cells = [row[place] for row in shown["rows"] if row[place : place + 1] not in ([], [""])]
        numeric = cells and all(isinstance(cell, int | float) for cell in cells)
        table.add_column(snapshot.text(column), justify="right" if numeric else "left")
    bright = shown.get("highlight", [])
    for number, row in enumerate(shown["rows"]):
        styles = ("bold green" if [number, place] in bright else "" for place in range(len(row)))
        table.add_row(*map(snapshot.text, row, styles))
    return table


def hand_result(snapshot: TableSnapshot, ended: EndHand) -> Table:
    """Draw what each side made in a hand, why, and its total."""
    table = _framed(snapshot.text(ended.get("title") or f"Hand {ended['number']}", "bold"))
    table.show_header = False
    for justify in ("left", "right", "left"):
        table.add_column(justify=justify)
    for score in ended["scores"]:
        names = Text(" and ").join(map(snapshot.name, score["seats"]))
        total = f"total {snapshot.plain(score['total'])}" if "total" in score else ""
        table.add_row(names, snapshot.text(score["points"], "bold"), total)
        for line in score.get("lines", ()):
            table.add_row(
                Text.assemble("  ", snapshot.text(line["label"])),
                snapshot.text(line.get("points", "")),
                snapshot.cards(line.get("cards", ())),
            )
    return table


def outcome(snapshot: TableSnapshot) -> Iterator[RenderableType]:
    """Draw the result of a game that is over."""
    result = snapshot.view.get("result")
    if not result:
        yield Text("Game over: the table closed with no result.", "bold")
        return
    if snapshot.room.get("aborted"):
        yield Text("Game over: aborted before everyone had moved, so it does not count.", "bold")
        return
    winners, everyone = result["winners"], range(len(snapshot.names))
    if result.get("cooperative"):
        verdict = "everyone wins" if winners else "everyone loses"
    elif len(everyone) == 1 and not winners:
        verdict = "you lose" if snapshot.seat == 0 else f"{snapshot.names[0]} loses"
    elif len(winners) == len(everyone) > 1:
        verdict = "a draw"
    elif snapshot.seat in winners:
        verdict = "you win"
    else:
        names = " and ".join(snapshot.names[seat] for seat in winners) or "nobody"
        verdict = f"{names} {'win' if len(winners) > 1 else 'wins'}"
    style = "bold green" if snapshot.seat in winners else "bold"
    yield Text(f"Game over: {verdict}{_ENDINGS.get(result['reason'], '')}.", style)
    ranks = result.get("ranks") or [1 + (seat not in winners) for seat in everyone]
    table = Table.grid(padding=(0, 2))
    for seat in sorted(everyone, key=ranks.__getitem__):
        # Those who play together, or alone, have no places.
        place = "" if result.get("cooperative") or len(everyone) == 1 else f"{ranks[seat]}."
        table.add_row(f"  {place}", snapshot.name(seat), snapshot.plain(result["scores"][seat]))
    table.columns[2].justify = "right"
    yield table
