"""The kinds of function with which a game may help the search."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, TypeAlias

from ..rules.actions import Action, Move
from ..rules.bots import Sight
from ..rules.table import Table

#: A seat's quick move at a guessed table, given what it is offered. None stands for any.
Rollout: TypeAlias = Callable[[Table[Any], int, Sequence[Action], Random], Move | None]
#: How likely a seat was to make a move, given the guessed table before it.
Likelihood: TypeAlias = Callable[[Table[Any], int, Move], float]
#: An estimate of each seat's payoff from the hand. None asks for another move first.
Evaluate: TypeAlias = Callable[[Table[Any]], Sequence[float] | None]
#: The only moves worth weighing, with the usual one first. None stands for all.
Candidates: TypeAlias = Callable[[Sight], Sequence[Move] | None]
