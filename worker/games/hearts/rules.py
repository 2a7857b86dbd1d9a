"""The rules of Hearts."""

from collections.abc import Sequence

from parlour import (
    HandScore,
    LobbyEntry,
    PickCards,
    ScoreLine,
    Table,
    Text,
    Zone,
    read_strings,
    text,
)
from parlour.library import (
    ACE_HIGH,
    TrickGame,
    TrickState,
    add_up,
    deal,
    named_option,
    target_option,
    with_library_strings,
)

from .bots import LEVELS
from .cards import JACK, JACK_POINTS, MOON, PENALTIES, QUEEN, in_brief, penalty

SEATS = range(4)
# How many seats to the left the cards go, in each hand in turn.
PASSES = (1, 3, 2, 0)


class Hearts(TrickGame[TrickState]):
    id, seats, deck, order = "hearts", (4,), "52", tuple(ACE_HIGH)
    name, summary, how_to_play = text("name"), text("summary"), text("how_to_play")
    strings = with_library_strings(read_strings(__file__))
    lobby_entry = LobbyEntry("tricks", ("QS", "KH", "AH"))
    zones = (*TrickGame.zones, Zone("passed", per_seat=True, label=text("passed")))
    options = (
        target_option(100, 50, 0),
        named_option("passing", True, False),
        named_option("queen_breaks", False, True),
        named_option("jack", False, True),
    )
    held_back, lowest_wins, bots = "H", True, LEVELS
    details_title = text("details")
    disclosing = ("2C",)

    def begin_hand(self, table: Table[TrickState]) -> None:
        deal(table, 13, table.state.dealer)
        if not (step := pass_distance(table)):
            self.ask_for_the_two(table)
            return
        for seat in SEATS:
            table.info(f"points:{seat}", None)
            pick = PickCards(
                "pass", f"hand:{seat}", count=3, to=f"passed:{seat}", label=text("pass")
            )
            table.prompt(seat, text(f"pass.{step}", to=(seat + step) % 4), pick)

    def on_pass(self, table: Table[TrickState], seat: int, cards: list[str]) -> None:
        table.move(f"hand:{seat}", f"passed:{seat}", cards)
        table.say(text("passes", who=seat))
        if table.waiting:
            return
        for giver in SEATS:
            taker, gift = (giver + pass_distance(table)) % 4, table.cards(f"passed:{giver}")
            table.move(f"passed:{giver}", f"hand:{taker}")
            table.say(text("receives", who=giver, cards=gift), to=[taker])
        self.ask_for_the_two(table)

    def ask_for_the_two(self, table: Table[TrickState]) -> None:
        self.begin_play(table, next(it for it in SEATS if "2C" in table.cards(f"hand:{it}")))

    def playable(self, table: Table[TrickState], hand: Sequence[str]) -> tuple[Sequence[str], Text]:
        if "2C" in hand:
            return ["2C"], text("why.two")
        cards, why = super().playable(table, hand)
        if len(cards) == 13:
            return [card for card in hand if card not in PENALTIES] or hand, text("why.first")
        return cards, why

    def on_play(self, table: Table[TrickState], seat: int, cards: list[str]) -> None:
        table.state.broken |= cards[0] == QUEEN and table.options["queen_breaks"]
        super().on_play(table, seat, cards)

    def show_taken(self, table: Table[TrickState], seat: int) -> None:
        won = table.cards(f"won:{seat}")
        points = penalty(won) + JACK_POINTS * (table.options["jack"] and JACK in won)
        table.info(f"points:{seat}", points, label=text("points"))

    def score(self, table: Table[TrickState]) -> list[HandScore]:
        won = [table.cards(f"won:{seat}") for seat in SEATS]
        shooter = next((seat for seat in SEATS if penalty(won[seat]) == MOON), None)
        if shooter is not None:
            table.say(text("shoots", who=shooter), style="moment")
            table.award(shooter, "moon", text("line.moon"))
        scores = []
        for seat, cards in enumerate(won):
            lines = []
            if seat == shooter:
                lines.append(ScoreLine(text("line.moon"), 0))
            elif shooter is not None:
                lines.append(ScoreLine(text("line.mooned", who=shooter), MOON))
            else:
                hearts = sum(card[1] == "H" for card in cards)
                lines.append(ScoreLine(text("line.hearts", count=hearts), hearts))
                if QUEEN in cards:
                    lines.append(ScoreLine(text("line.queen"), PENALTIES[QUEEN]))
            if table.options["jack"] and JACK in cards:
                lines.append(ScoreLine(text("line.jack"), JACK_POINTS))
            scores.append(add_up([seat], *lines))
        return scores

    def detail(self, table: Table[TrickState], side: Sequence[int]) -> str:
        return in_brief(table.cards(f"won:{side[0]}"), table.options["jack"])

    def match_is_over(self, table: Table[TrickState], totals: Sequence[int]) -> bool:
        return bool(max(totals) >= table.options["target"])


def pass_distance(table: Table[TrickState]) -> int:
    return PASSES[len(table.state.history) % 4] if table.options["passing"] else 0
