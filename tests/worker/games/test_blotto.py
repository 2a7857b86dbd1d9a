from collections import Counter
from itertools import product
from random import Random

import pytest

from parlour.testing import LocalTable, Refusal
from parlour.worker.games.blotto import GAME
from parlour.worker.games.blotto.bots import balanced

EVEN = [20, 20, 20, 20, 20]
THREE_FIELDS = [34, 33, 33, 0, 0]
LOPSIDED = [35, 34, 0, 16, 15]


def battle(first, second, order=(0, 1)):
    table = LocalTable(GAME)
    for seat in order:
        table.act(seat, "allocate", (first, second)[seat])
    return table


def allocations(level, count):
    sight = LocalTable(GAME).sight(0, Random(1))
    return [GAME.bots[level](sight).value for _ in range(count)]


def best_response(mixture):
    """The most fields that any fixed allocation averages against these, found exactly."""
    best = {0: 0.0}
    for field in zip(*mixture, strict=True):
        sent = Counter(field)
        share = [
            (sum(sent[fewer] for fewer in range(troops)) + sent[troops] / 2) / len(field)
            for troops in range(101)
        ]
        best = {
            total: max(won + share[total - used] for used, won in best.items() if used <= total)
            for total in range(101)
        }
    return best[100]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
@pytest.mark.parametrize(
    ("winner", "loser"), [(THREE_FIELDS, EVEN), (EVEN, LOPSIDED), (LOPSIDED, THREE_FIELDS)]
)
def test_more_fields_wins_whoever_moves_first(winner, loser, order):
    assert battle(winner, loser, order).result.winners == (0,)
    assert battle(loser, winner, order).result.winners == (1,)


def test_a_tied_field_gives_half_to_each_and_equal_scores_draw():
    table = battle([50, 30, 20, 0, 0], EVEN)
    assert (table.result.scores, table.result.winners) == ((2.5, 2.5), (0, 1))
    assert table.view(None)["infos"] == {"score:0": 2.5, "score:1": 2.5}


@pytest.mark.parametrize(
    "troops",
    [
        [20, 20, 20, 20, 21],
        [20, 20, 20, 20, 19],
        [-1, 41, 20, 20, 20],
        [20.5, 19.5, 20, 20, 20],
        [True, 39, 20, 20, 20],
        [25, 25, 25, 25],
        [20, 20, 20, 20, 20, 0],
    ],
)
def test_a_bad_allocation_is_refused(troops):
    table = LocalTable(GAME)
    with pytest.raises(Refusal):
        table.act(0, "allocate", troops)
    assert table.waiting == [0, 1]


def test_one_allocation_leaves_the_other_prompt_as_it_was():
    table = LocalTable(GAME)
    prompt = table.view(1)["prompt"]
    table.act(0, "allocate", EVEN)
    assert table.view(1)["prompt"] == prompt
    with pytest.raises(Refusal):
        table.act(0, "allocate", THREE_FIELDS)


@pytest.mark.parametrize("viewer", [1, None])
def test_nobody_else_can_tell_one_pending_allocation_from_another(viewer):
    seen = []
    for troops in (EVEN, LOPSIDED):
        table = LocalTable(GAME)
        table.act(0, "allocate", troops)
        seen.append((table.view(viewer), table.events(viewer)))
    assert seen[0] == seen[1]


def test_a_player_is_reminded_of_their_orders_until_the_battle():
    table = LocalTable(GAME)
    table.act(1, "allocate", LOPSIDED)
    assert [troops for _, troops in table.view(1)["sheets"]["orders"]["rows"]] == LOPSIDED
    table.act(0, "allocate", EVEN)
    assert list(table.view(1)["sheets"]) == ["battle"]


def test_the_battle_shows_both_armies_and_highlights_the_fields_taken():
    sheet = battle([50, 30, 20, 0, 0], EVEN).view(None)["sheets"]["battle"]
    armies = [row[1:] for row in sheet["rows"]]
    assert armies == [[50, 20], [30, 20], [20, 20], [0, 20], [0, 20], [2.5, 2.5]]
    assert sheet["highlight"] == [[0, 1], [1, 1], [3, 2], [4, 2]]
    assert sheet["style"] == "spotlight"


@pytest.mark.parametrize("level", ["easy", "strong"])
def test_bots_mix_legal_allocations(level):
    offered = LocalTable(GAME).sight(0, Random(0)).actions["allocate"]
    chosen = allocations(level, 500)
    assert all(offered.allows(troops, ()) for troops in chosen)
    assert len(set(map(tuple, chosen))) > 300


def test_no_allocation_averages_more_than_half_the_fields_against_the_balanced_mixture():
    mixture = [balanced(pair, trio) for pair, trio in product(range(41), repeat=2)]
    assert best_response(mixture) == pytest.approx(2.5)


def test_no_allocation_exploits_a_large_sample_of_the_strong_bot():
    assert best_response(allocations("strong", 50_000)) < 2.52


def test_the_easy_bot_can_be_exploited():
    assert best_response(allocations("easy", 5_000)) > 3
