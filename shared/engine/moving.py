"""Moves cards between zones, along with what each card carries: who sees it, and its mark."""

from typing import TypeVar

from msgspec import Struct

from ..rules import effects
from ..rules.addresses import owner_of
from .faults import fault
from .position import EVERYONE, NOBODY, Position

V = TypeVar("V")


class Exposure(Struct, frozen=True, gc=False):
    """An effect that moved or revealed cards, with a mask of who saw each before or after it."""

    effect: effects.MoveCards | effects.Reveal
    cards: tuple[str, ...]
    viewers: tuple[int, ...]
    # Where the cards lay, and where the first landed. Each is None unless that zone has slots.
    slots: tuple[int, ...] | None = None
    at: int | None = None


def move(position: Position, effect: effects.MoveCards) -> Exposure:
    source, to, zones = effect.source, effect.to, position.zones
    if (
        effect.face
        or position.faces
        or position.slotted
        or position.open_piles
        or effect.at is not None
        or source in position.played_by
        or to in position.played_by
    ):
        return _move_card_by_card(position, effect)
    # Every card is as visible as its zone, so it does not matter where each one lies.
    held = zones[source]
    if effect.cards is None:
        stay = _first_moved_index(held, effect)
        zones[source], cards = held[:stay], held[stay:]
    else:
        top_down, cards = list(held[::-1]), ()
        for card in effect.cards:
            if card not in top_down:
                raise fault(effect, "cards", f"{card!r} is not in {source}")
            cards += (top_down.pop(top_down.index(card)),)
        zones[source] = tuple(top_down[::-1])
    zones[to] += cards
    return Exposure(effect, cards, (position.visible[source] | position.visible[to],) * len(cards))


def reveal(position: Position, effect: effects.Reveal, audience: int) -> Exposure:
    zone = effect.zone
    held = position.zones[zone]
    places = range(len(held)) if effect.slots is None else effect.slots
    seen = tuple(
        who | audience if place in places else who
        for place, who in enumerate(position.viewers_of(zone))
    )
    _set_faces(position, zone, seen)
    slots = tuple(places) if position.has_slots(zone) else None
    return Exposure(
        effect, tuple(held[at] for at in places), tuple(seen[at] for at in places), slots
    )


def set_marks(position: Position, zone: str, marks: tuple[effects.MarkSlot | None, ...]) -> None:
    others = {each: kept for each, kept in position.slot_marks.items() if each != zone}
    position.slot_marks = {**others, zone: marks} if any(marks) else others


def _set_faces(position: Position, zone: str, seen: tuple[int, ...]) -> None:
    """Store a viewer mask for each card of a zone, unless they all equal the zone's own."""
    if seen.count(position.visible[zone]) == len(seen):
        position.faces.pop(zone, None)
    else:
        position.faces[zone] = seen


def _first_moved_index(held: tuple[str, ...], effect: effects.MoveCards) -> int:
    """The index of the lowest of the `count` cards that move from the top of a zone."""
    count = effect.count or 0
    if not 0 <= count <= len(held):
        raise fault(effect, "count", f"{effect.source} holds {len(held)} cards, not {count}")
    return len(held) - count


def _moved_indexes(
    held: tuple[str, ...], seen: tuple[int, ...], effect: effects.MoveCards
) -> list[int]:
    """The indexes of the moving cards in their zone.

    Among equal cards the most widely seen moves first, because if it stayed behind, viewers would
    learn that the zone held a hidden copy. Among those, the topmost moves first.
    """
    if effect.slots is not None:
        return list(effect.slots)
    if effect.cards is None:
        return list(range(_first_moved_index(held, effect), len(held)))
    places: list[int] = []
    for card in effect.cards:
        if held.count(card) == 1 and (place := held.index(card)) not in places:
            places.append(place)
            continue
        copies = [place for place, each in enumerate(held) if each == card and place not in places]
        if not copies:
            raise fault(effect, "cards", f"{card!r} is not in {effect.source}")
        places.append(max(copies, key=lambda at: (seen[at] == EVERYONE, seen[at].bit_count(), at)))
    return places


def _without(items: tuple[V, ...], places: list[int]) -> tuple[V, ...]:
    kept = list(items)
    for place in sorted(places, reverse=True):
        del kept[place]
    return tuple(kept)


def _inserted(items: tuple[V, ...], at: int, new: tuple[V, ...]) -> tuple[V, ...]:
    return items[:at] + new + items[at:]


def _move_card_by_card(position: Position, effect: effects.MoveCards) -> Exposure:
    source, to, zones = effect.source, effect.to, position.zones
    if position.open_piles:
        position.add_pile(source)
        position.add_pile(to)
    held, before = zones[source], position.viewers_of(source)
    places = _moved_indexes(held, before, effect)
    cards = tuple([held[place] for place in places])
    after = {None: position.visible[to], "up": EVERYONE, "down": NOBODY}[effect.face]

    # A mark stays on a card that only changes its place within the zone.
    marks: tuple[effects.MarkSlot | None, ...] = (None,) * len(cards)
    if marked := position.slot_marks.get(source):
        set_marks(position, source, _without(marked, places))
        marks = tuple(marked[place] for place in places) if to == source else marks
    zones[source] = _without(held, places)
    if source in position.faces:
        _set_faces(position, source, _without(before, places))

    at = len(zones[to]) if effect.at is None else effect.at
    if not 0 <= at <= len(zones[to]):
        raise fault(effect, "at", f"must be from 0 to {len(zones[to])}, the top of {to}")
    if effect.face or to in position.faces:
        _set_faces(position, to, _inserted(position.viewers_of(to), at, (after,) * len(cards)))
    if to in position.slot_marks or any(marks):
        set_marks(position, to, _inserted(position.marks_of(to), at, marks))
    zones[to] = _inserted(zones[to], at, cards)

    if source in position.played_by or to in position.played_by:
        played_by = position.played_by = position.played_by.copy()
        if source in played_by:
            played_by[source] = _without(played_by[source], places)
        if to in played_by:
            played_by[to] = _inserted(played_by[to], at, (owner_of(source),) * len(cards))
    if position.open_piles:
        position.drop_if_empty_pile(source)
        position.drop_if_empty_pile(to)
    return Exposure(
        effect,
        cards,
        tuple([before[place] | after for place in places]),
        tuple(places) if position.has_slots(source) else None,
        at if position.has_slots(to) else None,
    )
