import pytest

from parlour import Button, Choice, Group, PickCards, PickCell, PickSeat, PickZone, Split, text
from tests.shared.engine.scripted import ScriptedTable


@pytest.mark.parametrize(
    ("script", "effect", "field"),
    [
        (lambda t: t.move("nowhere", "pile", count=1), "move", "from"),
        (lambda t: t.move("deck", "hand:3", count=1), "move", "to"),
        (lambda t: t.move("deck", "pile", count=53), "move", "count"),
        (lambda t: t.move("deck", "pile", count=-1), "move", "count"),
        (lambda t: t.move("pile", "box", ["AS"]), "move", "cards"),
        (lambda t: t.move("deck", "box", ["AS"], count=1), "move", "cards"),
        (lambda t: t.move("deck", "box", ["AS"], face="sideways"), "move", "face"),
        (lambda t: t.shuffle("hand"), "shuffle", "zone"),
        (lambda t: t.reveal("nowhere"), "reveal", "zone"),
        (lambda t: t.reveal("box", to=[-1]), "reveal", "to"),
        (lambda t: t.say("", to=[3]), "say", "to"),
        (lambda t: t.info("x", 1, to=[True]), "info", "to"),
        (lambda t: t.info("x", float("nan")), "info", "value"),
        (lambda t: t.show("x", "", [Group("", [], seat=3)]), "show", "groups"),
        (lambda t: t.sheet("x", ["A"], [[1, 2]]), "sheet", "rows"),
        (lambda t: t.decorate(3, "x", ""), "decorate", "seat"),
        (lambda t: t.teams([0, 1], [1, 2]), "teams", "teams"),
        (lambda t: t.new_grid(0, 5), "grid", "rows"),
        (lambda t: t.new_grid(5, 33), "grid", "cols"),
        (lambda t: t.place(0, 0, "a", 0), "place", "row"),
        (lambda t: (t.new_grid(1, 1), t.place(0, 0, "ab", 0)), "place", "letter"),
        (lambda t: (t.new_grid(1, 1), t.mark([(0, -1)], 0)), "mark", "cells"),
        (lambda t: t.prompt(3, "", Button("a")), "prompt", "seat"),
        (lambda t: t.finish([0, 0], [0]), "finish", "scores"),
        (lambda t: t.finish([0] * 3, [3]), "finish", "winners"),
        (lambda t: t.finish([0] * 3, [0], [1]), "finish", "ranks"),
        (lambda t: [t.finish([0] * 3, [0]) for _ in "12"], "finish", "scores"),
        (lambda t: (t.finish([0] * 3, [0]), t.prompt(0, "", Button("a"))), "prompt", "actions"),
    ],
)
def test_a_senseless_effect_is_a_fault_that_names_the_effect_and_field(script, effect, field):
    assert ScriptedTable().fault(script).startswith(f"effect {effect}, field {field}: ")


@pytest.mark.parametrize(
    ("actions", "problem"),
    [
        ([Button("a"), Button("a")], "two share a name"),
        ([Choice("a", [])], "has no options"),
        ([Choice("a", [1, 2], ["One"])], "as many labels"),
        ([PickSeat("a", [3])], "no seat 3"),
        ([PickZone("a", ["nowhere"])], "no zone 'nowhere'"),
        ([PickCards("a", "pile")], "cannot be answered"),
        ([PickCards("a", "hand:0", count=2)], "cannot be answered"),
        ([PickCards("a", "hand:0", min=2)], "cannot be answered"),
        ([PickCards("a", "hand:0", ["AS", "AS"])], "does not see"),
        ([PickCards("a", "deck")], "does not see in deck"),
        ([PickCell("a", "abc")], "an empty cell"),
        ([Split("a", 5, 2_000_000)], "at most 100 parts"),
        ([Split("a", 10**30, 2)], "may split at most"),
        ([Split("a", -1, 2)], "a total of 0 or more"),
        ([Split("a", 5, 2, ["One"])], "one label for each part"),
    ],
)
def test_a_prompt_that_cannot_be_answered_or_would_leak_is_a_fault(actions, problem):
    table = ScriptedTable().give("hand:0", "AS")
    assert problem in table.fault(lambda t: t.prompt(0, "", *actions))


@pytest.mark.parametrize(
    "script",
    [
        lambda t: t.say(5),
        lambda t: t.say(text("x", thing=object())),
        lambda t: t.say("\ud800"),
        lambda t: t.info("x", [1]),
        lambda t: t.prompt(0, "", Choice("a", [1.5])),
        lambda t: t.finish(["1", "2", "3"], [0]),
        lambda t: t.finish([float("inf"), 0, 0], [0]),
    ],
)
def test_a_value_that_the_log_could_not_hold_is_a_fault(script):
    assert "wrong type" in ScriptedTable().fault(script)
