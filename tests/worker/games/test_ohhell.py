from random import Random
from statistics import fmean

import pytest

from parlour.shared.search.fast_table import world_of
from parlour.shared.search.playouts import Playouts
from parlour.testing import LocalTable
from parlour.testing.simulation import Simulation
from parlour.worker.games.ohhell import GAME, bots
from parlour.worker.games.ohhell.network import ROW, UNIT_SHARE, UNITS, WEIGHT_STEP, Network
from tests.support.staging import answer, dealt, options_of, play_hand, whole_suit


@pytest.mark.parametrize(("seats", "size"), [(3, 10), (5, 10), (6, 8), (7, 7)])
def test_the_first_hand_leaves_a_card_to_turn_up(seats, size):
    table = LocalTable(GAME, seats)
    assert {len(table.cards(f"hand:{seat}")) for seat in range(seats)} == {size}
    assert table.view(None)["infos"]["trumps"]["args"]["suit"] == table.cards("upcard")[0][1]


@pytest.mark.parametrize(
    ("hands", "expected"), [("one", "7"), ("down", "7654321"), ("down_up", "7654321234567")]
)
def test_the_hands_shrink_as_the_deal_passes_left(hands, expected):
    table, sizes = LocalTable(GAME, 7, {"hands": hands}), ""
    [first] = table.waiting
    while not table.result:
        assert table.waiting == [(first + len(sizes)) % 7]
        sizes += str(len(table.cards("hand:0")))
        play_hand(table)
    assert sizes == expected


@pytest.mark.parametrize(
    ("hook", "bids", "barred"),
    [(True, (3, 4), {3}), (True, (5, 5), {0}), (True, (6, 5), set()), (False, (3, 4), set())],
)
def test_the_dealer_may_not_make_the_bids_add_up(hook, bids, barred):
    table = LocalTable(GAME, 3, {"hook": hook})
    answer(table, "bid", *bids)
    assert set(range(11)) - set(options_of(table, "bid")) == barred


@pytest.mark.parametrize(
    ("scoring", "bid", "points"), [("exact", 10, 20), ("exact", 8, 0), ("tricks", 8, 10)]
)
def test_an_exact_bid_scores_ten_and_the_tricks(scoring, bid, points):
    hands = [whole_suit(suit)[9:] for suit in "SHD"]
    table = dealt(GAME, hands, top="2S", options={"hands": "one", "scoring": scoring})
    answer(table, "bid", bid, 0, 1)
    assert play_hand(table) == [points, 10, 0]


def test_a_network_gives_what_plain_arithmetic_would(tmp_path):
    random = Random(0)
    rows = {(1, it, -1, 0): [random.randint(-127, 127) for _ in range(UNITS)] for it in range(40)}
    (tmp_path / "n.bin").write_bytes(b"".join(ROW.pack(*key, *it) for key, it in rows.items()))
    network = Network(tmp_path / "n.bin")
    for count in range(1, 41):
        found = random.sample(list(rows), count)
        units = [max(sum(unit), 0) for unit in zip(*map(rows.get, found), strict=True)]
        expected = (sum(units[::2]) - sum(units[1::2])) * WEIGHT_STEP * UNIT_SHARE
        hidden = network.hidden([*found[3:], (9, 9, 9, 9)])
        assert network.output(found[:3], hidden) == pytest.approx(expected)


@pytest.mark.parametrize("seats", GAME.seats)
def test_the_networks_move_alike_at_the_table_and_in_a_playout(seats):
    table = LocalTable(GAME, seats, {"hands": "one"})
    world = Playouts(GAME, seats, table.state.options, None).table
    while not table.result:
        [seat] = table.waiting
        world.load(world_of(table.state))
        move = bots.rollout(world, seat, world.required[seat], Random(0))
        assert bots.candidates(table.sight(seat, Random(0)))[0] == move
        table.act(seat, *move)


@pytest.mark.parametrize("scoring", ["exact", "tricks"])
def test_the_estimates_foretell_the_points(scoring):
    options = {"hands": "down", "hook": True, "scoring": scoring}
    playouts, pairs = Playouts(GAME, 4, options, bots.rollout), []
    for _ in range(60):
        playouts.start_game()
        assert bots.expected_points(playouts.table) is None
        playouts.play_on(4 + 4 * 5)
        expected = bots.expected_points(playouts.table)
        playouts.play_on(4 * 5)
        pairs += zip(expected, playouts.table.payoffs, strict=True)
    mean = fmean(got for _, got in pairs)
    assert fmean(guess for guess, _ in pairs) == pytest.approx(mean, abs=1)
    variance = fmean((got - mean) ** 2 for _, got in pairs)
    assert fmean((got - guess) ** 2 for guess, got in pairs) < 0.9 * variance


def test_the_last_hand_of_a_match_is_played_out_and_not_estimated():
    playouts = Playouts(GAME, 4, {"hands": "down_up", "hook": True, "scoring": "exact"}, None)
    playouts.start_game()
    playouts.play_on(8)
    for hands, estimated in ((17, True), (18, False)):
        playouts.table.state.history = [[0] * 4] * hands
        assert bool(bots.expected_points(playouts.table)) == estimated


def test_the_networks_beat_the_easy_bot_with_no_search():
    simulation = Simulation(GAME, ["easy", "easy"], 4, {"hands": "one"})
    learned = simulation.entrants[0]
    learned.bot = lambda sight: bots.candidates(sight)[0]
    for _ in range(30):
        simulation.play_deal()
    assert fmean(learned.margins) > 1
