"""The rules of Cribbage for two."""

from dataclasses import dataclass, field

from parlour import (
    Game,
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
    add_up,
    announce_dealer,
    deal,
    finish_by_score,
    gather,
    score_hand,
    show_details,
    target_option,
    turn_up,
    with_library_strings,
)

from .bots import LEVELS
from .scoring import LIMIT, PLACE, count_of, pegged, playable, shown

SEATS = (0, 1)
HEELS = 2
# Smaller scores come too often to have a banner.
BIG_PEG = 4


@dataclass
class State:
    dealer: int = 0
    history: list[list[int]] = field(default_factory=list)
    details: list[list[str]] = field(default_factory=list)
    # By seat: the score so far, and the points from the starter and the play in this hand.
    scores: list[int] = field(default_factory=lambda: [0, 0])
    pegged: list[int] = field(default_factory=lambda: [0, 0])
    # Who played each card of the pile.
    played_by: list[int] = field(default_factory=list)


class Cribbage(Game[State]):
    id, seats, deck = "cribbage", (2,), "52"
    name, summary, how_to_play = text("name"), text("summary"), text("how_to_play")
    strings = with_library_strings(read_strings(__file__))
    lobby_entry = LobbyEntry("cards", ("5C", "5D", "5S", "JH"))
    zones = (
        Zone("hand", per_seat=True, visible="owner", layout="fan", label=text("Hand")),
        Zone("played", per_seat=True, visible="all", layout="none", label=text("zone.played")),
        Zone("deck", layout="none", label=text("Deck")),
        Zone("starter", visible="all", label=text("zone.starter"), row=0),
        Zone("crib", label=text("zone.crib"), row=0),
        Zone("pile", visible="all", layout="row", label=text("zone.pile"), row=1),
    )
    options = (target_option(121, 61, 0),)
    bots = LEVELS
    # "Go" is automatic, so whose turn it is tells who has a card that fits.
    disclosing = ("play",)

    def start(self, table: Table[State]) -> None:
        for seat in SEATS:
            add_points(table, seat, 0)
        table.info("target", table.options["target"] or None, label=text("Play to"), style="track")
        begin_hand(table, table.random.below(2))

    def on_crib(self, table: Table[State], seat: int, cards: list[str]) -> None:
        table.move(f"hand:{seat}", "crib", cards)
        table.say(text("lays_away", who=seat))
        if table.waiting:
            return
        starter, dealer = turn_up(table, "starter"), table.state.dealer
        table.say(text("turns", card=starter))
        if starter[0] == "J":
            peg(table, dealer, {"heels": HEELS})
        if is_won(table):
            end_hand(table)
        else:
            ask_to_play(table, 1 - dealer)

    def on_play(self, table: Table[State], seat: int, cards: list[str]) -> None:
        table.move(f"hand:{seat}", "pile", cards)
        table.state.played_by.append(seat)
        pile = table.cards("pile")
        table.say(text("plays", who=seat, card=cards[0], count=count_of(pile)))
        able = [it for it in (1 - seat, seat) if playable(table.cards(f"hand:{it}"), pile)]
        last = {"last": 1} if not able and count_of(pile) < LIMIT else {}
        peg(table, seat, pegged(pile) | last)
        if is_won(table):
            end_hand(table)
        elif able:
            if able[0] == seat and table.cards(f"hand:{1 - seat}"):
                table.say(text("go", who=1 - seat))
            ask_to_play(table, able[0])
        else:
            clear_pile(table)
            if holding := [it for it in (1 - seat, seat) if table.cards(f"hand:{it}")]:
                ask_to_play(table, holding[0])
            else:
                end_hand(table)


def begin_hand(table: Table[State], dealer: int) -> None:
    table.state.dealer, table.state.pegged = dealer, [0, 0]
    announce_dealer(table, dealer)
    deal(table, 6, dealer)
    for seat in SEATS:
        pick = PickCards("crib", f"hand:{seat}", count=2, to="crib", label=text("to_crib"))
        table.prompt(seat, text("own_crib" if seat == dealer else "their_crib", who=dealer), pick)


def ask_to_play(table: Table[State], seat: int) -> None:
    hand, pile = f"hand:{seat}", table.cards("pile")
    table.info("count", count_of(pile), label=text("count"), style="glance")
    cards = playable(table.cards(hand), pile)
    play = PickCards("play", hand, cards, to="pile", why_not=text("why_not"), label=text("Play"))
    table.prompt(seat, text("your_turn", count=count_of(pile)), play)


def clear_pile(table: Table[State]) -> None:
    """Put the pile's cards in front of those who played them, ready for the show."""
    played = list(zip(table.state.played_by, table.cards("pile"), strict=True))
    for seat in SEATS:
        if own := [card for player, card in played if player == seat]:
            table.move("pile", f"played:{seat}", own)
    table.state.played_by = []


def add_points(table: Table[State], seat: int, points: int) -> None:
    table.state.scores[seat] += points
    table.info(f"score:{seat}", table.state.scores[seat], label=text("Score"))


def peg(table: Table[State], seat: int, points: dict[str, int]) -> None:
    if total := sum(points.values()):
        words = text("pegs", who=seat, why=reasons(points))
        table.say(words, style="moment" if total >= BIG_PEG else None)
        table.state.pegged[seat] += total
        add_points(table, seat, total)


def reasons(points: dict[str, int]) -> list[Text]:
    return [text(f"for.{kind}", count=it) for kind, it in points.items()] or [text("nothing")]


def is_won(table: Table[State]) -> bool:
    return bool(0 < table.options["target"] <= max(table.state.scores))


def end_hand(table: Table[State]) -> None:
    """Count the hands and the crib in turn, until someone reaches the target, and deal again."""
    state, dealer = table.state, table.state.dealer
    [starter] = table.cards("starter")
    lines = [[ScoreLine(text("line.pegged"), points)] for points in state.pegged]
    for seat, kind in ((1 - dealer, "hand"), (dealer, "hand"), (dealer, "crib")):
        if is_won(table):
            break
        zone = "crib" if kind == "crib" else f"played:{seat}"
        table.reveal(zone)
        cards = sorted(table.cards(zone), key=lambda card: (PLACE[card[0]], card))
        points = shown(cards, starter, crib=kind == "crib")
        total, why = sum(points.values()), reasons(points)
        table.say(text(f"shows.{kind}", who=seat, cards=cards, count=total, why=why))
        lines[seat].append(ScoreLine(text(f"line.{kind}", why=why), total, [*cards, starter]))
        add_points(table, seat, total)

    score_hand(table, state.history, [add_up([seat], *lines[seat]) for seat in SEATS])
    state.details.append([" + ".join(str(line.points) for line in own) for own in lines])
    show_details(table, state.details, text("details"))
    table.info("count", None)
    if is_won(table) or not table.options["target"]:
        finish_by_score(table, state.scores)
    else:
        gather(table, "starter", "crib", per_seat=["played"])
        begin_hand(table, 1 - dealer)
