"""Draws a view: the seats, the zones, the grid and the shows."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from ..client.shapes import Show
from .results import sheet
from .snapshot import TableSnapshot, owner_of


def board(snapshot: TableSnapshot) -> Iterator[RenderableType]:
    """Draw the whole table. The player's own cards come last, next to the prompt."""
    view = snapshot.view
    yield Rule(Text(snapshot.plain(snapshot.game.name), "bold"), align="left", style="dim")
    yield seats(snapshot)
    yield from (sheet(snapshot, it) for it in view.get("sheets", {}).values() if "style" not in it)
    shows = view.get("shows", {}).values()
    yield from (show(snapshot, it) for it in shows if it.get("style") in (None, "glance"))
    if "grid" in view:
        yield grid(snapshot)
    if (middle := _labelled(_centre_rows(snapshot))).row_count:
        yield middle


def seats(snapshot: TableSnapshot) -> Table:
    table = Table.grid(padding=(0, 2))
    for seat in range(len(snapshot.names)):
        turn = "▸ " if seat in snapshot.view["waiting"] else "  "
        who = Text.assemble(turn, snapshot.name(seat), (_role(snapshot, seat), "dim"))
        table.add_row(who, Text(" · ", "dim").join(_about_seat(snapshot, seat)))
    return table


def _role(snapshot: TableSnapshot, seat: int) -> str:
    occupant, view = snapshot.room["seats"][seat], snapshot.view
    teams = view.get("sides") or view.get("teams", [])
    team = next((team for team in teams if seat in team and len(team) > 1), None)
    roles = [
        seat == snapshot.seat and "you",
        occupant["bot"],
        occupant["player"]
        and seat != snapshot.seat
        and "account" not in occupant["player"]
        and "guest",
        team and snapshot.seat in team and seat != snapshot.seat and "partner",
        team and snapshot.seat is None and f"team {teams.index(team) + 1}",
        str(seat) in view.get("retired", {}) and "out",
        occupant["invited"] and "invited",
        occupant["player"] and not occupant["connected"] and "away",
        occupant["held"] and str(seat) not in view.get("retired", {}) and "a bot stands in",
    ]
    return f" ({', '.join(map(str, filter(None, roles)))})" if any(roles) else ""


def _about_seat(snapshot: TableSnapshot, seat: int) -> Iterator[Text]:
    view = snapshot.view
    for name, value in view["infos"].items():
        if owner_of(name) == seat:
            yield Text.assemble(f"{snapshot.info_label(name)} ", snapshot.text(value, "bold"))
    for name in snapshot.drawn_zones():
        zone = view["zones"][name]
        if owner_of(name) == seat and zone["count"] and not _is_own_hand(snapshot, name):
            cards = _contents(snapshot, name) if _has_detail(snapshot, name) else str(zone["count"])
            yield Text.assemble(f"{snapshot.zone_label(name)} ", cards)
    for badge in view["decorations"].get(str(seat), {}).values():
        yield snapshot.text(badge, "italic")


def _is_own_hand(snapshot: TableSnapshot, zone: str) -> bool:
    return snapshot.owns(zone) and _has_detail(snapshot, zone)


def _has_detail(snapshot: TableSnapshot, name: str) -> bool:
    """Whether there is more to say of a zone than how many cards it holds."""
    zone = snapshot.view["zones"][name]
    return bool(zone.get("cards") or zone.get("slots"))


def _centre_rows(snapshot: TableSnapshot) -> Iterator[tuple[str, Text]]:
    """A label and contents for each shared info and zone, then for the player's own cards."""
    view = snapshot.view
    for name, value in view["infos"].items():
        if owner_of(name) not in range(len(snapshot.names)):
            yield (
                snapshot.info_label(name),
                snapshot.text(value, "bold" * (name in view.get("glance", ()))),
            )
    for name in snapshot.drawn_zones():
        zone = view["zones"][name]
        if owner_of(name) is None and (zone["count"] or "cards" in zone):
            yield snapshot.zone_label(name), _contents(snapshot, name)
    for name in snapshot.drawn_zones():
        if _is_own_hand(snapshot, name):
            yield from _own_cards(snapshot, name)


def _own_cards(snapshot: TableSnapshot, zone: str) -> Iterator[tuple[str, Text]]:
    label, left = (
        f"Your {snapshot.zone_label(zone).lower()}",
        list(snapshot.view["zones"][zone].get("cards", ())),
    )
    arranged = [it for it in snapshot.view.get("shows", {}).values() if it.get("style") == "hand"]
    if not arranged or not _is_sorted(snapshot, zone):
        yield label, _contents(snapshot, zone)
        return
    for group in arranged[-1]["groups"]:
        held = []
        for card in group["cards"]:
            if card in left:
                left.remove(card)
                held.append(card)
        if held:
            yield (
                label,
                Text.assemble(snapshot.cards(held), "  ", snapshot.text(group["label"], "dim")),
            )
            label = ""
    if left:
        yield label, snapshot.cards(snapshot.in_order(left))


