"""The log: each move in the game's words, or in ours if the game said nothing of it."""

from collections.abc import Iterator
from typing import cast

from rich.console import RenderableType
from rich.text import Text

from ..client.shapes import Event, Sheet, Show
from . import board
from .scene import Scene


def told(scene: Scene, events: list[Event]) -> Iterator[RenderableType]:
    """The events of one move. What the game puts in the spotlight follows the words."""
    said = [event["text"] for event in events if event["effect"] == "say"]
    for words in said or filter(None, (_our_words(scene, event) for event in events)):
        line = Text.assemble(("  · ", "dim"), scene.text(words))
        for seat, name in enumerate(scene.names):
            if line.plain.startswith(f"  · {name} "):
                line.stylize(scene.colour(seat), 4, 4 + len(name))
        yield line
    for event in events:
        if event["effect"] == "award":
            label = scene.text(event["label"], "bold")
            yield Text.assemble(("  ★ ", "yellow"), scene.name(event["seat"]), ": ", label)
        elif event.get("style") == "spotlight" and event.get("groups"):
            yield board.show(scene, cast(Show, event))
        elif event.get("style") == "spotlight" and event.get("columns"):
            yield board.sheet(scene, cast(Sheet, event))


def _our_words(scene: Scene, event: Event) -> str | None:
    cards = scene.cards(event.get("cards", ())).plain
    match event["effect"]:
        case "move" if event["count"]:
            moved = cards if len(event.get("cards", ())) == event["count"] else None
            route = f"{scene.zone_name(event['from'])} to {scene.zone_name(event['to'])}"
            return f"{moved or board.counted(event['count'])} from {route}."
        case "reveal" if cards:
            return f"{scene.zone_name(event['zone'])} is shown: {cards}."
        case "shuffle":
            return f"{scene.zone_name(event['zone'])} is shuffled."
        case "place":
            cell = f"row {event['row'] + 1}, column {event['col'] + 1}"
            return f"{scene.names[event['seat']]} puts {board.capital(event['letter'])} in {cell}."
    return None
