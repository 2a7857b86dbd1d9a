"""Turns a move's events into the log lines that the player reads."""

from collections.abc import Iterator
from typing import cast

from rich.console import RenderableType
from rich.text import Text

from ..client.shapes import EndHand, Event, Sheet, Show
from . import board, results
from .snapshot import TableSnapshot

# A bot that holds a seat is announced once, and not here at each of its moves.
_STAND_INS = {"timeout": "A bot moves for", "default": "The default move is made for"}


def log_lines(snapshot: TableSnapshot, events: list[Event]) -> Iterator[RenderableType]:
    """The lines for one move: its `say` texts, and default ones unless a text replaces them.

    Awards, a hand's result, and shows and sheets in the spotlight, follow them.
    """
    replaced = any(event["effect"] == "say" and not event.get("keep") for event in events)
    for event in events:
        if event["effect"] == "say":
            words = event["text"]
        elif event["effect"] == "retire":
            words = f"{snapshot.names[event['seat']]} is out."
        elif event["effect"] == "stand_in" and event["why"] in _STAND_INS:
            words = f"{_STAND_INS[event['why']]} {snapshot.names[event['seat']]}."
        elif replaced or not (words := _default_text(snapshot, event)):
            continue
        style = "bold yellow" if event.get("style") == "moment" else ""
        line = Text.assemble(("  · ", "dim"), snapshot.text(words, style))
        for seat, name in enumerate(snapshot.names):
            if line.plain.startswith(f"  · {name} "):
                line.stylize(snapshot.colour(seat), 4, 4 + len(name))
        yield line
    for event in events:
        if event["effect"] == "award":
            label = snapshot.text(event["label"], "bold")
            yield Text.assemble(("  ★ ", "yellow"), snapshot.name(event["seat"]), ": ", label)
        elif event["effect"] == "end_hand":
            yield results.hand_result(snapshot, cast(EndHand, event))
        elif event.get("style") == "spotlight" and event.get("groups"):
            yield board.show(snapshot, cast(Show, event))
        elif event.get("style") == "spotlight" and event.get("columns"):
            yield results.sheet(snapshot, cast(Sheet, event))


def _default_text(snapshot: TableSnapshot, event: Event) -> str | None:
    cards = snapshot.cards(event.get("cards", ())).plain
    match event["effect"]:
        case "move" if event["count"]:
            moved = cards if len(event.get("cards", ())) == event["count"] else None
            route = f"{snapshot.zone_name(event['from'])} to {snapshot.zone_name(event['to'])}"
            return f"{moved or board.card_count(event['count'])} from {route}."
        case "reveal" if cards and "slots" in event:
            return f"{cards} turned up in {snapshot.zone_name(event['zone'])}."
        case "mark_slot" if event["text"] is not None:
            card = f"Card {event['slot'] + 1} of {snapshot.zone_name(event['zone'])}"
            return f"{card} is marked: {snapshot.plain(event['text'])}."
        case "reveal" if cards:
            return f"{snapshot.zone_name(event['zone'])} is shown: {cards}."
        case "shuffle":
            return f"{snapshot.zone_name(event['zone'])} is shuffled."
        case "place":
            cell = f"row {event['row'] + 1}, column {event['col'] + 1}"
            return (
                f"{snapshot.names[event['seat']]} puts {board.capital(event['letter'])} in {cell}."
            )
    return None
