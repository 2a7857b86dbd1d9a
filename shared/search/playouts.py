"""Plays a world out to the end of its hand, and says how well one seat did."""

import sys
from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

import msgspec

from ..rules.actions import Move, PickCombo
from ..rules.cards import cards_of
from ..rules.errors import Refuse
from ..rules.game import Game
from .fast_table import Actions, FastTable, QuickDice, World
from .help import Evaluate, Rollout
from .moves import random_move

#: A hand that has not ended after this many moves is judged by the scores on show.
LONGEST_PLAYOUT = 250
_LONGEST_MATCH = 3000
_MOST_REFUSALS = 200
_MEASURED_MOVES, _MEASURED_CALLS = 120, 200_000
_encode = msgspec.json.Encoder().encode


class Outcome(NamedTuple):
    #: The seat's points for the hand, less the mean of its opponents'.
    margin: float
    #: From 1 if the match ended and the seat beat everyone to -1 if it lost. 0 if it goes on.
    match: float


class Playouts:
    """Counts in `moves` all that it plays. Rules and a game's help may raise from any method."""

    def __init__(
        self, game: Game[Any], seats: int, options: Mapping[str, Any], rollout: Rollout | None
    ) -> None:
        self.random = Random(0)
        self.table = FastTable(game, seats, dict(options), QuickDice(self.random))
        self.moves = 0
        self._rollout = rollout
        # Once the rules have refused a move, each is made so that it can be taken back.
        self._refuses = False

    def start_game(self) -> None:
        table = self.table
        deck = tuple(table.dice.shuffled(cards_of(table.game.description.deck)))
        table.load(World({**table.no_cards, "deck": deck}, b"{}", {}, {}, {}))
        table.game.start(table)
        table.carry_on()
        table.hand_over = table.redealt = False

    def begin(self, world: World, seat: int, move: Move, seed: int) -> None:
        """Load a world and make a move in it. The same seed gives the same luck afterwards."""
        self.random.seed(seed)
        self.table.load(world)
        self.moves += 2
        value = move.value
        self.table.play(seat, move.action, msgspec.json.decode(_encode(value)))

    def play_on(self, most: int) -> None:
        """Play until the hand is over, or for this many moves."""
        table, rollout, random = self.table, self._rollout, self.random
        for _ in range(most):
            if table.hand_over:
                return
            self.moves += 1
            # Nobody waits for an optional prompt, so a playout leaves it unanswered.
            for seat, actions in table.required.items():  # noqa: B007
                break
            move = rollout and rollout(table, seat, actions, random)
            if not move:
                move = random_move(actions, random)
            elif type(move[1]) is dict and "from" not in move[1]:
                move = _full_pick(actions, move)
            if self._refuses:
                self._play_or_try_others(seat, actions, move)
                continue
            try:
                table.play(seat, move[0], move[1])
            except Refuse:
                self._refuses = True
                raise

    def _play_or_try_others(self, seat: int, actions: Actions, move: Move) -> None:
        table = self.table
        before = table.saved(_encode(table.state))
        for _ in range(_MOST_REFUSALS):
            try:
                table.play(seat, *move)
                return
            except Refuse:
                self.moves += 1
                table.load(before)
                move = random_move(actions, self.random)
        table.play(seat, *move)

    def _estimate(self, evaluate: Evaluate) -> Sequence[float] | None:
        """Play on until the game gives an estimate, or the hand is over."""
        table = self.table
        for _ in range(LONGEST_PLAYOUT):
            if table.payoffs is not None or table.result:
                break
            if (estimate := evaluate(table)) is not None or table.hand_over:
                return estimate
            self.play_on(1)
        return None

    def outcome(self, seat: int, evaluate: Evaluate | None) -> Outcome:
        estimate = self._estimate(evaluate) if evaluate else None
        table, result = self.table, self.table.result
        groups = (*table.hand_partners, *table.partners)
        side = next((group for group in groups if seat in group), (seat,))
        rivals = [each for each in range(table.seats) if each not in side]
        if table.game.description.cooperative:
            rivals = []
        match = 0.0
        if result and rivals and (ranks := result.ranks):
            beaten = sum((ranks[it] > ranks[seat]) - (ranks[it] < ranks[seat]) for it in rivals)
            match = beaten / len(rivals)
        elif result:
            match = 1.0 if seat in result.winners else -1.0
        points = self._points(estimate)
        others = sum([points[each] for each in rivals]) / len(rivals) if rivals else 0
        return Outcome(points[seat] - others, match)

    def _points(self, estimate: Sequence[float] | None) -> Sequence[float]:
        table = self.table
        if table.payoffs is not None:
            return table.payoffs
        if table.result:
            sign = sign_shown(table.result.scores, table.result.winners) or 1
            return [sign * score for score in table.result.scores]
        if estimate is not None:
            return estimate
        # The game does not say how a hand came out, so go by the scores that it shows.
        infos = table.infos
        shown = [infos.get(f"score:{seat}") for seat in range(table.seats)]
        scores = [each if isinstance(each, int | float) else 0 for each in shown]
        sign = any(scores) and _score_sign(table.game, table.seats, tuple(table.options.items()))
        return [sign * score for score in scores]


def _full_pick(actions: Actions, move: Move) -> Move:
    [action] = [each for each in actions if each.name == move[0]]
    return Move(move[0], action.match(move[1])) if type(action) is PickCombo else move


def sign_shown(scores: Sequence[float], winners: Sequence[int]) -> int:
    """1 if this result shows that high scores win, -1 if low ones do, and 0 if it does not show."""
    won = [scores[seat] for seat in winners]
    lost = [score for seat, score in enumerate(scores) if seat not in winners]
    return (min(won) > min(lost)) - (max(won) < max(lost)) if won and lost else 0


@lru_cache(maxsize=256)
def _score_sign(game: Game[Any], seats: int, options: tuple[tuple[str, Any], ...]) -> int:
    """Whether high or low scores win, found by playing at random. High, if no game tells."""
    playouts = Playouts(game, seats, dict(options), None)
    table = playouts.table
    playouts.start_game()
    while playouts.moves < _LONGEST_MATCH:
        try:
            playouts.play_on(LONGEST_PLAYOUT)
        except Refuse:
            playouts.start_game()
        if table.result:
            if sign := sign_shown(table.result.scores, table.result.winners):
                return sign
            playouts.moves += 1
            playouts.start_game()
        table.hand_over = False
    return 1


@lru_cache(maxsize=256)
def calls_in_a_move(
    game: Game[Any], seats: int, options: tuple[tuple[str, Any], ...], rollout: Rollout | None
) -> float:
    """How many function calls a move of a playout takes: a cost that no clock or load changes."""
    calls = 0

    def count(frame: object, event: str, argument: object) -> None:
        nonlocal calls
        calls += event in ("call", "c_call")

    def play() -> float:
        nonlocal calls
        playouts, calls = Playouts(game, seats, dict(options), rollout), 0
        playing = False
        while playouts.moves < _MEASURED_MOVES and calls < _MEASURED_CALLS:
            if not playing:
                playouts.moves += 1
                playouts.start_game()
            try:
                playouts.play_on(_MEASURED_MOVES // 10)
                playing = not playouts.table.hand_over
            except Refuse:
                playing = False
        return calls / playouts.moves

    profiler = sys.getprofile()
    sys.setprofile(count)
    try:
        # The first round fills the game's caches, which would otherwise change the count.
        play()
        return play()
    finally:
        sys.setprofile(profiler if callable(profiler) else None)
