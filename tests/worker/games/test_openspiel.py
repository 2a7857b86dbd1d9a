from argparse import Namespace
from itertools import islice, product
from random import Random

import pyspiel
import pytest

from bench import ismcts
from bench.ismcts_rivals import fair_worlds
from parlour.worker.games.hearts import cards as hearts_cards
from tests.worker.games.openspiel_referee import GAMES, compare


@pytest.mark.parametrize("game", GAMES)
def test_legal_moves_and_points_agree_with_openspiel(game):
    assert compare(game, 30)["deals"] == 30


def test_the_comparison_notices_a_wrong_score(monkeypatch):
    monkeypatch.setitem(hearts_cards.PENALTIES, "QS", 12)
    with pytest.raises(AssertionError, match="scored"):
        compare("hearts", 1)


@pytest.mark.parametrize(("game", "fair"), [*product(ismcts.MATCHES, [False]), ("ohhell", True)])
def test_the_match_against_ismcts_plays_a_hand_from_both_sides(game, fair):
    bot, thinking = GAMES[game].bots["easy"], []
    args = Namespace(game=game, seats=4, simulations=10, fair=fair)
    margins = [ismcts.play_hand(args, bot, side, "0", thinking) for side in (0, 1)]
    assert thinking and any(margins)


@pytest.mark.parametrize("moves", [0, 14, 31])
def test_only_the_fair_guesses_of_oh_hell_deal_the_undealt_cards(moves):
    random = Random(0)
    state = pyspiel.load_game("oh_hell(players=4,num_tricks_fixed=10)").new_initial_state()
    for _ in range(43 + moves):
        state.apply_action(random.choice(state.legal_actions()))
    player, sampler = state.current_player(), pyspiel.UniformProbabilitySampler(0, 0.0, 1.0)
    stock = [state.resample_from_infostate(player, sampler) for _ in range(200)]
    fair = list(islice(fair_worlds(state, random), 200))

    for worlds, cards in ((stock, 40), (fair, 51)):
        assert len({card for world in worlds for card in world.history()[2:42]}) == cards
    assert {it.information_state_string() for it in fair} == {state.information_state_string()}
    for world in fair:
        again = state.get_game().new_initial_state()
        for action in world.history():
            again.apply_action_with_legality_check(action)
