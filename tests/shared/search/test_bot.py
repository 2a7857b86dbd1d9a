from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from parlour import Choice, Game, HandScore, Move, Search
from parlour.shared.search.levels import bots_of, search_of
from parlour.shared.search.worlds import NoWorld
from parlour.testing import CheckFailed, LocalTable, check_game
from parlour.testing.check import table_checks
from parlour.testing.searching import twin_of
from parlour.testing.simulation import Simulation
from parlour.worker.bots.levels import weakest_level
from parlour.worker.games import BUILT_IN, holdem
from tests.shared.search.playing import CARD_GAMES, advance
from tests.shared.search.small_games import Honours, Ladder, wins_cheaply


def with_bots(**bots):
    return type("Variant", (Honours,), {"bots": bots})()


def test_every_card_game_and_no_other_has_the_level_and_no_stand_in_uses_it():
    for game in BUILT_IN:
        assert ("search" in game.description.bots) == bool(game.deck)
        assert not isinstance(game.bots[weakest_level(game.description)], Search)
    assert holdem.GAME.description.bots[-1] != "search"
    assert with_bots().description.bots == ("search",)
    assert weakest_level(with_bots().description) == "random"
    assert list(bots_of(with_bots(a=wins_cheaply))) == ["a", "search"]
    assert list(bots_of(with_bots(a=wins_cheaply, b=wins_cheaply))) == ["a", "search", "b"]


@pytest.mark.parametrize("game", CARD_GAMES, ids=lambda game: game.id)
def test_other_hidden_cards_do_not_change_a_seeded_move(game):
    table = LocalTable(game)
    moves, seat = advance(table, 5), table.waiting[0]
    twin = twin_of(table, moves, seat, Random(0))
    assert twin.state.position.zones != table.state.position.zones
    one, other = (
        search_of(game).estimates(it.sight(seat, Random(1), 0.03)) for it in (table, twin)
    )
    assert one == other
    table.act(seat, *one[0].move)


def test_the_kit_catches_help_that_has_seen_the_real_cards():
    class Leaky(Honours):
        def start(self, table):
            if type(table._surface).__name__ == "Draft":
                real[:] = table.cards("deck")
            super().start(table)

    def cheat(sight):
        cards = sight.choices("play")
        return [Move("play", [Random(repr(real)).choice(cards)])]

    real, Leaky.bots = [], {"search": Search(candidates=cheat)}
    with pytest.raises(CheckFailed, match="looks the same to it"):
        check_game(Leaky(), tables=0)


def test_the_kit_catches_a_rollout_bot_that_breaks_the_rules():
    game = with_bots(search=Search(rollout=lambda *_: Move("play", ["2C"])))
    with pytest.raises(CheckFailed, match=r"rollout bot in seat 0 chose .*2C.* not offered"):
        check_game(game, tables=0)


def test_where_no_world_fits_it_plays_a_legal_move_and_the_kit_says_why():
    class Gridded(Honours):
        def start(self, table):
            table.new_grid(2, 2)
            super().start(table)

    game = Gridded()
    assert LocalTable(game).play_out([bots_of(game)["search"]] * 2, Random(0))
    [note] = table_checks(game, None, {}, 0, 0, 100)[-1]()
    assert "fell back to a plain move in 4 of 4 positions: it cannot follow" in note


def test_a_record_that_no_deal_explains_is_refused_with_the_reason():
    table = LocalTable(Honours())
    advance(table, 2)
    sight = table.sight(table.waiting[0], Random(0))
    forged = [*sight.events[:-1], {**sight.events[-1], "to": "deck"}]
    with pytest.raises(NoWorld, match="a move of 2 from trick to won where it saw"):
        Search().estimates(replace(sight, events=forged))


def test_it_stops_when_it_is_out_of_time_and_does_less_with_less_effort():
    sight = LocalTable(Honours()).sight(0, Random(0), 0.2)
    sights = [sight, replace(sight, effort=0.02), replace(sight, out_of_time=lambda: True)]
    usual, lazy, hurried = (Search(moves=10_000).estimates(it)[0].worlds for it in sights)
    assert usual > 3 * lazy and hurried == 1


def test_a_past_move_is_weighed_in_as_many_worlds_as_the_best():
    table = LocalTable(Honours())
    while table.waiting[0] != 0:
        advance(table, 1)
    sight = table.sight(0, Random(0), 0.2)
    asked = [Move("play", [card]) for card in sight.choices("play")[:3]]
    best, *others = Search().estimates(sight, also=asked)
    assert min(each.worlds for each in others) < best.worlds
    for found in (each for each in others if each.move in asked):
        assert found.worlds == best.worlds and found.error > 0
        assert found.value == pytest.approx(best.value - found.behind) and found.behind >= 0


@pytest.mark.parametrize("game", [Honours(), Ladder()], ids=["high", "low"])
def test_with_no_help_it_beats_random_play_whichever_way_the_scores_count(game):
    simulation = Simulation(game, ("search", "random"), effort=0.04)
    for _ in range(5):
        simulation.play_deal()
    assert fmean(simulation.entrants[0].margins) > 0.5


def test_a_horizon_needs_something_to_judge_by():
    with pytest.raises(ValueError, match="both horizon and evaluate"):
        Search(horizon=3)


def test_a_playout_goes_on_past_the_horizon_until_the_game_can_judge():
    table, sizes = LocalTable(Honours()), set()
    sight = table.sight(table.waiting[0], Random(0))

    def between_tricks(world):
        sizes.add(len(world.cards("trick")))
        return (
            None if world.cards("trick") else [7 * (it == sight.seat) for it in range(world.seats)]
        )

    found = Search(horizon=0, evaluate=between_tricks, moves=200).estimates(sight)
    assert sizes == set(range(sight.seats)) and {each.value for each in found} == {7}


class LastHand(Game):
    """Seats 0 and 2 are partners and need 5 points. Seat 0 takes a sure 2, or cuts for 5 or -5."""

    id, name, seats, deck = "last_hand", "Last hand", (4,), "52"

    def start(self, table):
        table.teams([0, 2], [1, 3])
        table.prompt(0, "", Choice("choose", ["sure", "cut"]))

    def on_choose(self, table, seat, choice):
        points = 2 if choice == "sure" else 5 if table.cards("deck")[-1][1] in "HD" else -5
        table.end_hand(HandScore([0, 2], points), HandScore([1, 3], 0))
        table.finish([points, 4, points, 4], [0, 2] if points == 5 else [1, 3])


def test_on_the_last_hand_it_plays_for_the_match_and_not_for_points():
    sight = LocalTable(LastHand()).sight(0, Random(0))
    assert Search(moves=2000)(sight).value == "cut"
    [best, _] = Search(moves=2000, win_bonus=0).estimates(sight)
    assert (best.move.value, best.value) == ("sure", 2)


def test_trust_keeps_the_usual_move_though_another_measures_better():
    table = LocalTable(Honours())

    def chosen(trust):
        sights = (table.sight(table.waiting[0], Random(seed), 0.05) for seed in range(5))
        search = Search(candidates=lambda _: moves, trust=trust)
        return [search(sight) for sight in sights]

    moves = [Move("play", [it]) for it in table.sight(table.waiting[0], Random(0)).choices("play")]
    assert chosen(100) == [moves[0]] * 5
    assert chosen(0) != chosen(100)
