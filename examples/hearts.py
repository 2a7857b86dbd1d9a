"""Hearts in one file to copy from: simultaneous passing, tricks, a score sheet and a bot.

A site that loads it plays this in place of the built-in Hearts. Change `id` to have both.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from parlour import Game, HandScore, Move, Option, PickCards, ScoreLine, Sight, Table, Zone, text
from parlour.library import ACE_HIGH, Ranking, deal, finish_by_score, gather, score_hand, take_trick

SEATS, RANKING = range(4), Ranking(ACE_HIGH)
POINTS = {"QS": 13} | {rank + "H": 1 for rank in ACE_HIGH}
PASSES = (1, 3, 2, 0)  # How many seats on the cards go, in each hand in turn.


def playable(hand: Sequence[str], trick: Sequence[str], broken: bool) -> tuple[Sequence[str], str]:
    """The cards that may be played, and why the others may not."""
    if not trick and len(hand) == 13:
        return ["2C"], "The two of clubs leads the first trick."
    if not trick:
        leads = [card for card in hand if broken or card[1] != "H"]
        return leads or hand, "You cannot lead a heart until one has been played."
    if (cards := RANKING.playable(hand, trick)) != hand or len(hand) < 13:
        return cards, "You must follow suit."
    return [it for it in hand if it not in POINTS] or hand, "No points on the first trick."


def cautious(sight: Sight) -> Move:
    """Passes its worst cards, leads low, and ducks as high as it can."""
    offered, trick = sight.choices("pass") or sight.choices("play"), sight.cards("trick")
    cards = sorted(offered, key=lambda card: RANKING.power[card] + POINTS.get(card, 0))
    if "pass" in sight.actions:
        return Move("pass", cards[-3:])
    losers = [card for card in cards if RANKING.winner([*trick, card]) < len(trick)]
    return Move("play", losers[-1:] or cards[:1])


LEVELS = {"easy": cautious}


@dataclass
class State:
    hands: list[list[int]] = field(default_factory=list)  # Each finished hand's scores, by seat.
    broken: bool = False


class Hearts(Game[State]):
    id, name, seats, deck = "hearts", "Hearts", (4,), "52"
    summary = "Avoid the hearts (1 each) and the queen of spades (13), or take them all."
    order, bots = tuple(ACE_HIGH), LEVELS
    zones = (
        Zone("hand", per_seat=True, visible="owner", layout="fan", label="Hand"),
        Zone("passed", per_seat=True, label="Passed"),
        Zone("trick", visible="all", layout="trick", label="Trick"),
        Zone("won", per_seat=True, label="Taken"),
    )
    options = (Option("target", "Play to", 100, (0, 50, 100), ("One hand", "50", "100")),)
    disclosing = ("2C",)  # Asking its holder to lead tells everyone who that is.

    def start(self, table: Table[State]) -> None:
        deal(table, 13)
        table.state.broken = False
        if not (step := PASSES[len(table.state.hands) % 4]):
            self.open_play(table)
            return
        for seat in SEATS:
            pick = PickCards("pass", f"hand:{seat}", count=3, to=f"passed:{seat}", label="Pass")
            table.prompt(seat, text("Pass three cards to {to:seat}", to=(seat + step) % 4), pick)

    def on_pass(self, table: Table[State], seat: int, cards: list[str]) -> None:
        table.move(f"hand:{seat}", f"passed:{seat}", cards)
        if not table.waiting:
            step = PASSES[len(table.state.hands) % 4]
            for each in SEATS:
                table.move(f"passed:{each}", f"hand:{(each + step) % 4}")
            self.open_play(table)

    def open_play(self, table: Table[State]) -> None:
        self.ask(table, next(seat for seat in SEATS if "2C" in table.cards(f"hand:{seat}")))

    def ask(self, table: Table[State], seat: int) -> None:
        hand = f"hand:{seat}"
        cards, why = playable(list(table.cards(hand)), table.cards("trick"), table.state.broken)
        table.prompt(seat, "Play a card", PickCards("play", hand, cards, to="trick", why_not=why))

    def on_play(self, table: Table[State], seat: int, cards: list[str]) -> None:
        table.move(f"hand:{seat}", "trick", cards)
        table.state.broken |= cards[0][1] == "H"
        full = len(table.cards("trick")) == 4
        following = take_trick(table, RANKING, seat)[0] if full else table.left_of(seat)
        if table.cards(f"hand:{following}"):
            self.ask(table, following)
        else:
            self.score(table)

    def score(self, table: Table[State]) -> None:
        taken = [[card for card in POINTS if card in table.cards(f"won:{it}")] for it in SEATS]
        moon, scores = list(POINTS) in taken, []
        for seat, cards in enumerate(taken):
            points = sum(map(POINTS.__getitem__, cards))
            lines = [ScoreLine("Shot the moon" if moon else "Took", cards=cards)] if cards else []
            scores.append(HandScore([seat], 26 - points if moon else points, lines))
        totals = score_hand(table, table.state.hands, scores, lowest_wins=True)
        if max(totals) >= table.options["target"]:
            finish_by_score(table, totals, lowest_wins=True)
        else:
            gather(table, per_seat=["won"])
            self.start(table)
