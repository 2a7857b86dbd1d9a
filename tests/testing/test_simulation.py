from random import Random

import pytest

from parlour import Choice, Game, Move, random_bot
from parlour.testing.simulation import Simulation, interval
from tests.testing.duel import Duel


class Numbers(Game):
    """Everyone names a number, and the highest wins. Four seats play as partners."""

    id = "numbers"
    name = "Numbers"
    seats = (2, 3, 4)
    bots = {  # noqa: RUF012
        "low": lambda sight: Move("name", 1),
        "high": lambda sight: Move("name", 2),
    }

    def start(self, table):
        if table.seats == 4:
            table.teams([0, 2], [1, 3])
        table.state["named"] = []
        table.prompt(0, "", Choice("name", [1, 2]))

    def on_name(self, table, seat, number):
        named = table.state["named"]
        named.append(number)
        if len(named) < table.seats:
            table.prompt(seat + 1, "", Choice("name", [1, 2]))
        else:
            table.finish(named, [each for each, it in enumerate(named) if it == max(named)])


def played(game, levels, deals=10, **settings):
    simulation = Simulation(game, levels, **settings)
    for _ in range(deals):
        simulation.play_deal()
    return simulation


@pytest.mark.parametrize(("seats", "games", "low_moves"), [(2, 20, 20), (3, 30, 60), (4, 20, 40)])
def test_a_level_plays_each_side_of_a_deal_and_partners_share_it(seats, games, low_moves):
    simulation = played(Numbers(), ["high", "low"], seats=seats)
    high, low = simulation.entrants
    assert (simulation.games, low.moves) == (games, low_moves)
    assert (high.win_rate, low.win_rate) == (1, 0)
    assert (set(high.scores), set(low.scores)) == ({2}, {1})


def test_swapping_seats_cancels_the_luck_of_the_deal():
    # A duel is decided by the deal alone.
    first, second = played(Duel(), ["random", "random"], deals=30).entrants
    assert set(first.shares) == set(second.shares) == {0.5}


def test_a_draw_is_counted_and_split():
    simulation = played(Numbers(), ["low", "low"], seats=3)
    assert simulation.draws == simulation.games
    assert [each.win_rate for each in simulation.entrants] == pytest.approx([1 / 3, 1 / 3])


def test_the_two_strongest_play_by_default():
    assert [each.level for each in Simulation(Numbers(), []).entrants] == ["high", "low"]
    assert [each.bot for each in Simulation(Duel(), []).entrants] == [random_bot] * 2


def test_the_interval_matches_agresti_and_coull_on_wins_and_losses():
    assert interval([1] * 81 + [0] * 182) == pytest.approx((0.2552, 0.3663), abs=1e-4)


def test_a_short_clean_sweep_claims_no_certainty():
    assert interval([1, 1, 1])[0] < 0.5


@pytest.mark.parametrize("weights", [(1, 2, 1), (1, 20, 2), (1, 0, 9), (1, 5, 30)])
def test_the_interval_covers_the_true_rate_of_paired_deals(weights):
    random, truth = Random(0), (weights[1] / 2 + weights[2]) / sum(weights)
    intervals = [interval(random.choices([0, 0.5, 1], weights, k=50)) for _ in range(1000)]
    assert sum(low <= truth <= high for low, high in intervals) >= 935
