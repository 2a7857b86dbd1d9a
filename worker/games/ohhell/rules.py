"""The rules of Oh Hell."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from parlour import Choice, HandScore, LobbyEntry, ScoreLine, Table, Zone, read_strings, text
from parlour.library import (
    ACE_HIGH,
    TrickGame,
    TrickState,
    add_up,
    deal,
    named_option,
    turn_up,
    with_library_strings,
)

from .bots import LEVELS
from .cards import EXACT_BONUS, hand_sizes


@dataclass
class State(TrickState):
    bids: list[int] = field(default_factory=list)


class OhHell(TrickGame[State]):
    id, seats, deck, order = "ohhell", (3, 4, 5, 6, 7), "52", tuple(ACE_HIGH)
    name, summary, how_to_play = text("name"), text("summary"), text("how_to_play")
    strings = with_library_strings(read_strings(__file__))
    lobby_entry = LobbyEntry("tricks", ("2C", "6D", "9S"))
    zones = (*TrickGame.zones, Zone("upcard", visible="all", layout="fan", label=text("upcard")))
    options = (
        named_option("hands", "down", "down_up", "one"),
        named_option("hook", True, False),
        named_option("scoring", "exact", "tricks"),
    )
    bots = LEVELS
    details_title = text("details")

    def begin_hand(self, table: Table[State]) -> None:
        state, sizes = table.state, hand_sizes(table)
        deal(table, sizes[len(state.history)], state.dealer)
        state.trump, state.bids = turn_up(table)[1], [0] * table.seats
        self.show_trumps(table)
        if len(sizes) > 1:
            table.info("hand", f"{len(state.history) + 1}/{len(sizes)}", label=text("deal"))
        self.ask_to_bid(table, table.left_of(state.dealer))

    def ask_to_bid(self, table: Table[State], seat: int) -> None:
        size, total = len(table.cards(f"hand:{seat}")), sum(table.state.bids)
        table.info("bids", f"{total}/{size}", label=text("total_bid"))
        numbers, words = list(range(size + 1)), text("your_bid")
        if seat == table.state.dealer and table.options["hook"] and total <= size:
            numbers.remove(size - total)
            words = text("your_bid_hooked", count=size - total)
        table.prompt(seat, words, Choice("bid", numbers, label=text("bid")))

    def on_bid(self, table: Table[State], seat: int, bid: int) -> None:
        table.state.bids[seat] = bid
        table.say(text("bids", who=seat, count=bid))
        self.show_taken(table, seat)
        if seat != table.state.dealer:
            self.ask_to_bid(table, table.left_of(seat))
            return
        table.info("bids", f"{sum(table.state.bids)}/{len(table.cards('hand:0'))}")
        self.begin_play(table, table.left_of(seat))

    def show_taken(self, table: Table[State], seat: int) -> None:
        taken = text("taken", won=table.state.tricks[seat], bid=table.state.bids[seat])
        table.info(f"tricks:{seat}", taken, label=text("Tricks"))

    def score(self, table: Table[State]) -> list[HandScore]:
        scores = []
        for seat, (bid, won) in enumerate(zip(table.state.bids, table.state.tricks, strict=True)):
            if bid == won:
                key, points = "line.exact", EXACT_BONUS + won
            else:
                key, points = "line.missed", won if table.options["scoring"] == "tricks" else 0
            scores.append(add_up([seat], ScoreLine(text(key, bid=bid, won=won), points)))
        return scores

    def detail(self, table: Table[State], side: Sequence[int]) -> str:
        return f"{table.state.tricks[side[0]]}/{table.state.bids[side[0]]}"

    def match_is_over(self, table: Table[State], totals: Sequence[int]) -> bool:
        return len(table.state.history) == len(hand_sizes(table))
