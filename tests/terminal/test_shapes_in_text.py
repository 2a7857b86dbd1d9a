"""Piles, slots, combinations and amounts, as the terminal draws and reads them."""

from random import Random

import msgspec
import pytest
from rich.console import Console

from parlour import Button, Combo, Face, Move, Number, Option, Part, PickCombo, PickSlot, Zone
from parlour.terminal import board, results
from parlour.terminal.choices import Choices
from parlour.terminal.game_log import log_lines
from parlour.terminal.moves import read_move
from parlour.terminal.name_matching import InputError
from parlour.terminal.snapshot import TableSnapshot
from parlour.testing import LocalTable
from tests.shapes.test_shapes import each_shape
from tests.shared.engine.scripted import Scripted, ScriptedTable

ZONES = (
    *Scripted.zones,
    Zone("deck", slots=True),
    Zone("meld", visible="all", layout="fan", piles=True),
    Zone("grid", per_seat=True, layout="row", slots=True, columns=2),
)


def snapshot_of(table, seat):
    description, empty = table.game.description, {"bot": None, "invited": False, "held": False}
    names = ["Ada", "Ben", "Cem", "Dua"][: table.state.position.seats]
    room = {
        "seats": [{"player": {"name": name}, "connected": True, **empty} for name in names],
        "zones": msgspec.to_builtins(description.zones),
        "labels": {},
        "options": table.state.options,
    }
    return TableSnapshot(description, room, table.view(seat))


def printed(parts):
    console = Console(width=120, color_system=None)
    with console.capture() as capture:
        for part in parts:
            console.print(part)
    return capture.get()


@pytest.fixture(scope="module")
def choices():
    table = ScriptedTable(zones=ZONES).give("hand:1", "8H 5C 5D 5S 2C").give("pile", "3D")
    table.give("meld/0", "5H 6H 7H").give("meld/1", "8C 8D 8S").give("grid:1", "AC AD AH AS")
    combos = [
        Combo("hand:1", ["8H"], to="meld/0"),
        Combo("hand:1", ["8H"], to="meld/1"),
        Combo("hand:1", ["5C", "5D", "5S"], min=2, to="meld/2", plus=[Part("pile", ["3D"], min=0)]),
    ]
    table.offer(
        PickCombo("meld", combos, "No such meld."),
        PickSlot("turn", "grid:1", [0, 1, 3], count=2),
        Number("raise", 40, 1505, 10, [60], ["Pot"]),
        Button("fold"),
    )
    return Choices(snapshot_of(table, 1), table.view(1)["prompt"])


def pick(cards, to, *sources):
    return {"cards": cards.split(), "from": [*sources], "to": to}


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("8h to meld 2", ("meld", pick("8H", "meld/1", "hand:1"))),
        ("8 on 1", ("meld", pick("8H", "meld/0", "hand:1"))),
        ("3d 5s, 5c", ("meld", pick("5C 5S 3D", "meld/2", "hand:1", "hand:1", "pile"))),
        ("meld 5c 5d to new", ("meld", pick("5C 5D", "meld/2", "hand:1", "hand:1"))),
        ("turn 4, 1", ("turn", [3, 0])),
        ("raise 1,505", ("raise", 1505)),
        ("r 50", ("raise", 50)),
        ("pot", ("raise", 60)),
    ],
)
def test_combinations_places_and_amounts_can_be_typed(choices, typed, move):
    assert read_move(choices, typed) == Move(*move)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("8h", "Say where, after the cards: to meld 1 or to meld 2."),
        ("8h to 3", "Say where"),
        ("5c 2c", "No such meld."),
        ("turn 1 3", "Type 2 of the places 1 2 4, as in turn 1 2."),
        ("turn 1 1", "Type 2 of the places"),
        ("raise 45", "Type a whole number from 40 to 1505, in steps of 10."),
        ("raise lots", "Type a whole number"),
    ],
)
def test_a_wrong_combination_place_or_amount_is_told_what_would_do(choices, typed, advice):
    with pytest.raises(InputError, match=advice):
        read_move(choices, typed)


def test_slots_piles_and_the_card_under_the_stock_are_drawn():
    table = ScriptedTable(zones=ZONES).give("meld/10", "7H 5H").give("meld/2", "8C")
    table.give("grid:0", "AC AD AH").do(
        lambda it: it.move("deck", "deck", ["6S"], at=0, face="up"),
        lambda it: it.reveal("grid:0", slots=[1]),
        lambda it: it.mark_slot("grid:0", 2, "low"),
    )
    lines = [" ".join(it.split()) for it in printed(board.board(snapshot_of(table, 0))).split("\n")]
    assert lines[-5:-1] == [
        "Deck 46 cards, over 6♠",
        "Meld 3 8♣",
        "Meld 11 7♥ 5♥",
        "Your grid 1:?? 2:A♦ / 3:?? (low)",
    ]


@pytest.mark.parametrize(("look", "name"), [("italian", "Settebello"), ("french", "7♦")])
def test_a_face_applies_only_with_its_option(look, name):
    faces = {"7D": Face("Settebello", rank="7", suit="coins", when={"look": "italian"})}
    options = (Option("look", "Look", look, ("italian", "french")),)
    assert snapshot_of(ScriptedTable(faces=faces, options=options), 0).card_name("7D") == name


@each_shape
def test_a_shape_is_drawn_and_finished_by_typing_the_examples_shown(game):
    table, random, log = LocalTable(game, seed=3), Random(0), ""
    while table.result is None:
        seat = random.choice(table.waiting)
        choices = Choices(snapshot_of(table, seat), table.view(seat)["prompt"])
        if random.random() < 0.2:
            assert printed([*board.board(choices.snapshot), *choices.lines()])
        shown = [*map(choices.example, choices.typed), *(it.names[0] for it in choices.picks[:2])]
        told = len(table.events(0))
        table.act(seat, *read_move(choices, random.choice(shown)))
        log += printed(log_lines(snapshot_of(table, 0), table.events(0)[told:]))
    ending = printed(results.outcome(snapshot_of(table, 0)))
    expected = {"hanabi": "everyone loses", "klondike": "you lose"}
    assert expected[game.id] in ending if game.id in expected else " total " in log


def test_a_kept_line_adds_to_the_automatic_ones_and_a_stand_in_is_told():
    table = ScriptedTable().do(
        lambda it: it.move("deck", "pile", ["2C"]),
        lambda it: it.say("Snap!", style="moment", keep=True),
        lambda it: it.retire(2),
    )
    events = [{"effect": "stand_in", "seat": 1, "why": "timeout"}, *table.events(0)[1:]]
    assert printed(log_lines(snapshot_of(table, 0), events)).split("  · ")[1:] == [
        "A bot moves for Ben.\n",
        "2♣ from Deck to Pile.\n",
        "Snap!\n",
        "Cem is out.\n",
    ]
