import pytest

from parlour import Game, Option, Zone, rank, suit
from parlour.shared.rules.cards import cards_of
from parlour.shared.rules.errors import RulesError


def describe(**attributes):
    least = {"id": "least", "name": "Least", "seats": [2], "start": None}
    return type("Least", (Game,), least | attributes)().description


def test_a_game_with_cards_gets_a_hidden_deck_zone():
    assert describe().zones == ()
    assert describe(deck="54").zones == (Zone("deck", visible="none"),)


@pytest.mark.parametrize(
    ("attributes", "problem"),
    [
        ({"id": "Two Words"}, "lower-case"),
        ({"name": 5}, "not fully described"),
        ({"seats": []}, "seats must"),
        ({"seats": [11]}, "seats must"),
        ({"deck": "36"}, "deck must"),
        ({"zones": [Zone("hand:0")]}, "lower-case"),
        ({"zones": [Zone("a"), Zone("a")]}, "share a name"),
        ({"zones": [Zone("a", visible="owner")]}, "must be per_seat"),
        ({"zones": [Zone("a", visible="some")]}, "not fully described"),
        ({"zones": [Zone("deck", per_seat=True)]}, "cannot be per_seat"),
        ({"options": [Option("a", "", 3, (1, 2))]}, "its own default"),
        ({"options": [Option("a", "", 1, (1, 2), ("One",))]}, "one label for each"),
    ],
)
def test_an_unplayable_description_is_a_fault(attributes, problem):
    with pytest.raises(RulesError, match=problem):
        describe(**attributes)


@pytest.mark.parametrize("option", [Option("a", "", 1, (1, 2)), Option("a", "", 1, min=1, max=2)])
def test_an_option_allows_its_values_and_no_lookalikes(option):
    assert [it for it in (0, 1, 2, 3, True, 1.0, "1", None, [1]) if option.allows(it)] == [1, 2]


def test_only_ordinary_cards_have_a_rank_and_a_suit():
    assert [(rank(card), suit(card)) for card in ("TD", "BJ", "AX")] == [
        ("T", "D"),
        ("", ""),
        ("", ""),
    ]
    assert set(cards_of("54")) - set(cards_of("52")) == {"BJ", "LJ"}
