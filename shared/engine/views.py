"""The only place that decides what a viewer is told. A `seat` of None is a spectator."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

from msgspec.structs import replace

from ..rules import effects
from ..rules.text import Text
from .changes import Exposure, Fact, Opening
from .position import EVERYONE, Position, viewer_bit

# JSON on its way to the wire. It may hold msgspec structs, which encode themselves.
View: TypeAlias = dict[str, Any]
Event: TypeAlias = Any


class Seen(NamedTuple):
    view: View
    events: list[Event]


def see(position: Position, facts: Iterable[Fact], seat: int | None) -> Seen:
    """One viewer's view of a position, and of the facts that led to it."""
    return Seen(_view(position, seat), events_for(facts, seat))


def see_all(position: Position, facts: Iterable[Fact]) -> Seen:
    """A spectator's view with every card face up. Only for the replay of a finished game."""

    def face_up(hidden: Position) -> Position:
        return replace(hidden, visible=dict.fromkeys(hidden.visible, EVERYONE), faces={})

    def exposed(fact: Fact) -> Fact:
        if isinstance(fact, Exposure):
            return fact._replace(viewers=(EVERYONE,) * len(fact.cards))
        return Opening(face_up(fact.position)) if isinstance(fact, Opening) else fact

    return see(face_up(position), map(exposed, facts), None)


def events_for(facts: Iterable[Fact], seat: int | None) -> list[Event]:
    return [event for fact in facts if (event := _event(fact, seat)) is not None]


def labels_for(position: Position, seat: int | None) -> dict[str, Text]:
    """The labels of the infos that a viewer is shown."""
    return {
        name: info.label
        for name, info in position.infos.items()
        if info.label and _addressed(info.to, seat)
    }


def _addressed(audience: effects.Audience, seat: int | None) -> bool:
    return audience is None or seat in audience


def _visible(cards: tuple[str, ...], viewers: tuple[int, ...], bit: int) -> list[str]:
    return [card for card, who in zip(cards, viewers, strict=True) if who & bit]


def _zones(position: Position, seat: int | None) -> dict[str, dict[str, Any]]:
    bit = viewer_bit(seat)
    zones: dict[str, dict[str, Any]] = {}
    for name, cards in position.zones.items():
        zone = zones[name] = {"count": len(cards)}
        if name in position.faces:
            seen = _visible(cards, position.faces[name], bit)
            if seen or position.visible[name] & bit:
                zone["cards"] = seen
        elif position.visible[name] & bit:
            zone["cards"] = cards
    for name, seats in position.played_by.items():
        placed = zip(seats, position.viewers_of(name), strict=True)
        zones[name]["seats"] = [player for player, who in placed if who & bit]
    return zones


def _view(position: Position, seat: int | None) -> View:
    prompt = None if seat is None else position.prompts.get(seat)
    view: View = {
        "status": position.status,
        "seat": seat,
        "waiting": sorted(position.prompts),
        "zones": _zones(position, seat),
        "infos": {
            name: info.value for name, info in position.infos.items() if _addressed(info.to, seat)
        },
        "decorations": position.decorations,
        "prompt": prompt and {"id": prompt.id, "text": prompt.text, "actions": prompt.actions},
    }
    if shows := {name: each for name, each in position.shows.items() if _addressed(each.to, seat)}:
        view["shows"] = shows
    if sheets := {name: it for name, it in position.sheets.items() if _addressed(it.to, seat)}:
        view["sheets"] = sheets
    if position.teams:
        view["teams"] = position.teams
    if position.grid:
        view.update(grid=position.grid, owners=position.owners, marks=position.marks)
    if position.result:
        view["result"] = position.result
    return view


def _event(fact: Fact, seat: int | None) -> Event | None:
    """Each kind of fact is named here, so a new kind shows nothing until it is added."""
    match fact:
        case Exposure(effects.MoveCards() as move, cards, viewers):
            event = {"effect": "move", "from": move.source, "to": move.to, "count": len(cards)}
            if seen := _visible(cards, viewers, viewer_bit(seat)):
                event["cards"] = seen
            if move.face:
                event["face"] = move.face
            return event
        case effects.Say() | effects.Info() | effects.Show() | effects.Sheet():
            return fact if _addressed(fact.to, seat) else None
        case Exposure(effects.Reveal() as reveal, cards, _) if _addressed(reveal.to, seat):
            return {"effect": "reveal", "zone": reveal.zone, "cards": cards}
        case effects.Shuffle():
            return {"effect": "shuffle", "zone": fact.zone}
        case Opening(position):
            return {"effect": "start", "zones": _zones(position, seat)}
        case effects.Decorate() | effects.Teams() | effects.Finish() | effects.Abandon():
            return fact
        case effects.NewGrid() | effects.Place() | effects.Mark() | effects.Award():
            return fact
    return None
