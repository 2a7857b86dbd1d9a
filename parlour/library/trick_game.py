"""A match of trick-taking hands, which a game completes with its deal, bidding and scoring."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from ..shared.rules.actions import PickCards
from ..shared.rules.description import Zone
from ..shared.rules.effects import HandScore
from ..shared.rules.game import Game
from ..shared.rules.table import Table
from ..shared.rules.text import Text, text
from .dealing import announce_dealer, gather
from .ranking import ACE_HIGH_RANKINGS, Ranking
from .scores import Sides, finish_by_score, match_is_won, score_hand, show_details, show_scores
from .tricks import take_trick


@dataclass
class TrickState:
    dealer: int = 0
    #: Each finished hand's points, by side.
    history: list[list[int]] = field(default_factory=list)
    #: Each finished hand's `detail`, by side.
    details: list[list[str]] = field(default_factory=list)
    #: How many tricks each seat has taken in this hand.
    tricks: list[int] = field(default_factory=list)
    #: Whether the game's `held_back` suit has been played in this hand.
    broken: bool = False
    #: A seat that plays no cards in this hand.
    sitting_out: int | None = None
    #: The trump suit, or "" for none.
    trump: str = ""


State = TypeVar("State", bound=TrickState)


class TrickGame(Game[State]):
    """Passes the deal, runs the tricks, keeps the score sheet and finishes the match.

    Write `begin_hand` and `score`, and call `begin_play` when the bidding is over.
    """

    zones: Sequence[Zone] = (
        Zone("hand", per_seat=True, visible="owner", layout="fan", label=text("Hand")),
        Zone("trick", visible="all", layout="trick", label=text("Trick")),
        Zone("won", per_seat=True, layout="none", label=text("Won")),
        Zone("deck", layout="none", label=text("Deck")),
    )
    #: The seats that share a score. With None, each plays alone.
    partners: Sides | None = None
    #: A suit that may not be led until it has been played, unless the hand has nothing else.
    held_back: str | None = None
    lowest_wins: bool = False
    details_title: Text = text("Tricks")

    @abstractmethod
    def begin_hand(self, table: Table[State]) -> None:
        """Deal from the shuffled deck, and ask for the first bid or call `begin_play`."""

    @abstractmethod
    def score(self, table: Table[State]) -> list[HandScore]:
        """What each side made in the hand just played, always in the same order."""

    def ranking(self, table: Table[State]) -> Ranking:
        """How the cards rank in this hand. It is asked for at every card, so keep it made."""
        return ACE_HIGH_RANKINGS[table.state.trump]

    def playable(self, table: Table[State], hand: Sequence[str]) -> tuple[Sequence[str], Text]:
        """The cards that may be played from a hand, and why the others may not."""
        ranking, trick = self.ranking(table), table.cards("trick")
        if trick or table.state.broken or not self.held_back:
            why = text("Follow suit: play {suit:suit}.", suit=ranking.suit_led(trick) or "")
            return ranking.playable(hand, trick), why
        why = text("You cannot lead {suit:suit} until one has been played.", suit=self.held_back)
        return [card for card in hand if ranking.suit[card] != self.held_back] or hand, why

    def show_taken(self, table: Table[State], seat: int) -> None:
        """Show what a seat has taken. Called when play begins, and when it wins a trick."""
        table.info(f"tricks:{seat}", table.state.tricks[seat], label=text("Tricks"))

    def detail(self, table: Table[State], side: Sequence[int]) -> str:
        """A few signs that explain a side's points, for the sheet that lists every hand."""
        return str(sum(table.state.tricks[seat] for seat in side))

    def payoffs(self, table: Table[State], scores: Sequence[HandScore]) -> Sequence[float] | None:
        """How well each seat did in the hand, where its points would mislead a bot."""
        return None

    def match_is_over(self, table: Table[State], totals: Sequence[int]) -> bool:
        return match_is_won(totals, table.options["target"])

    def start(self, table: Table[State]) -> None:
        if self.partners:
            table.teams(*self.partners)
        show_scores(table, [0] * table.seats)
        self._open_hand(table, table.random.below(table.seats))

    def begin_play(self, table: Table[State], leader: int) -> None:
        """Ask for the first card, from `leader` or, if it sits out, from the seat after it."""
        table.show("last_trick")
        for seat in range(table.seats):
            if seat != table.state.sitting_out:
                self.show_taken(table, seat)
        self.ask_to_play(table, leader)

    def show_trumps(self, table: Table[State]) -> None:
        """Keep the trump suit in sight, and sort the hands by the ranking."""
        ranking = self.ranking(table)
        suit = text("{suit:suit}", suit=ranking.trump)
        table.info("trumps", suit, label=text("Trumps"), style="glance")
        table.order(*ranking.groups())

    def ask_to_play(self, table: Table[State], seat: int) -> None:
        if seat == table.state.sitting_out:
            seat = table.left_of(seat)
        zone = f"hand:{seat}"
        hand = table.cards(zone)
        cards, why = self.playable(table, hand)
        why_not = why if len(cards) < len(hand) else None
        words = "Your turn: play a card" if table.cards("trick") else "Your lead: play a card"
        play = PickCards("play", zone, cards, to="trick", why_not=why_not, label=text("Play"))
        table.prompt(seat, text(words), play)

    def on_play(self, table: Table[State], seat: int, cards: list[str]) -> None:
        state, ranking = table.state, self.ranking(table)
        table.move(f"hand:{seat}", "trick", cards)
        table.say(text("{who:seat} plays {card:card}.", who=seat, card=cards[0]))
        state.broken |= ranking.suit[cards[0]] == self.held_back
        if len(table.cards("trick")) < table.seats - (state.sitting_out is not None):
            self.ask_to_play(table, table.left_of(seat))
            return

        winner, card = take_trick(table, ranking, seat, without=state.sitting_out)
        table.say(text("{who:seat} takes the trick with {card:card}.", who=winner, card=card))
        state.tricks[winner] += 1
        self.show_taken(table, winner)
        if table.cards(f"hand:{winner}"):
            self.ask_to_play(table, winner)
        else:
            self.end_hand(table, self.score(table))

    def end_hand(self, table: Table[State], scores: Sequence[HandScore]) -> None:
        """Score the hand, and then finish the match or deal again."""
        history, payoffs = table.state.history, self.payoffs(table, scores)
        totals = score_hand(table, history, scores, lowest_wins=self.lowest_wins, payoffs=payoffs)
        table.state.details.append([self.detail(table, score.seats) for score in scores])
        show_details(table, table.state.details, self.details_title, self.partners)
        if self.match_is_over(table, totals):
            finish_by_score(table, totals, self.partners, lowest_wins=self.lowest_wins)
            return

        for name in ("trumps", *(f"tricks:{seat}" for seat in range(table.seats))):
            if name in table.infos:
                table.info(name, None)
        table.order()
        shared = [it.name for it in self.zones if not it.per_seat and it.name != "deck"]
        gather(table, *shared, per_seat=[it.name for it in self.zones if it.per_seat])
        self._open_hand(table, table.left_of(table.state.dealer))

    def _open_hand(self, table: Table[State], dealer: int) -> None:
        state = table.state
        state.dealer, state.tricks = dealer, [0] * table.seats
        state.broken, state.sitting_out = False, None
        announce_dealer(table, dealer)
        self.begin_hand(table)
