from random import Random

import pytest

from parlour import Move, Refuse, random_bot
from parlour.testing import LocalTable, Refusal
from tests.testing.duel import Duel, duel


def test_a_seed_fixes_the_deal():
    deals = [LocalTable(Duel(), seed=seed).cards("deck") for seed in (1, 1, 2)]
    assert deals[0] == deals[1] != deals[2]


def test_arranging_keeps_the_deck_whole_and_updates_the_prompt():
    table = LocalTable(Duel())
    table.arrange({"hand:0": ["AS", "KS"], "laid:1": ["2C"]})
    assert table.view(0)["prompt"]["actions"][0]["options"] == ["AS", "KS"]
    assert len(table.cards("hand:1")) == 3
    cards = [card for zone in table.state.position.zones.values() for card in zone]
    assert len(cards) == len(set(cards)) == 52


def test_a_card_cannot_be_arranged_twice():
    with pytest.raises(ValueError, match="no AS left"):
        LocalTable(Duel()).arrange({"hand:0": ["AS"], "hand:1": ["AS"]})


def test_a_bot_that_the_rules_refuse_tries_again():
    def lowest_first(table, seat, card):
        if any(other < card for other in table.cards(f"hand:{seat}")):
            raise Refuse("Lowest first.")

    table = LocalTable(duel(lowest_first))
    hand = table.cards("hand:0")
    table.play_out([random_bot] * 2, Random(0))
    assert list(table.cards("laid:0")) == sorted(hand)


def test_a_bots_illegal_move_is_raised():
    with pytest.raises(Refusal, match="You cannot do that now"):
        LocalTable(Duel()).play_out([lambda sight: Move("fold")] * 2, Random(0))