def _is_sorted(snapshot: TableSnapshot, zone: str) -> bool:
    """Hands are sorted. In any other zone, the order of the cards may matter."""
    info = snapshot.zone_info(zone)
    return (
        info["layout"] == "fan"
        and info["per_seat"]
        and not (info.get("piles") or info.get("slots"))
    )


def _slots(snapshot: TableSnapshot, name: str) -> Text:
    """Each place with its number, by which it is picked."""
    zone, info = snapshot.view["zones"][name], snapshot.zone_info(name)
    slots, marks = zone["slots"], zone.get("marks")
    if info["layout"] == "stack" and not marks and not any(slots[1:-1]):
        top = snapshot.cards([slots[-1]]) if slots[-1] else Text("")
        under = [Text(", over "), snapshot.cards([slots[0]])] if slots[0] and slots[1:] else []
        return Text.assemble(top, " " * bool(top), (card_count(len(slots)), "dim"), *under)
    columns, text = 0 if info.get("piles") else info.get("columns", 0), Text()
    for slot, card in enumerate(slots):
        text.append("" if not slot else " / " if columns and not slot % columns else "  ")
        text.append(f"{slot + 1}:", "dim").append(snapshot.cards([card]) if card else "??")
        if marks and (mark := marks[slot]) is not None:
            text.append(f" ({snapshot.plain(mark)})", "italic")
    return text


def _contents(snapshot: TableSnapshot, name: str) -> Text:
    zone, layout = snapshot.view["zones"][name], snapshot.zone_info(name)["layout"]
    count, cards = zone["count"], zone.get("cards", [])
    if zone.get("slots"):
        return _slots(snapshot, name)
    if not cards:
        return Text(card_count(count) if count else "empty", "dim")
    if layout == "stack":
        below = (f"  top of {count}" if count > 1 else "", "dim")
        return Text.assemble(snapshot.cards(cards[-1:]), below)
    if players := zone.get("seats"):
        shown = Text("   ").join(
            Text.assemble(snapshot.cards([card]), " ", "" if seat is None else snapshot.name(seat))
            for card, seat in zip(cards, players, strict=True)
        )
    else:
        shown = snapshot.cards(snapshot.in_order(cards) if _is_sorted(snapshot, name) else cards)
    hidden = count - len(cards)
    return Text.assemble(shown, (f"  and {hidden} face down" if hidden else "", "dim"))


def card_count(cards: int) -> str:
    return "1 card" if cards == 1 else f"{cards} cards"


def _labelled(rows: Iterator[tuple[str, Text]]) -> Table:
    table = Table.grid(padding=(0, 2))
    for label, contents in rows:
        table.add_row(f"  {label}", contents)
    return table


def grid(snapshot: TableSnapshot) -> Text:
    rows, owners = snapshot.view["grid"], snapshot.view.get("owners", [])
    marks = snapshot.view.get("marks", [])
    marked = {(row, col) for mark in marks for row, col in mark["cells"]}
    width = 3 if len(rows[0]) < 25 else 2
    numbers = (str(col + 1)[1 - width :].rjust(width) for col in range(len(rows[0])))
    picture = Text("    " + "".join(numbers), no_wrap=True)
    picture.stylize("dim")
    for row, letters in enumerate(rows):
        picture.append(f"\n{row + 1:>4}", "dim")
        for col, letter in enumerate(letters):
            owner = owners[row][col] if owners else ""
            style = f"bold {snapshot.colour(int(owner))}" if owner.isdecimal() else "dim"
            picture.append(" " * (width - 1))
            picture.append(
                "·" if letter == "." else capital(letter),
                f"{style} underline" if (row, col) in marked else style,
            )
    return picture


def capital(letter: str) -> str:
    """The upper-case letter, unless that would be two characters, as for ß."""
    return letter.upper() if len(letter.upper()) == 1 else letter


def show(snapshot: TableSnapshot, shown: Show) -> Text:
    """Draw a show: on one line if its groups have no labels, or else a line for each group."""
    labelled = any(group["label"] for group in shown["groups"])
    text = Text.assemble("  ", snapshot.text(shown.get("title", ""), "bold" if labelled else ""))
    text.append("" if labelled else ":")
    for group in shown["groups"]:
        who = [] if group.get("seat") is None else [snapshot.name(group["seat"])]
        cards = snapshot.cards(group["cards"])
        if labelled:
            text += Text("  ").join(
                [Text("\n  "), *who, cards, snapshot.text(group["label"], "dim")]
            )
        else:
            text += Text(" ").join([Text(" "), cards, *who])
    return text
