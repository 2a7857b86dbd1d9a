import pytest

from parlour import Button, Choice, Group
from parlour.shared.engine.views import labels_for
from tests.shared.engine.scripted import VIEWERS, ScriptedTable

ACE = ["AS"]


@pytest.mark.parametrize(
    ("zone", "face", "seen"),
    [
        ("pile", None, [ACE, ACE, ACE, ACE]),
        ("hand:1", None, [None, ACE, None, None]),
        ("box", None, [None, None, None, None]),
        ("box", "up", [ACE, ACE, ACE, ACE]),
        ("hand:1", "up", [ACE, ACE, ACE, ACE]),
        ("hand:1", "down", [None, [], None, None]),
        ("pile", "down", [[], [], [], []]),
    ],
)
def test_a_card_is_seen_as_its_zone_or_its_face_allows(zone, face, seen):
    table = ScriptedTable().give(zone, "AS", face=face)
    assert table.seen(zone) == seen
    assert [event.get("cards") for event in table.last_events()] == [it or None for it in seen]
    assert {table.view(viewer)["zones"][zone]["count"] for viewer in VIEWERS} == {1}


def test_a_move_names_its_cards_to_whoever_saw_them_before_or_after():
    table = ScriptedTable().give("hand:0", "AS").do(lambda t: t.move("hand:0", "hand:2"))
    assert [event.get("cards") for event in table.last_events()] == [ACE, None, ACE, None]


def test_a_move_of_mixed_cards_names_only_the_visible():
    table = ScriptedTable().give("pile", "KS", face="down").give("pile", "AS")
    table.do(lambda t: t.move("pile", "box"))
    event = {"effect": "move", "from": "pile", "to": "box", "count": 2, "cards": ACE}
    assert table.last_events() == [event] * 4


def test_a_card_that_moves_on_loses_its_face_and_the_rest_keep_theirs():
    table = ScriptedTable().give("box", "AS KS", face="up").give("box", "QS")
    table.do(lambda t: t.move("box", "deck", ["KS"]))
    assert (table.seen("box"), table.seen("deck")) == ([ACE] * 4, [None] * 4)


def test_a_reveal_covers_only_its_audience_and_the_cards_then_there():
    table = ScriptedTable().give("hand:0", "AS").do(lambda t: t.reveal("hand:0", to=[2]))
    kinds = [event["effect"] for event in table.last_events()]
    assert kinds == ["move", "move", "reveal", "move"]
    assert table.give("hand:0", "KS").seen("hand:0") == [["AS", "KS"], None, ACE, None]


def test_a_shuffle_undoes_faces_and_reveals_and_tells_no_order():
    table = ScriptedTable().give("box", "KS").do(lambda t: t.reveal("box"))
    table.give("box", "AS", face="up").do(lambda t: t.shuffle("box"))
    assert table.seen("box") == [None] * 4
    assert table.last_events() == [{"effect": "shuffle", "zone": "box"}] * 4


def test_a_face_down_card_in_a_trick_has_no_player_listed():
    table = ScriptedTable().give("hand:1", "AS").give("hand:2", "KS")
    table.do(lambda t: t.move("hand:2", "trick", face="down"), lambda t: t.move("hand:1", "trick"))
    assert table.view(0)["zones"]["trick"] == {"count": 2, "cards": ACE, "seats": [1]}


def test_copies_of_a_doubled_card_are_seen_and_moved_separately():
    table = ScriptedTable(deck=["AS", "AS", "KS"]).give("hand:0", "AS").give("hand:1", "AS")
    assert (table.seen("hand:0")[1], table.seen("hand:1")[1]) == (None, ACE)
    assert "is not in hand:0" in table.fault(lambda t: t.move("hand:0", "pile", ["AS", "AS"]))


def test_playing_a_doubled_card_does_not_betray_its_hidden_twin():
    table = ScriptedTable(deck=["AS", "AS"]).give("hand:0", "AS", face="up").give("hand:0", "AS")
    table.do(lambda t: t.move("hand:0", "pile", ["AS"]))
    assert table.seen("hand:0") == [ACE, None, None, None]


@pytest.mark.parametrize(
    "effect",
    [
        lambda t, to: t.say("secret", to=to),
        lambda t, to: t.info("secret", 1, label="secret", to=to),
        lambda t, to: t.show("secret", "", [Group("", ACE)], to=to),
        lambda t, to: t.sheet("secret", ["A"], [], to=to),
    ],
)
@pytest.mark.parametrize(("to", "told"), [(None, VIEWERS), ([0, 2], (0, 2)), ([], ())])
def test_only_its_audience_gets_an_effect(effect, to, told):
    table = ScriptedTable().do(lambda t: effect(t, to))
    sent = {
        viewer: [table.view(viewer), table.events(viewer), labels_for(table.state.position, viewer)]
        for viewer in VIEWERS
    }
    assert tuple(viewer for viewer in VIEWERS if "secret" in str(sent[viewer])) == told


def test_a_prompt_and_its_answer_are_the_seats_alone():
    table = ScriptedTable().offer(Choice("vote", ["secret"]))
    assert [viewer for viewer in VIEWERS if "secret" in str(table.view(viewer))] == [1]
    assert table.view(None)["waiting"] == [0, 1]
    table.act(1, "vote", "secret")
    assert "secret" not in str([table.events(viewer) for viewer in VIEWERS])


def test_the_seed_and_the_rules_state_are_never_sent():
    table = ScriptedTable().do(lambda t: t.state.update(plan="secret"))
    sent = str([(table.view(viewer), table.events(viewer)) for viewer in VIEWERS])
    assert "secret" not in sent
    assert table.state.seed not in sent


def test_the_set_up_is_shown_only_as_its_outcome():
    def start(self, table):
        table.move("deck", "pile", ["KS"])
        table.move("pile", "deck")
        table.shuffle("deck")
        table.move("deck", "hand:0", ACE)
        table.say("Dealt")
        table.prompt(0, "", Button("go"))

    table = ScriptedTable(start=start)
    for viewer in VIEWERS:
        opening = {"effect": "start", "zones": table.view(viewer)["zones"]}
        assert table.events(viewer) == [opening, {"effect": "say", "text": "Dealt"}]
