from collections import Counter
from random import Random

import msgspec
import pytest

from parlour import Action, Button, Choice, PickCards, PickCell, PickSeat, PickZone, Split

GRID = ("a.", "..")
HOSTILE = [-1, 1.0, float("nan"), 2**70, "", "\0", [], [None], [[]], [{}], {}, {"row": []}]


def cell(**changes):
    return {"row": 0, "col": 1, "letter": "a", **changes}


# Each action, with values that it allows and values that it does not.
CASES = {
    "button": (Button("a"), [None], [False, 0]),
    "choice": (Choice("a", [1, "b", False]), [1, "b", False], [True, 0, "1", "B", [1], None]),
    "zone": (PickZone("a", ["deck"]), ["deck"], ["hand:0", ["deck"], "d"]),
    "seat": (PickSeat("a", [0, 1]), [0, 1], [2, True, False, "0"]),
    "cards": (
        PickCards("a", "hand:0", ["AS", "AS", "KS"], count=2),
        [["AS", "AS"], ["KS", "AS"]],
        [["KS", "KS"], ["AS"], ["AS", "AS", "KS"], ["AS", "QS"], ["AS", ["AS"]], "AS", None],
    ),
    "some cards": (
        PickCards("a", "hand:0", ["AS", "KS", "QS"], max=2),
        [["AS"], ["QS", "KS"]],
        [["AS", "KS", "QS"], {"AS": 1}],
    ),
    "cell": (
        PickCell("a", "ab"),
        [cell(), cell(row=1, col=0, letter="b")],
        [
            *(cell(col=col) for col in (0, 2, -1, True, 1.0, "1")),
            *(cell(row=row) for row in (2, -1, False, None)),
            *(cell(letter=letter) for letter in ("c", "A", "", "ab", ["a"], None)),
            [0, 1, "a"],
        ],
    ),
    "split": (
        Split("a", 3, 2),
        [[0, 3], [2, 1]],
        [[2, 2], [4, -1], [1.5, 1.5], [2.0, 1], [True, 2], [3], [1, 1, 1], ["1", "2"], 3],
    ),
}
cases = pytest.mark.parametrize(("action", "good", "bad"), CASES.values(), ids=CASES)


@cases
def test_an_action_allows_exactly_its_values(action, good, bad):
    assert [value for value in good + bad + HOSTILE if action.allows(value, GRID)] == good


@cases
def test_an_action_samples_only_what_it_allows(action, good, bad):
    random = Random(0)
    samples = [action.sample(random, GRID) for _ in range(200)]
    assert all(action.allows(value, GRID) for value in samples)
    assert all(value in samples for value in good)


@cases
def test_an_action_survives_json(action, good, bad):
    sent = msgspec.to_builtins(action)
    if isinstance(action, PickCell):
        sent["options"] = list(sent["options"])
    received = msgspec.convert(sent, Action)
    assert type(received) is type(action)
    assert all(received.allows(value, GRID) for value in good)


def test_no_cards_is_an_answer_when_the_least_is_zero():
    assert PickCards("a", "hand:0", ["AS"], min=0).allows([], ())


def test_every_split_is_as_likely_as_any_other():
    random = Random(0)
    counts = Counter(tuple(Split("a", 3, 3).sample(random, ())) for _ in range(5000))
    assert len(counts) == 10
    assert all(430 < count < 570 for count in counts.values())
