"""The rules of Euchre."""

from collections.abc import Sequence
from dataclasses import dataclass

from parlour import (
    SUITS,
    Choice,
    HandScore,
    LobbyEntry,
    Option,
    PickCards,
    ScoreLine,
    Table,
    Text,
    Zone,
    read_strings,
    text,
)
from parlour.library import (
    PARTNERS,
    Ranking,
    TrickGame,
    TrickState,
    add_up,
    clear_badges,
    deal,
    deck_of,
    target_option,
    turn_up,
    with_library_strings,
)

from .bots import LEVELS
from .cards import ALONE, ORDER, PASS, RANKINGS, RANKS, SIGNS


@dataclass
class State(TrickState):
    maker: int = 0


class Euchre(TrickGame[State]):
    id, seats, deck, order = "euchre", (4,), deck_of(RANKS), tuple(RANKS)
    name, summary, how_to_play = text("name"), text("summary"), text("how_to_play")
    strings = with_library_strings(read_strings(__file__))
    lobby_entry = LobbyEntry("tricks", ("AH", "JD", "JH"))
    zones = (*TrickGame.zones, Zone("upcard", visible="all", layout="fan", label=text("upcard")))
    options = (
        target_option(10, 5, 0),
        Option("stick_the_dealer", text("option.stick"), True, (True, False)),
    )
    partners, bots = PARTNERS, LEVELS
    details_title = text("details")

    def ranking(self, table: Table[State]) -> Ranking:
        return RANKINGS[table.state.trump]

    def begin_hand(self, table: Table[State]) -> None:
        clear_badges(table, "bid")
        deal(table, 5, table.state.dealer)
        # The upcard's suit stands for trumps until another is named.
        table.state.trump = turn_up(table)[1]
        self.ask_to_bid(table, table.left_of(table.state.dealer))

    def ask_to_bid(self, table: Table[State], seat: int) -> None:
        state, first_round = table.state, bool(table.cards("upcard"))
        stuck = not first_round and seat == state.dealer and table.options["stick_the_dealer"]
        offers: list[tuple[str, Text]] = [] if stuck else [(PASS, text(PASS))]
        if first_round:
            key = "pick_up" if seat == state.dealer else "order_up"
            offers += [(ORDER, text(key)), (ORDER + ALONE, text("go_alone"))]
        else:
            key, suits = "stuck" if stuck else "name_trumps", SUITS.replace(state.trump, "")
            offers += [(suit, text(f"suit.{suit}")) for suit in suits]
            offers += [(suit + ALONE, text("suit_alone", suit=suit)) for suit in suits]
        bid = Choice("bid", *zip(*offers, strict=True), label=text("bid"))
        table.prompt(seat, text(f"ask.{key}", suit=state.trump, dealer=state.dealer), bid)

    def on_bid(self, table: Table[State], seat: int, bid: str) -> None:
        if bid != PASS:
            self.make_trumps(table, seat, bid.removesuffix(ALONE), bid.endswith(ALONE))
            return
        table.say(text("passes", who=seat))
        table.decorate(seat, "bid", text(PASS))
        if seat != table.state.dealer:
            self.ask_to_bid(table, table.left_of(seat))
        elif upcard := table.cards("upcard"):
            table.say(text("turned_down", card=upcard[0]))
            table.move("upcard", "deck")
            clear_badges(table, "bid")
            self.ask_to_bid(table, table.left_of(seat))
        else:
            self.end_hand(table, [add_up(it, ScoreLine(text("thrown_in"))) for it in PARTNERS])

    def make_trumps(self, table: Table[State], seat: int, call: str, alone: bool) -> None:
        state = table.state
        state.maker, state.sitting_out = seat, (seat + 2) % 4 if alone else None
        state.trump = state.trump if call == ORDER else call
        table.say(
            text("makes_alone" if alone else "makes", who=seat, suit=state.trump), style="moment"
        )
        clear_badges(table, "bid")
        table.decorate(seat, "bid", text("alone" if alone else "maker"))
        if state.sitting_out is not None:
            table.decorate(state.sitting_out, "bid", text("sits_out"))
        self.show_trumps(table)
        if call == ORDER and state.dealer != state.sitting_out:
            table.move("upcard", f"hand:{state.dealer}")
            discard = PickCards("discard", f"hand:{state.dealer}", label=text("discard"))
            table.prompt(state.dealer, text("ask.discard"), discard)
            return
        if call == ORDER:
            table.move("upcard", "deck")
        self.begin_play(table, table.left_of(state.dealer))

    def on_discard(self, table: Table[State], seat: int, cards: list[str]) -> None:
        table.move(f"hand:{seat}", "deck", cards)
        table.say(text("discards", who=seat))
        self.begin_play(table, table.left_of(seat))

    def score(self, table: Table[State]) -> list[HandScore]:
        state, scores = table.state, []
        for side in PARTNERS:
            taken = sum(state.tricks[seat] for seat in side)
            if state.maker not in side:
                key, points = ("euchred", 2) if taken >= 3 else ("defended", 0)
            elif taken == 5:
                key, points = ("march", 2) if state.sitting_out is None else ("march_alone", 4)
            else:
                key, points = ("made", 1) if taken >= 3 else ("failed", 0)
            why = text(f"line.{key}", who=state.maker, suit=state.trump, count=taken)
            scores.append(add_up(side, ScoreLine(why, points)))
            if points == 4:
                table.award(state.maker, "march_alone", text("award.march_alone"))
        return scores

    def detail(self, table: Table[State], side: Sequence[int]) -> str:
        made = table.state.maker in side and any(table.state.tricks)
        return super().detail(table, side) + f" {SIGNS[table.state.trump]}" * made
