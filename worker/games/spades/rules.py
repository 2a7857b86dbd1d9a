"""The rules of Spades."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from parlour import Choice, HandScore, LobbyEntry, Option, Table, Zone, read_strings, text
from parlour.library import (
    PARTNERS,
    Ranking,
    TrickGame,
    TrickState,
    add_up,
    deal,
    match_is_won,
    named_option,
    target_option,
    with_library_strings,
)

from .bots import LEVELS
from .cards import ranking_for, unused_cards
from .scoring import BAG_COST, LOSING_SCORE, score_side


@dataclass
class State(TrickState):
    bids: list[int | None] = field(default_factory=list)
    # The seats that bid nil before seeing their cards.
    blind: list[int] = field(default_factory=list)
    bags: list[int] = field(default_factory=lambda: [0, 0])
    bags_before: list[int] = field(default_factory=list)


class Spades(TrickGame[State]):
    id, seats, deck = "spades", (4,), "54"
    name, summary, how_to_play = text("name"), text("summary"), text("how_to_play")
    strings = with_library_strings(read_strings(__file__))
    lobby_entry = LobbyEntry("tricks", ("QS", "KS", "AS"))
    zones = (*TrickGame.zones, Zone("unused", visible="all", layout="none", label=text("unused")))
    options = (
        target_option(500, 300, 0),
        named_option("nil", True, False),
        named_option("blind_nil", False, True),
        named_option("bags", True, False),
        Option("min_bid", text("option.min_bid"), 0, (0, 4), (text("none"), "4")),
        named_option("jokers", False, True),
    )
    partners, held_back, bots = PARTNERS, "S", LEVELS
    details_title = text("details")

    def ranking(self, table: Table[State]) -> Ranking:
        return ranking_for(table.options)

    def begin_hand(self, table: Table[State]) -> None:
        table.state.bids, table.state.blind = [None] * 4, []
        table.move("deck", "unused", unused_cards(table.options))
        self.show_trumps(table)
        if table.options["blind_nil"]:
            self.ask_blind(table, table.left_of(table.state.dealer))
        else:
            self.deal_cards(table)

    def ask_blind(self, table: Table[State], seat: int) -> None:
        blind = Choice("blind", (False, True), (text("see_cards"), text("blind_nil")))
        table.prompt(seat, text("ask_blind"), blind)

    def on_blind(self, table: Table[State], seat: int, blind: bool) -> None:
        table.say(text("bids_blind" if blind else "looks", who=seat))
        if blind:
            table.state.blind.append(seat)
            table.state.bids[seat] = 0
            self.show_taken(table, seat)
        if seat == table.state.dealer:
            self.deal_cards(table)
        else:
            self.ask_blind(table, table.left_of(seat))

    def deal_cards(self, table: Table[State]) -> None:
        deal(table, 13, table.state.dealer)
        self.ask_to_bid(table)

    def ask_to_bid(self, table: Table[State]) -> None:
        bids, first = table.state.bids, table.left_of(table.state.dealer)
        seat = next((it % 4 for it in range(first, first + 4) if bids[it % 4] is None), None)
        if seat is None:
            self.begin_play(table, first)
            return
        least, partner = int(not table.options["nil"]), bids[(seat + 2) % 4]
        if partner is not None:
            least = max(least, table.options["min_bid"] - partner)
        numbers = range(least, 14)
        labels = [str(number) if number else text("nil") for number in numbers]
        table.prompt(seat, text("your_bid"), Choice("bid", numbers, labels, label=text("bid")))

    def on_bid(self, table: Table[State], seat: int, bid: int) -> None:
        table.state.bids[seat] = bid
        table.say(text("bids" if bid else "bids_nil", who=seat, count=bid))
        self.show_taken(table, seat)
        self.ask_to_bid(table)

    def show_taken(self, table: Table[State], seat: int) -> None:
        won, bid = table.state.tricks[seat], table.state.bids[seat]
        key = "taken" if bid else "taken_blind" if seat in table.state.blind else "taken_nil"
        table.info(f"tricks:{seat}", text(key, won=won, bid=bid), label=text("Tricks"))
        if won == 1 and not bid:
            table.say(text("nil_fails", who=seat), style="moment")

    def score(self, table: Table[State]) -> list[HandScore]:
        state, scores = table.state, []
        state.bags_before = state.bags.copy()
        for number, side in enumerate(PARTNERS):
            bags = state.bags[number] if table.options["bags"] else None
            lines, state.bags[number] = score_side(
                side, state.bids, state.tricks, state.blind, bags
            )
            scores.append(add_up(side, *lines))
            for seat in side:
                table.info(f"bags:{seat}", state.bags[number] or None, label=text("bags"))
        return scores

    def detail(self, table: Table[State], side: Sequence[int]) -> str:
        return " + ".join(f"{table.state.tricks[seat]}/{table.state.bids[seat]}" for seat in side)

    def payoffs(self, table: Table[State], scores: Sequence[HandScore]) -> Sequence[float] | None:
        carried = table.options["bags"] and table.options["target"]
        bags = zip(scores, table.state.bags, table.state.bags_before, strict=True)
        return (
            [it.points - BAG_COST * (now - then) for it, now, then in bags] * 2 if carried else None
        )

    def match_is_over(self, table: Table[State], totals: Sequence[int]) -> bool:
        lost = min(totals) <= LOSING_SCORE and totals[0] != totals[1]
        return lost or match_is_won(totals, table.options["target"])
