"""Draws a view: the seats, the zones, the grid, shows, sheets and the result."""

from collections.abc import Iterator

from rich import box
from rich.console import RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from ..client.shapes import Sheet, Show
from .scene import Scene, owner_of

_ENDINGS = {"resigned": " by resignation", "timeout": " on time"}


def board(scene: Scene) -> Iterator[RenderableType]:
    """The player's own cards come last, next to the prompt."""
    view = scene.view
    yield Rule(Text(scene.plain(scene.game.name), "bold"), align="left", style="dim")
    yield seats(scene)
    yield from (sheet(scene, it) for it in view.get("sheets", {}).values() if "style" not in it)
    yield from (show(scene, it) for it in view.get("shows", {}).values() if "style" not in it)
    if "grid" in view:
        yield grid(scene)
    if (middle := _labelled(_middle(scene))).row_count:
        yield middle


def seats(scene: Scene) -> Table:
    table = Table.grid(padding=(0, 2))
    for seat in range(len(scene.names)):
        turn = "▸ " if seat in scene.view["waiting"] else "  "
        who = Text.assemble(turn, scene.name(seat), (_role(scene, seat), "dim"))
        table.add_row(who, Text(" · ", "dim").join(_about_seat(scene, seat)))
    return table


def _role(scene: Scene, seat: int) -> str:
    sitter, teams = scene.room["seats"][seat], scene.view.get("teams", [])
    team = next((team for team in teams if seat in team and len(team) > 1), None)
    roles = [
        seat == scene.seat and "you",
        sitter["bot"],
        team and scene.seat in team and seat != scene.seat and "partner",
        team and scene.seat is None and f"team {teams.index(team) + 1}",
        sitter["invited"] and "invited",
        sitter["player"] and not sitter["connected"] and "away",
        sitter["held"] and "a bot stands in",
    ]
    return f" ({', '.join(map(str, filter(None, roles)))})" if any(roles) else ""


def _about_seat(scene: Scene, seat: int) -> Iterator[Text]:
    view = scene.view
    for name, value in view["infos"].items():
        if owner_of(name) == seat:
            yield Text.assemble(f"{scene.info_label(name)} ", scene.text(value, "bold"))
    for name, zone in view["zones"].items():
        if owner_of(name) == seat and zone["count"] and not _is_own_hand(scene, name):
            cards = _contents(scene, name) if zone.get("cards") else str(zone["count"])
            yield Text.assemble(f"{scene.zone_label(name)} ", cards)
    for badge in view["decorations"].get(str(seat), {}).values():
        yield scene.text(badge, "italic")


def _is_own_hand(scene: Scene, zone: str) -> bool:
    return scene.owns(zone) and bool(scene.view["zones"][zone].get("cards"))


def _middle(scene: Scene) -> Iterator[tuple[str, Text]]:
    view = scene.view
    for name, value in view["infos"].items():
        if owner_of(name) not in range(len(scene.names)):
            yield scene.info_label(name), scene.text(value)
    for name, zone in view["zones"].items():
        if owner_of(name) is None and (zone["count"] or "cards" in zone):
            yield scene.zone_label(name), _contents(scene, name)
    for name in view["zones"]:
        if _is_own_hand(scene, name):
            yield from _own_cards(scene, name)


def _own_cards(scene: Scene, zone: str) -> Iterator[tuple[str, Text]]:
    label, left = f"Your {scene.zone_label(zone).lower()}", list(scene.view["zones"][zone]["cards"])
    arranged = [it for it in scene.view.get("shows", {}).values() if it.get("style") == "hand"]
    if not arranged or scene.zone_info(zone)["layout"] != "fan":
        yield label, _contents(scene, zone)
        return
    for group in arranged[-1]["groups"]:
        held = []
        for card in group["cards"]:
            if card in left:
                left.remove(card)
                held.append(card)
        if held:
            yield label, Text.assemble(scene.cards(held), "  ", scene.text(group["label"], "dim"))
            label = ""
    if left:
        yield label, scene.cards(scene.in_order(left))


