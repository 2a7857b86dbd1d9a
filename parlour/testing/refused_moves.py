"""Looks for a move that the rules accept, where they refuse nearly all that they offer."""

from collections.abc import Iterator
from itertools import chain, combinations, islice, zip_longest
from random import Random
from typing import Any, NamedTuple

from ..shared.engine.position import Position
from ..shared.refusals import Refusal
from ..shared.rules.actions import Action, Move, PickCards, PickCombo
from .context import Attempt
from .table import MAX_TRIES, LocalTable

MAX_SEARCHED = 50_000
ADVICE = (
    "Offer only the legal combinations, with PickCombo in place of PickCards and Refuse, or give"
    " the game a bot that knows them"
)


class Outcome(NamedTuple):
    found: Attempt | None
    #: Whether the search ran out of moves to try, and not out of patience.
    exhausted: bool


def search(table: LocalTable, random: Random) -> Outcome:
    """Try each action's values in turn, the smallest picks first. The table stays as it is."""
    position = table.state.position
    each_action = [
        _attempts(seat, action, position, random)
        for seat, prompt in position.prompts.items()
        for action in prompt.actions
    ]
    attempts = filter(None, chain.from_iterable(zip_longest(*each_action)))
    for attempt in islice(attempts, MAX_SEARCHED):
        try:
            attempt.apply_to(table.game, table.state)
        except Refusal:
            continue
        return Outcome(attempt, exhausted=False)
    return Outcome(None, exhausted=next(attempts, None) is None)


def _attempts(seat: int, action: Action, position: Position, random: Random) -> Iterator[Attempt]:
    values: Iterator[Any]
    if isinstance(action, PickCards):
        cards = action.options or ()
        values = (list(pick) for size in action.sizes for pick in combinations(cards, size))
    elif isinstance(action, PickCombo):
        values = action.picks()
    else:
        values = (action.sample(random, position.grid) for _ in range(MAX_TRIES))
    return (Attempt(seat, Move(action.name, value)) for value in values)


def describe_failure(outcome: Outcome) -> str:
    """Why play cannot go on, and what to change, after `MAX_TRIES` refusals in a row."""
    refused = f"the rules refused {MAX_TRIES} offered moves in a row"
    if outcome.exhausted:
        return f"the game is stuck: {refused}, and then all the others"
    if outcome.found:
        return f"a bot cannot find a move: {refused}, though {outcome.found} is legal. {ADVICE}"
    return f"a bot cannot find a move: {refused}, and {MAX_SEARCHED} more. {ADVICE}"
