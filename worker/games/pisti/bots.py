"""Pişti's bots. One sees only the top card; the other counts, and looks a round ahead."""

from parlour import Move, Sight, rank

from .counting import Count
from .scoring import HAND_SIZE, PISTI_BONUS, captures, pisti_bonus, points

# Rough worths, in points: a card towards having the most, and a jack kept for a later turn.
CARD_WORTH = 0.2
JACK_WORTH = 2.0
# How often a card laid by somebody else is matched by the next player.
MATCH_CHANCE = 0.12


def easy(sight: Sight) -> Move:
    """Capture whenever it can, and spend a jack only when nothing else will do."""
    hand, pile = sight.choices("play"), sight.cards("pile")
    taking = [card for card in hand if captures(card, pile)] or hand
    plain = [card for card in taking if rank(card) != "J"]
    return Move("play", [sight.random.choice(plain or taking)])


def strong(sight: Sight) -> Move:
    """Play the card that leaves its side furthest ahead when the turn comes round again."""
    hand = sight.choices("play")
    sight.random.shuffle(hand)
    return Move("play", [max(hand, key=_Outlook(sight).after)])


LEVELS = {"easy": easy, "strong": strong}


class _Outlook:
    def __init__(self, sight: Sight) -> None:
        self.sight, self.count = sight, Count(sight)
        self.turkish = sight.options["scoring"] == "turkish"
        self.card_worth = CARD_WORTH if self.turkish else 0.0
        self.unseen_worth = self.count.mean_points + self.card_worth
        self.others = [(sight.seat + step) % sight.seats for step in range(1, sight.seats)]
        teams = sight.view.get("teams", ())
        self.side = next((team for team in teams if sight.seat in team), [sight.seat])

    def after(self, card: str) -> float:
        """The points gained by playing a card, less those given away."""
        sight = self.sight
        pile, size = sight.cards("pile"), sight.count("pile")
        kept = [each for each in sight.choices("play") if each != card]
        stake = points([*pile, card]) + self.card_worth * (len(pile) + 1)
        stake += self.unseen_worth * (size - len(pile))
        if not captures(card, pile):
            return self._round(stake, size + 1, card, kept)
        bonus = pisti_bonus(card, pile, turkish=self.turkish, last_card=False) if size == 1 else 0
        return stake + bonus + self._round(0.0, 0, None, kept)

    def _round(self, stake: float, size: int, top: str | None, kept: list[str]) -> float:
        """What the others' turns, and this seat's next, should make of a pile."""
        expected, untaken = 0.0, 1.0
        for seat in self.others:
            match, jack = self._chances(seat, top) if size else (0.0, 0.0)
            lone = [top] if top and size == 1 else []
            bonus = pisti_bonus(top or "", lone, turkish=self.turkish, last_card=False)
            taken = match + (1 - match) * jack
            expected += untaken * (taken * stake + match * bonus) * (1 if seat in self.side else -1)
            untaken *= 1 - taken
            stake, size, top = stake + self.unseen_worth, size + 1, None
        ranks = {rank(card) for card in kept}
        match = sum(self.count.unseen[each] for each in ranks - {"J"}) / max(self.count.total, 1)
        gain = match * (stake + (PISTI_BONUS if size == 1 else 0))
        jacks = sum(rank(card) == "J" for card in kept)
        if jacks:
            gain += (1 - match) * stake
        return expected + untaken * gain + jacks * JACK_WORTH

    def _chances(self, seat: int, top: str | None) -> tuple[float, float]:
        """That a seat can match the top card, and that it holds a jack."""
        hand = f"hand:{seat}"
        # An empty hand is about to be dealt afresh, if the deck allows.
        size = self.sight.count(hand)
        if not size:
            hand, size = "deck", min(HAND_SIZE, self.sight.count("deck"))
        match = self.count.chance(hand, size, rank(top)) if top else MATCH_CHANCE
        return match, 0.0 if top and rank(top) == "J" else self.count.chance(hand, size, "J")
