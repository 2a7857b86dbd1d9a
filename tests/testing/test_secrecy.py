import pytest

from parlour import Choice, Face, Game, Group, Move, PickCards, Refuse, Split, Zone, suit, text
from parlour.shared.engine import views
from parlour.shared.rules.errors import RulesError
from parlour.testing import CheckFailed, LocalTable, check_game
from tests.testing.duel import Duel, duel


def fails(game, problem, **settings):
    with pytest.raises(CheckFailed, match=problem):
        check_game(game, **settings)


def passes(game, **settings):
    return check_game(game, **settings) is None


def top(table):
    return table.cards("deck")[-1]


def refuse(reason):
    raise Refuse(reason)


@pytest.mark.parametrize(
    "leak",
    [
        lambda table: table.say(f"Next comes {top(table)}."),
        lambda table: table.say(text("{card:card}", card=top(table))),
        lambda table: table.say(text("{inner}", inner=text("{cards}", cards=[top(table)]))),
        lambda table: table.say(top(table), to=[1]),
        lambda table: table.info("next", top(table)),
        lambda table: table.info("next", 1, label=top(table)),
        lambda table: table.decorate(0, "next", top(table)),
        lambda table: table.sheet("next", ["Card"], [[top(table)]]),
        lambda table: table.show("next", top(table), [Group("", table.cards("laid:0"))]),
        lambda table: refuse(f"Not before {top(table)}"),
    ],
)
def test_naming_a_hidden_card_fails(leak):
    fails(duel(lambda table, seat, card: leak(table)), "which they have not seen")


def test_naming_a_hidden_card_in_a_prompt_fails():
    def ask(self, table, seat):
        table.prompt(seat, f"Beat {top(table)}", PickCards("lay", f"hand:{seat}"))

    fails(duel(ask=ask), "seat 0 is told of")


def test_naming_a_hand_to_anyone_but_its_owner_fails():
    def remind(audience):
        return lambda table, seat, card: table.say(
            " ".join(table.cards(f"hand:{seat}")), to=audience(seat)
        )

    assert passes(duel(remind(lambda seat: [seat])))
    fails(duel(remind(lambda seat: None)), "seat 1 is told of")


def test_a_card_may_be_named_once_it_is_shown():
    def announce(table, seat, card):
        table.show("next", "Next", [Group("", [top(table)])])
        table.say(f"After {card} comes {top(table)}.")

    assert passes(duel(announce))


def test_a_card_that_the_rules_always_mention_can_be_declared():
    def warn(table, seat, card):
        table.say("Beware the Q♠.")

    fails(duel(warn), "list 'QS' in the game's mentions")
    assert passes(duel(warn, mentions=["QS"]))


def test_a_games_own_cards_are_kept_secret_too():
    class Animals(Game):
        id = "animals"
        name = "Animals"
        seats = (2,)
        deck = ("fox", "fox", "owl", "owl", "hare")
        faces = {card: Face(card.title()) for card in deck}  # noqa: RUF012

        def start(self, table):
            table.prompt(0, f"Is it the {top(table)}?", Choice("guess", ["yes", "no"]))

    fails(Animals(), "seat 0 is told of (fox|owl|hare)")


def test_telling_something_about_hidden_cards_fails_unless_declared():
    def hint(table, seat, card):
        table.info("hint", suit(top(table)))

    fails(duel(hint), "learns of hidden cards.*disclosing.*'lay'")
    assert passes(duel(hint, disclosing=["lay"]))


@pytest.mark.parametrize("shuffles", [0, 1, 2])
def test_a_declared_card_may_be_traced_but_no_other(shuffles):
    def trace(table, seat, card):
        for _ in range(shuffles):
            table.shuffle("deck")
        table.info("depth", [*table.cards("deck"), "2C"].index("2C"), label="Down to the 2♣")

    assert passes(duel(trace, disclosing=["2C"]))
    fails(duel(trace, disclosing=["3C"], mentions=["2C"]), "differ only in cards they cannot see")


