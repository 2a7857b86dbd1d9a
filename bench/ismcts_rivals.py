"""OpenSpiel's ISMCTS as it comes, and for Oh Hell with guesses that use only what a seat saw."""

from collections.abc import Iterator
from random import Random

import pyspiel
from numpy.random import RandomState
from open_spiel.python.algorithms import ismcts, mcts

# A history of Oh Hell opens with the number of tricks and the dealer.
OPENING = 2


def stock_rival(
    state: pyspiel.State, exploration: float, simulations: int, seed: int
) -> pyspiel.Bot:
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    return pyspiel.ISMCTSBot(seed, rollouts, exploration, simulations, -1, most_visited)


def fair_rival(
    state: pyspiel.State, exploration: float, simulations: int, seed: int
) -> pyspiel.Bot:
    rollouts, random = mcts.RandomRolloutEvaluator(1, Random(seed)), RandomState(seed)
    return FairBot(state.get_game(), rollouts, exploration, simulations, random_state=random)


class FairBot(ismcts.ISMCTSBot):
    """OpenSpiel's same search in Python, since the one in C++ takes no other sampler."""

    def step(self, state: pyspiel.State) -> int:
        worlds = fair_worlds(state, Random(self.random_number()))
        self.set_resampler(lambda *_: next(worlds))
        return int(super().step(state))


def fair_worlds(state: pyspiel.State, random: Random) -> Iterator[pyspiel.State]:
    """Hands of Oh Hell that the mover cannot tell from this one, whose last player dealt."""
    history, seats, mover = state.full_history(), state.num_players(), state.current_player()
    actions = [it.action for it in history]
    size = actions[0]
    upcard = OPENING + seats * size
    plays = history[upcard + 1 + seats :]
    known: list[list[int]] = [[] for _ in range(seats)]
    voids: list[set[int]] = [set() for _ in range(seats)]
    for number, play in enumerate(plays):
        known[play.player].append(play.action)
        if suit(play.action) != (led := suit(plays[number - number % seats].action)):
            voids[play.player].add(led)
    known[mover] = actions[OPENING + mover : upcard : seats]
    unseen = sorted(set(range(52)).difference([actions[upcard]], *known))
    most_voids_first = sorted(range(seats), key=lambda seat: -len(voids[seat]))

    while True:
        hands, left = known.copy(), unseen
        for seat in most_voids_first:
            allowed = [card for card in left if suit(card) not in voids[seat]]
            if len(allowed) < size - len(known[seat]):
                break
            drawn = random.sample(allowed, size - len(known[seat]))
            hands[seat], left = known[seat] + drawn, [card for card in left if card not in drawn]
        else:
            world = state.get_game().new_initial_state()
            dealt = [card for cards in zip(*hands, strict=True) for card in cards]
            for action in (*actions[:OPENING], *dealt, *actions[upcard:]):
                world.apply_action(action)
            yield world


def suit(card: int) -> int:
    return card % 4