def _contents(scene: Scene, name: str) -> Text:
    zone, layout = scene.view["zones"][name], scene.zone_info(name)["layout"]
    count, cards = zone["count"], zone.get("cards", [])
    if not cards:
        return Text(counted(count) if count else "empty", "dim")
    if layout == "stack":
        below = (f"  top of {count}" if count > 1 else "", "dim")
        return Text.assemble(scene.cards(cards[-1:]), below)
    if players := zone.get("seats"):
        shown = Text("   ").join(
            Text.assemble(scene.cards([card]), " ", "" if seat is None else scene.name(seat))
            for card, seat in zip(cards, players, strict=True)
        )
    else:
        shown = scene.cards(scene.in_order(cards) if layout == "fan" else cards)
    hidden = count - len(cards)
    return Text.assemble(shown, (f"  and {hidden} face down" if hidden else "", "dim"))


def counted(cards: int) -> str:
    return "1 card" if cards == 1 else f"{cards} cards"


def _labelled(rows: Iterator[tuple[str, Text]]) -> Table:
    table = Table.grid(padding=(0, 2))
    for label, contents in rows:
        table.add_row(f"  {label}", contents)
    return table


def grid(scene: Scene) -> Text:
    rows, owners = scene.view["grid"], scene.view.get("owners", [])
    marks = scene.view.get("marks", [])
    marked = {(row, col) for mark in marks for row, col in mark["cells"]}
    width = 3 if len(rows[0]) < 25 else 2
    numbers = (str(col + 1)[1 - width :].rjust(width) for col in range(len(rows[0])))
    picture = Text("    " + "".join(numbers), no_wrap=True)
    picture.stylize("dim")
    for row, letters in enumerate(rows):
        picture.append(f"\n{row + 1:>4}", "dim")
        for col, letter in enumerate(letters):
            owner = owners[row][col] if owners else ""
            style = f"bold {scene.colour(int(owner))}" if owner.isdecimal() else "dim"
            picture.append(" " * (width - 1))
            picture.append(
                "·" if letter == "." else capital(letter),
                f"{style} underline" if (row, col) in marked else style,
            )
    return picture


def capital(letter: str) -> str:
    return letter.upper() if len(letter.upper()) == 1 else letter


def show(scene: Scene, shown: Show) -> Text:
    """On one line if its groups have no labels, as in a trick; otherwise a line for each."""
    labelled = any(group["label"] for group in shown["groups"])
    text = Text.assemble("  ", scene.text(shown["title"], "bold" if labelled else ""))
    text.append("" if labelled else ":")
    for group in shown["groups"]:
        who = [] if group.get("seat") is None else [scene.name(group["seat"])]
        cards = scene.cards(group["cards"])
        if labelled:
            text += Text("  ").join([Text("\n  "), *who, cards, scene.text(group["label"], "dim")])
        else:
            text += Text(" ").join([Text(" "), cards, *who])
    return text


def sheet(scene: Scene, shown: Sheet) -> Table:
    table = Table(box=box.ROUNDED, border_style="dim", title_justify="left")
    if title := shown.get("title"):
        table.title = Text.assemble("  ", scene.text(title, "bold"))
        table.min_width = table.title.cell_len
    for place, column in enumerate(shown["columns"]):
        cells = [row[place] for row in shown["rows"] if row[place : place + 1] not in ([], [""])]
        numeric = cells and all(isinstance(cell, int | float) for cell in cells)
        table.add_column(scene.text(column), justify="right" if numeric else "left")
    bright = shown.get("highlight", [])
    for number, row in enumerate(shown["rows"]):
        styles = ("bold green" if [number, place] in bright else "" for place in range(len(row)))
        table.add_row(*map(scene.text, row, styles))
    return table


def outcome(scene: Scene) -> Iterator[RenderableType]:
    result = scene.view.get("result")
    if not result:
        yield Text("Game over: the table closed with no result.", "bold")
        return
    winners, everyone = result["winners"], range(len(scene.names))
    if len(winners) == len(everyone) > 1:
        verdict = "a draw"
    elif scene.seat in winners:
        verdict = "you win"
    else:
        names = " and ".join(scene.names[seat] for seat in winners) or "nobody"
        verdict = f"{names} {'win' if len(winners) > 1 else 'wins'}"
    style = "bold green" if scene.seat in winners else "bold"
    yield Text(f"Game over: {verdict}{_ENDINGS.get(result['reason'], '')}.", style)
    ranks = result.get("ranks") or [1 + (seat not in winners) for seat in everyone]
    table = Table.grid(padding=(0, 2))
    for seat in sorted(everyone, key=ranks.__getitem__):
        table.add_row(f"  {ranks[seat]}.", scene.name(seat), scene.plain(result["scores"][seat]))
    table.columns[2].justify = "right"
    yield table