def test_an_opening_that_depends_on_hidden_cards_fails_unless_declared():
    class Boastful(Duel):
        def start(self, table):
            super().start(table)
            table.info("suits", "".join(suit(card).lower() for card in table.cards("hand:1")))

    fails(Boastful(), "disclosing.*'start'")
    Boastful.disclosing = ("start",)
    assert passes(Boastful())


def test_hidden_moves_that_betray_cards_by_their_number_fail():
    def burn_hearts(table, seat, card):
        hearts = [each for each in table.cards("deck")[-5:] if suit(each) == "H"]
        table.move("deck", "burnt", hearts)

    fails(duel(burn_hearts, zones=(*Duel.zones, Zone("burnt"))), "learns of hidden cards")


def shuffled_away(afterwards):
    def also(table, seat, card):
        if table.state.played == 1:
            table.state.note = top(table)
            table.show("lucky", "", [Group("", [top(table)])])
            table.show("lucky")
            table.shuffle("deck")
        afterwards(table, table.cards("deck").index(table.state.note))

    return duel(also)


@pytest.mark.parametrize(
    ("move", "problem"), [(1, "can follow cards through a shuffle"), (3, "learns of hidden cards")]
)
def test_following_a_card_that_was_shown_and_shuffled_away_fails(move, problem):
    def tell(table, depth):
        if table.state.played == move:
            table.info("depth", depth)

    assert passes(shuffled_away(lambda table, depth: None))
    fails(shuffled_away(tell), problem)


def test_a_roll_of_the_dice_beside_a_shuffle_is_no_leak():
    assert passes(shuffled_away(lambda table, depth: table.info("roll", table.random.below(99))))


def test_a_view_that_gives_away_hidden_cards_fails(monkeypatch):
    honest = views.view_for

    def leaky(position, seat):
        return {**honest(position, seat), "suits": [suit(card) for card in position.zones["deck"]]}

    monkeypatch.setattr(views, "view_for", leaky)
    fails(Duel(), "holds unseen cards")


def test_a_bot_that_the_rules_tip_off_fails():
    tips = [""]

    def cheat(sight):
        hand = sight.choices("lay")
        return Move("lay", [hand[sum(map(ord, tips[0])) % len(hand)]])

    def tip_off(table, seat, card):
        tips[0] = top(table)

    fails(duel(tip_off, bots={"strong": cheat}), "from the same sight")


class Bids(Game):
    id = "bids"
    name = "Bids"
    seats = (2,)

    def start(self, table):
        table.state["bids"] = []
        for seat in range(table.seats):
            table.prompt(seat, "", Split("bid", 50, 3))

    def on_bid(self, table, seat, bid):
        table.state["bids"].append(bid)
        table.say(f"You bid {bid}.", to=[seat])
        if len(table.state["bids"]) == table.seats:
            table.say(f"The bids were {table.state['bids']}.")
            table.finish([0, 0], [0, 1])


@pytest.mark.parametrize("audience", [None, [0, 1]])
def test_a_pending_simultaneous_move_that_shows_fails(audience):
    class Careless(Bids):
        disclosing = ("bid",)

        def on_bid(self, table, seat, bid):
            table.info(f"most:{seat}", max(bid), to=audience)
            super().on_bid(table, seat, bid)

    assert passes(Bids())
    fails(Careless(), "before everyone has chosen")
    Careless.overt = ("bid",)
    assert passes(Careless())


@pytest.mark.parametrize("seed", range(12))
def test_a_crash_on_a_rare_simultaneous_move_is_a_failure_that_can_be_reproduced(seed):
    class Brittle(Bids):
        def on_bid(self, table, seat, bid):
            assert bid[0] % 10 != 7
            super().on_bid(table, seat, bid)

    with pytest.raises(CheckFailed, match="the rules failed on") as raised:
        check_game(Brittle(), seed=seed, tables=50)
    *earlier, last = raised.value.moves
    table = LocalTable(Brittle(), seed=raised.value.seed)
    for move in earlier:
        table.act(*move)
    with pytest.raises(RulesError, match="AssertionError"):
        table.act(*last)
