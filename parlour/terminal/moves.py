"""Turns a typed line into a move, or into a line that says what is wrong with it."""

import re

from ..client.shapes import CellAction, SplitAction
from ..shared.rules.actions import Move
from .cards import read_cards
from .matching import Mistake, either, folded, meant, named
from .offer import Offer, Pick, TypedAction
from .scene import Scene

_NUMBER = re.compile(r"[0-9]{1,18}")
_CELL = re.compile(r"(?P<row>[0-9]{1,3})[\s,]+(?P<col>[0-9]{1,3})[\s,]*(?P<letter>\S)")
_LETTER_FIRST = re.compile(r"(?P<letter>\S)[\s,]+(?P<row>[0-9]{1,3})[\s,]+(?P<col>[0-9]{1,3})")


def names_a_move(offer: Offer, typed: str) -> bool:
    """Whether the game has a use for this very line, or for its first word as a verb."""
    verb = folded(typed.partition(" ")[0])
    picks = named(typed, [(pick, pick.names) for pick in offer.picks])
    return bool(picks) or any(verb == action["name"] for action in offer.prompt["actions"])


def read_move(offer: Offer, typed: str) -> Move:
    if offer.numbered and _NUMBER.fullmatch(typed):
        if not 1 <= int(typed) <= len(offer.picks):
            raise Mistake(f"Type a number from 1 to {len(offer.picks)}.")
        return offer.picks[int(typed) - 1].move
    picks = [(pick, pick.names) for pick in offer.picks]
    if exact := named(typed, picks):
        return _the_one(exact)
    try:
        return _typed_move(offer, typed)
    except Mistake:
        # Beside cards, a slip of one letter must not become a press of a button.
        if (not offer.typed or len(typed) > 2) and (close := meant(typed, picks)):
            return _the_one(close)
        raise


def _the_one(picks: list[Pick]) -> Move:
    if len(picks) == 1:
        return picks[0].move
    names = [pick.names[0] for pick in picks]
    if len(set(names)) < len(names):
        names = [pick.names[1] for pick in picks]
    raise Mistake(f"Which one: {either(names)}?")


def _typed_move(offer: Offer, typed: str) -> Move:
    mistakes = []
    for action, words in _readings(offer, typed):
        try:
            return Move(action["name"], _value(offer, action, words))
        except Mistake as mistake:
            mistakes.append(mistake)
    if mistakes:
        raise mistakes[0]
    if offer.typed:
        raise Mistake(f"Say which move, as in {either(map(offer.example, offer.typed))}.")
    raise Mistake(f"“{typed}” is not one of the choices. Type help for the commands.")


def _readings(offer: Offer, typed: str) -> list[tuple[TypedAction, str]]:
    """Each action that the line may be for, with the part that is its value."""
    verb, _, rest = typed.partition(" ")
    verbs = [(action, [action["name"], offer.label(action)]) for action in offer.typed]
    bare = [(action, typed) for action in offer.typed if not offer.needs_verb(action)]
    if len(actions := named(verb, verbs)) == 1:
        return [(actions[0], rest.strip())]
    # Where no verb is needed, the k of "k 5" is a king.
    if len(actions := meant(verb, verbs)) == 1 and offer.needs_verb(actions[0]):
        return [*bare, (actions[0], rest.strip())]
    return bare


def _value(offer: Offer, action: TypedAction, typed: str) -> object:
    if action["kind"] == "cards":
        return read_cards(offer.scene, action, typed)
    if action["kind"] == "cell":
        return _cell(offer.scene, action, typed, offer.example(action))
    return _split(action, typed, offer.example(action))


def _cell(scene: Scene, action: CellAction, typed: str, example: str) -> dict[str, int | str]:
    found = _CELL.fullmatch(typed) or _LETTER_FIRST.fullmatch(typed)
    if not found:
        raise Mistake(f"Type a row, a column and a letter, as in {example}.")
    grid, row, col = scene.view["grid"], int(found["row"]) - 1, int(found["col"]) - 1
    if not (0 <= row < len(grid) and 0 <= col < len(grid[0])):
        raise Mistake(f"Rows go from 1 to {len(grid)}, and columns from 1 to {len(grid[0])}.")
    if grid[row][col] != ".":
        raise Mistake(f"Row {row + 1}, column {col + 1} is taken.")
    letter = found["letter"]
    for form in (letter, letter.lower(), letter.upper()):
        if form in action["options"]:
            return {"row": row, "col": col, "letter": form}
    raise Mistake(f"“{letter}” is not one of the letters: {' '.join(action['options'])}")


def _split(action: SplitAction, typed: str, example: str) -> list[int]:
    words, total = typed.replace(",", " ").split(), action["total"]
    if len(words) != action["parts"] or not all(map(_NUMBER.fullmatch, words)):
        raise Mistake(f"Type {action['parts']} whole numbers, none negative, as in {example}.")
    parts = [int(word) for word in words]
    if excess := sum(parts) - total:
        way = "too many" if excess > 0 else "too few"
        raise Mistake(f"Those add up to {sum(parts)}, not {total}: {abs(excess)} {way}.")
    return parts
