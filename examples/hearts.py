"""Hearts for four: simultaneous passing, tricks, a score sheet and a bot."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from parlour import Game, Group, Move, Option, PickCards, Sight, Table, Text, Zone, rank, suit, text

SEATS = range(4)
ORDER = tuple("23456789TJQKA")
OPENER, QUEEN, MOON = "2C", "QS", 26
# For each hand in turn: how many seats on the cards go, and its name.
PASSES = ((1, "Left"), (3, "Right"), (2, "Across"), (0, "Hold"))


def strength(card: str) -> int:
    return ORDER.index(rank(card))


def points(card: str) -> int:
    return 13 if card == QUEEN else 1 if suit(card) == "H" else 0


def winning(trick: Sequence[str]) -> str:
    return max((card for card in trick if suit(card) == suit(trick[0])), key=strength)


def playable(hand: Sequence[str], trick: Sequence[str], broken: bool) -> tuple[Sequence[str], Text]:
    """The cards that may be played, and why the others may not."""
    first_trick = len(hand) == 13
    if not trick:
        if first_trick:
            return [OPENER], "The two of clubs leads the first trick."
        leads = [card for card in hand if broken or suit(card) != "H"]
        return leads or hand, "You cannot lead a heart until one has been played."
    if following := [card for card in hand if suit(card) == suit(trick[0])]:
        return following, text("You must follow suit: play a {led:suit}.", led=suit(trick[0]))
    discards = [card for card in hand if not (first_trick and points(card))]
    return discards or hand, "You cannot play points on the first trick."


def danger(card: str) -> int:
    """How glad the bot is to be rid of a card: the top spades, then by rank."""
    return {QUEEN: 99, "AS": 98, "KS": 97}.get(card, 2 * strength(card) + points(card))


def cautious(sight: Sight) -> Move:
    """Passes its worst cards, leads low, and ducks as high as it can."""
    if "pass" in sight.actions:
        return Move("pass", sorted(sight.choices("pass"), key=danger)[-3:])
    cards, trick = sorted(sight.choices("play"), key=danger), sight.cards("trick")
    if not trick:
        return Move("play", cards[:1])
    if losers := [card for card in cards if winning([*trick, card]) != card]:
        return Move("play", losers[-1:])
    cards = [card for card in cards if card != QUEEN] or cards
    return Move("play", cards[-1:] if len(trick) == 3 else cards[:1])


LEVELS = {"easy": cautious}


@dataclass
class State:
    hands: list[list[int]] = field(default_factory=list)  # Each finished hand's scores, by seat.
    broken: bool = False


class Hearts(Game[State]):
    id = "hearts"
    name = "Hearts"
    summary = "Avoid the hearts and the queen of spades, or take them all."
    how_to_play = (
        "Each heart you take costs 1 point, and the queen of spades 13. Take all 26 to shoot the "
        "moon: you score 0 and everyone else 26. When someone reaches the target, the lowest "
        "score wins.\n\n"
        "Before each hand, pass three cards: left, then right, then across, then not at all.\n\n"
        "The two of clubs leads. Follow suit if you can. The highest card of the suit led takes "
        "the trick and leads next, and aces are high. Unless you have no choice, you may not play "
        "points on the first trick, nor lead a heart until one has been played."
    )
    seats = (4,)
    deck = "52"
    order = ORDER
    zones = (
        Zone("hand", per_seat=True, visible="owner", layout="fan", label="Hand"),
        Zone("passed", per_seat=True, label="Passed"),
        Zone("trick", visible="all", layout="trick", label="Trick"),
        Zone("won", per_seat=True, label="Taken"),
    )
    options = (Option("target", "Play to", 100, (0, 50, 100), ("One hand", "50", "100")),)
    bots = LEVELS
    disclosing = (OPENER,)  # Asking its holder to lead tells everyone who that is.

    def start(self, table: Table[State]) -> None:
        for seat in SEATS:
            table.info(f"score:{seat}", 0, label="Score")
        self.deal(table)

    def deal(self, table: Table[State]) -> None:
        table.state.broken = False
        for seat in SEATS:
            table.move("deck", f"hand:{seat}", count=13)
            table.info(f"taken:{seat}", 0, label="This hand")
        step, direction = PASSES[len(table.state.hands) % 4]
        table.info("pass", direction, label="Pass")
        if not step:
            self.open_play(table)
            return
        for seat in SEATS:
            words = text("Pass three cards to {who:seat}", who=(seat + step) % 4)
            pick = PickCards("pass", f"hand:{seat}", count=3, to=f"passed:{seat}", label="Pass")
            table.prompt(seat, words, pick)

    def on_pass(self, table: Table[State], seat: int, cards: list[str]) -> None:
        table.move(f"hand:{seat}", f"passed:{seat}", cards)
        table.say(text("{who:seat} has chosen three cards.", who=seat))
        if not all(table.cards(f"passed:{each}") for each in SEATS):
            return  # The other seats' prompts are still open.
        step, _ = PASSES[len(table.state.hands) % 4]
        for giver in SEATS:
            taker, gift = (giver + step) % 4, table.cards(f"passed:{giver}")
            table.move(f"passed:{giver}", f"hand:{taker}")
            group = Group(text("From {who:seat}", who=giver), gift)
            table.show(f"received:{taker}", "Received", [group], to=[taker])
        self.open_play(table)

    def open_play(self, table: Table[State]) -> None:
        self.ask(table, next(seat for seat in SEATS if OPENER in table.cards(f"hand:{seat}")))

    def ask(self, table: Table[State], seat: int) -> None:
        hand, trick = f"hand:{seat}", table.cards("trick")
        cards, why_not = playable(table.cards(hand), trick, table.state.broken)
        play = PickCards("play", hand, cards, to="trick", why_not=why_not)
        table.prompt(seat, "Play a card" if trick else "Lead a card", play)

    def on_play(self, table: Table[State], seat: int, cards: list[str]) -> None:
        table.move(f"hand:{seat}", "trick", cards)
        table.say(text("{who:seat} plays {card:card}.", who=seat, card=cards[0]))
        if len(table.cards(f"hand:{seat}")) == 12:
            table.show(f"received:{seat}")
        if suit(cards[0]) == "H" and not table.state.broken:
            table.state.broken = True
            table.say("Hearts are broken.")
        trick = table.cards("trick")
        if len(trick) < 4:
            self.ask(table, table.left_of(seat))
            return

        best = winning(trick)
        winner = (table.left_of(seat) + trick.index(best)) % 4
        table.say(text("{who:seat} takes the trick with {card:card}.", who=winner, card=best))
        table.move("trick", f"won:{winner}")
        taken = [sum(map(points, table.cards(f"won:{each}"))) for each in SEATS]
        table.info(f"taken:{winner}", taken[winner])
        if table.cards(f"hand:{winner}"):
            self.ask(table, winner)
        else:
            self.score(table, taken)

    def score(self, table: Table[State], taken: list[int]) -> None:
        if MOON in taken:
            table.say(text("{who:seat} shoots the moon!", who=taken.index(MOON)))
            table.award(taken.index(MOON), "moon", "Shot the moon")
            taken = [MOON - each for each in taken]
        hands = table.state.hands
        hands.append(taken)
        totals = [sum(hand[seat] for hand in hands) for seat in SEATS]
        for seat in SEATS:
            table.info(f"score:{seat}", totals[seat])
        columns: list[Text] = ["Hand", *(text("{who:seat}", who=seat) for seat in SEATS)]
        rows: list[list[int | str]] = [[number, *hand] for number, hand in enumerate(hands, 1)]
        rows.append(["Total", *totals])
        table.sheet("scores", columns, rows, title="Scores", style="spotlight")

        if max(totals) >= table.options["target"]:
            ranks = [1 + sum(other < total for other in totals) for total in totals]
            table.finish(totals, [seat for seat in SEATS if ranks[seat] == 1], ranks)
            return
        for seat in SEATS:
            table.move(f"won:{seat}", "deck")
        table.shuffle("deck")
        self.deal(table)
