from parlour import Button, Group, text
from tests.shared.engine.scripted import ScriptedTable


def test_a_game_starts_with_its_whole_deck_shuffled():
    table = ScriptedTable()
    assert len(set(table.cards("deck"))) == 52
    assert table.cards("deck") != ScriptedTable(seed=1).cards("deck")


def test_a_count_comes_from_the_top_in_order():
    table = ScriptedTable()
    deck = table.cards("deck")
    table.do(lambda t: t.move("deck", "pile", count=3))
    assert (table.cards("deck"), table.cards("pile")) == (deck[:-3], deck[-3:])


def test_named_cards_land_on_top_in_the_order_named():
    assert ScriptedTable().give("pile", "KS").give("pile", "2C AH").cards("pile") == (
        "KS",
        "2C",
        "AH",
    )


def test_a_move_may_take_a_whole_zone_one_card_or_none():
    table = ScriptedTable().give("pile", "KS 2C AH")
    table.do(lambda t: t.move("pile", "pile", "KS"), lambda t: t.move("pile", "box", count=0))
    assert (table.cards("pile"), table.cards("box")) == (("2C", "AH", "KS"), ())
    table.do(lambda t: t.move("pile", "box"))
    assert (table.cards("pile"), table.cards("box")) == ((), ("2C", "AH", "KS"))


def test_effects_show_at_once_in_what_the_rules_read():
    read = []
    ScriptedTable().do(
        lambda t: t.move("deck", "box", ["AS"]),
        lambda t: t.info("pot", 3, to=[1]),
        lambda t: t.new_grid(1, 2),
        lambda t: read.extend([t.cards("box"), t.infos, t.grid]),
    )
    assert read == [("AS",), {"pot": 3}, ("..",)]


def test_a_trick_remembers_who_played_each_card():
    table = ScriptedTable().give("hand:2", "AS").give("hand:0", "KS").give("trick", "2C")
    table.do(lambda t: t.move("hand:2", "trick"), lambda t: t.move("hand:0", "trick"))
    assert table.view(None)["zones"]["trick"]["seats"] == [None, 2, 0]
    table.do(lambda t: t.move("trick", "box", ["AS"]))
    assert table.view(None)["zones"]["trick"]["seats"] == [None, 0]
    table.do(lambda t: t.shuffle("trick"))
    assert table.view(None)["zones"]["trick"]["seats"] == [None, None]


def test_a_show_outlasts_its_cards_until_cleared():
    table = ScriptedTable().give("pile", "AS")
    table.do(lambda t: t.show("last", "Last", [Group("Won", t.cards("pile"), 1)]))
    table.do(lambda t: t.move("pile", "box"))
    assert table.view(2)["shows"]["last"]["groups"] == [
        {"label": "Won", "cards": ["AS"], "seat": 1}
    ]
    assert "shows" not in table.do(lambda t: t.show("last")).view(2)


def test_a_sheet_is_replaced_by_name_and_cleared_by_no_columns():
    table = ScriptedTable().do(lambda t: t.sheet("s", ["A"], [[1]]))
    table.do(lambda t: t.sheet("s", ["A"], [[1], [2.5]], highlight=[(1, 0)]))
    sheet = table.view(None)["sheets"]["s"]
    assert (sheet["rows"], sheet["highlight"]) == ([[1], [2.5]], [[1, 0]])
    assert "sheets" not in table.do(lambda t: t.sheet("s", [], [])).view(None)


def test_an_info_keeps_its_label_and_only_none_clears_it():
    table = ScriptedTable().do(lambda t: t.info("pot", 5, label="Pot"), lambda t: t.info("pot", 0))
    assert table.view(None)["infos"] == {"pot": 0}
    assert table.state.position.infos["pot"].label == "Pot"
    assert table.do(lambda t: t.info("pot", None)).view(None)["infos"] == {}


def test_badges_come_and_go_by_name():
    table = ScriptedTable().do(lambda t: t.decorate(1, "a", "A"), lambda t: t.decorate(1, "b", "B"))
    assert table.do(lambda t: t.decorate(1, "a", None)).view(0)["decorations"] == {"1": {"b": "B"}}
    assert table.do(lambda t: t.decorate(1, "b", None)).view(0)["decorations"] == {}


def test_a_grid_holds_letters_owners_and_marks_until_it_is_made_anew():
    table = ScriptedTable().do(
        lambda t: t.new_grid(2, 3), lambda t: t.place(1, 2, "ş", 1), lambda t: t.mark([(1, 2)], 1)
    )
    view = table.view(None)
    assert (view["grid"], view["owners"]) == (["...", "..ş"], ["...", "..1"])
    assert view["marks"] == [{"effect": "mark", "cells": [[1, 2]], "seat": 1}]
    view = table.do(lambda t: t.new_grid(1, 1)).view(None)
    assert (view["grid"], view["marks"]) == (["."], [])


def test_a_prompt_stays_open_until_answered_replaced_or_withdrawn():
    table = ScriptedTable().offer(Button("a"))
    first = table.view(1)["prompt"]
    assert table.do().view(1)["prompt"] == first
    assert table.offer(Button("b")).view(1)["prompt"]["id"] > first["id"]
    assert table.offer().waiting == [0]
    table.offer(Button("c")).act(1, "c")
    assert table.waiting == [0]


def test_finishing_closes_every_prompt_and_ranks_the_winners_first():
    table = ScriptedTable().offer(Button("a")).do(lambda t: t.finish([9, 1.5, 4], [1]))
    view = table.view(1)
    assert (view["status"], view["waiting"], view["prompt"]) == ("finished", [], None)
    assert view["result"] == {
        "scores": [9, 1.5, 4],
        "winners": [1],
        "ranks": [2, 1, 2],
        "reason": "played",
    }


def test_the_rules_may_give_ranks():
    assert ScriptedTable().do(lambda t: t.finish([0] * 3, [1], [3, 1, 2])).result.ranks == (3, 1, 2)


def test_lists_changed_after_an_effect_do_not_change_it():
    audience, cards = [0], ["AS"]
    table = ScriptedTable().do(
        lambda t: t.say(text("{cards}", cards=cards), to=audience),
        lambda t: (audience.append(1), cards.append("KS")),
    )
    assert table.events(0)[-1]["text"]["args"] == {"cards": ["AS"]}
    assert table.events(1)[-1]["effect"] == "start"
