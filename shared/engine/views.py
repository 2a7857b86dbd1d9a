"""The only place that decides what a viewer is told. A `seat` of None is a spectator."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from msgspec.structs import replace

from ..rules import effects
from ..rules.text import Text
from .changes import Fact, Opening, StandIn
from .moving import Exposure
from .position import EVERYONE, OpenPrompt, Position, viewer_bit

# Values ready to be encoded as JSON. They may hold msgspec structs, so encode them with msgspec.
View: TypeAlias = dict[str, Any]
Event: TypeAlias = Any

_PUBLIC = {
    StandIn,
    *(effects.Decorate, effects.Teams, effects.Award, effects.Finish, effects.Abandon),
    *(effects.NewGrid, effects.Place, effects.Mark),
    *(effects.Order, effects.Retire, effects.EndHand),
}


class Seen(NamedTuple):
    view: View
    events: list[Event]


def see(position: Position, facts: Iterable[Fact], seat: int | None) -> Seen:
    """One viewer's view of a position, and of the facts that led to it."""
    return Seen(view_for(position, seat), events_for(facts, seat))


def see_all(position: Position, facts: Iterable[Fact]) -> Seen:
    """A spectator's view with every card face up. Only for the replay of a finished game."""

    def face_up(hidden: Position) -> Position:
        return replace(hidden, visible=dict.fromkeys(hidden.visible, EVERYONE), faces={})

    def exposed(fact: Fact) -> Fact:
        if isinstance(fact, Exposure):
            return replace(fact, viewers=(EVERYONE,) * len(fact.cards))
        return Opening(face_up(fact.position)) if isinstance(fact, Opening) else fact

    return see(face_up(position), map(exposed, facts), None)


def events_for(facts: Iterable[Fact], seat: int | None) -> list[Event]:
    """What one viewer is told of the facts. A kind of fact that is not named here is hidden."""
    events: list[Event] = []
    for fact in facts:
        if type(fact) is Exposure:
            if event := _cards_event(fact, seat):
                events.append(event)
        elif type(fact) is effects.Prompt:
            # Its seat finds it in the view.
            continue
        elif (
            type(fact) is effects.Say
            or type(fact) is effects.Info
            or type(fact) is effects.Show
            or type(fact) is effects.Sheet
            or type(fact) is effects.MarkSlot
            or type(fact) is effects.Sides
        ):
            if fact.to is None or seat in fact.to:
                events.append(fact)
        elif type(fact) in _PUBLIC:
            events.append(fact)
        elif type(fact) is effects.Shuffle:
            events.append({"effect": "shuffle", "zone": fact.zone})
        elif type(fact) is Opening:
            events.append({"effect": "start", "zones": _zones(fact.position, seat)})
    return events


def labels_for(position: Position, seat: int | None) -> dict[str, Text]:
    """The labels of the infos that a viewer is shown."""
    return {
        name: info.label
        for name, info in position.infos.items()
        if info.label and _addressed(info.to, seat)
    }


def _addressed(audience: effects.Audience, seat: int | None) -> bool:
    return audience is None or seat in audience


def _shown(
    displays: Mapping[str, effects.Show | effects.Sheet], seat: int | None
) -> dict[str, effects.Show | effects.Sheet]:
    return {name: it for name, it in displays.items() if it.to is None or seat in it.to}


def _visible(cards: tuple[str, ...], viewers: tuple[int, ...], bit: int) -> Sequence[str]:
    if viewers.count(EVERYONE) == len(cards):
        return cards
    return [card for card, who in zip(cards, viewers, strict=True) if who & bit]


def _zones(position: Position, seat: int | None) -> dict[str, dict[str, Any]]:
    bit, visible = viewer_bit(seat), position.visible
    zones: dict[str, dict[str, Any]] = {
        name: {"count": len(cards), "cards": cards}
        if visible[name] & bit
        else {"count": len(cards)}
        for name, cards in position.zones.items()
    }
    # Where single cards are more or less visible than their zone, redo the zone card by card.
    for name, viewers in position.faces.items():
        zones[name] = {"count": len(viewers)}
        if (seen := _visible(position.zones[name], viewers, bit)) or visible[name] & bit:
            zones[name]["cards"] = seen
    for name, seats in position.played_by.items():
        placed = zip(seats, position.viewers_of(name), strict=True)
        zones[name]["seats"] = [player for player, who in placed if who & bit]
    if position.slotted:
        for name in filter(position.has_slots, zones):
            zones[name].update(_slots(position, name, seat))
    return zones


def _slots(position: Position, zone: str, seat: int | None) -> dict[str, Any]:
    bit, held = viewer_bit(seat), zip(position.zones[zone], position.viewers_of(zone), strict=True)
    shown: dict[str, Any] = {"slots": [card if who & bit else None for card, who in held]}
    marks = position.slot_marks.get(zone, ())
    texts = [mark.text if mark and _addressed(mark.to, seat) else None for mark in marks]
    if texts.count(None) < len(texts):
        shown["marks"] = texts
    return shown


def _prompt(prompt: OpenPrompt) -> dict[str, Any]:
    shown: dict[str, Any] = {"id": prompt.id, "text": prompt.text, "actions": prompt.actions}
    if prompt.default:
        shown["default"] = prompt.default
    if prompt.optional:
        shown["optional"] = True
    return shown


def view_for(position: Position, seat: int | None) -> View:
    """What one viewer can see of a position."""
    prompt = None if seat is None else position.prompts.get(seat)
    view: View = {
        "status": position.status,
        "seat": seat,
        "waiting": position.waiting,
        "zones": _zones(position, seat),
        "infos": {
            name: it.value for name, it in position.infos.items() if it.to is None or seat in it.to
        },
        "decorations": position.decorations,
        "prompt": prompt and _prompt(prompt),
    }
    if position.shows and (shows := _shown(position.shows, seat)):
        view["shows"] = shows
    if position.sheets and (sheets := _shown(position.sheets, seat)):
        view["sheets"] = sheets
    if position.teams:
        view["teams"] = position.teams
    if position.sides:
        told = [each.sides for each in position.sides if _addressed(each.to, seat)]
        if told and told[-1]:
            view["sides"] = told[-1]
    if position.glance and (glance := [it for it in position.glance if it in view["infos"]]):
        view["glance"] = glance
        if tracks := [name for name in glance if position.infos[name].style == "track"]:
            view["track"] = tracks[0]
    if position.order:
        view["order"] = position.order
    if position.retired:
        view["retired"] = position.retired
    if position.last_hand:
        view["last_hand"] = position.last_hand
    if position.grid:
        view.update(grid=position.grid, owners=position.owners, marks=position.marks)
    if position.result:
        view["result"] = position.result
    return view


def _cards_event(fact: Exposure, seat: int | None) -> Event | None:
    effect, cards = fact.effect, fact.cards
    if type(effect) is effects.MoveCards:
        event = {"effect": "move", "from": effect.source, "to": effect.to, "count": len(cards)}
        if seen := _visible(cards, fact.viewers, viewer_bit(seat)):
            event["cards"] = seen
        if effect.face:
            event["face"] = effect.face
        if fact.slots is not None:
            event["from_slots"] = fact.slots
        if fact.at is not None:
            event["at"] = fact.at
        return event
    if isinstance(effect, effects.Reveal) and _addressed(effect.to, seat):
        event = {"effect": "reveal", "zone": effect.zone, "cards": cards}
        return event if fact.slots is None else {**event, "slots": fact.slots}
    return None
