import pytest

from parlour.testing import check_game
from parlour.worker.games import BUILT_IN


@pytest.mark.parametrize("game", BUILT_IN, ids=lambda game: game.id)
def test_a_built_in_game_passes_the_kit(game):
    check_game(game)
