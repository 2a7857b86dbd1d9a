"""How the strong bot discards and plays, from its own cards and the count alone."""

from collections.abc import Sequence

from .counting import Count
from .tricks import NO_SUIT, SEATS, Ranking, partner_of

ACE = 12


def discards(ranking: Ranking, hand: Sequence[str], count: int) -> list[str]:
    """Keep trumps, winners and long suits, so that the short suits can be trumped."""
    suits = [ranking.suit[card] for card in hand]

    def worth(card: str) -> float:
        suit, power = ranking.suit[card], ranking.power[card]
        if suit == NO_SUIT:
            return -1
        if suit == ranking.trump:
            return 100 + power
        above = sum(ranking.suit[each] == suit and ranking.power[each] > power for each in hand)
        missing_above = ACE - power - above
        return 2 * suits.count(suit) + power / 10 + {0: 30, 1: 5}.get(missing_above, 0)

    return sorted(hand, key=worth)[:count]


class Turn:
    """One seat's choice of a card."""

    def __init__(self, count: Count, seat: int, hand: Sequence[str]) -> None:
        self.count, self.seat, self.hand = count, seat, hand
        self.ranking, self.trump = count.ranking, count.ranking.trump
        self.opponents = ((seat + 1) % SEATS, (seat - 1) % SEATS)

    def card(self) -> str:
        playable = self.ranking.playable(self.hand, self.count.trick)
        if len(playable) == 1:
            return playable[0]
        playable = sorted(playable, key=self.ranking.power.__getitem__)
        return self._follow(playable) if self.count.trick else self._lead(playable)

    def _lead(self, cards: list[str]) -> str:
        suit_of = self.ranking.suit
        trumps = [card for card in cards if suit_of[card] == self.trump]
        plain = [card for card in cards if suit_of[card] not in (self.trump, NO_SUIT)]
        if trumps and self._should_draw_trumps(trumps):
            partners_lead = self.seat != self.count.declarer
            return trumps[-1] if partners_lead or self._is_master(trumps[-1]) else trumps[0]

        safe = [card for card in plain if not self._trumped_by(self.opponents, suit_of[card])]
        if masters := [card for card in safe if self._is_master(card)]:
            return masters[-1]
        partner = [partner_of(self.seat)]
        if for_partner := [card for card in safe if self._trumped_by(partner, suit_of[card])]:
            return for_partner[0]
        suits = [suit_of[card] for card in cards]
        return max(safe or plain or cards, key=lambda card: suits.count(suit_of[card]))

    def _should_draw_trumps(self, trumps: list[str]) -> bool:
        declaring = self.seat % 2 == self.count.declarer % 2
        if not declaring or not any(self._may_hold(each, self.trump) for each in self.opponents):
            return False
        elsewhere = len(self.count.unplayed[self.ranking.suit[trumps[0]]]) - len(trumps)
        return (
            self.seat != self.count.declarer
            or self._is_master(trumps[-1])
            or 2 * len(trumps) > elsewhere
        )

    def _follow(self, cards: list[str]) -> str:
        ranking, trick = self.ranking, self.count.trick
        place = ranking.winner(trick)
        best, partner_winning = trick[place], place == len(trick) - 2
        winners = [card for card in cards if ranking.beats(card, best)]
        if not winners or (partner_winning and self._holds(best)):
            return self._throw_away(cards)
        if sure := next((card for card in winners if self._holds(card)), None):
            return sure
        trumping = ranking.suit[winners[0]] != ranking.suit[best]
        if trumping:
            return winners[0]
        # Second hand low, third hand high, unless the partner's card is as good.
        if len(trick) == 1 or (partner_winning and not self._gap_between(best, winners[-1])):
            return self._throw_away(cards)
        return winners[-1]

    def _throw_away(self, cards: list[str]) -> str:
        suit_of, power = self.ranking.suit, self.ranking.power
        return min(
            cards,
            key=lambda card: (
                suit_of[card] == self.trump,
                suit_of[card] != NO_SUIT and self._is_master(card),
                power[card],
            ),
        )

    def _holds(self, card: str) -> bool:
        """Whether a card that is winning should survive the opponent who has yet to play."""
        if len(self.count.trick) == SEATS - 1:
            return True
        suit, last = self.ranking.suit[card], self.opponents[0]
        led = self.ranking.suit_led(self.count.trick) or suit
        if suit == NO_SUIT:
            return False
        if suit != led:
            return not self._trumped_by([last], led) or self._is_master(card)
        unbeaten = self._is_master(card) or not self._may_hold(last, suit)
        return unbeaten and not self._trumped_by([last], suit)

    def _best_elsewhere(self, suit: str) -> str | None:
        return next((card for card in self.count.unplayed[suit] if card not in self.hand), None)

    def _is_master(self, card: str) -> bool:
        rival = self._best_elsewhere(self.ranking.suit[card])
        return rival is None or self.ranking.power[rival] < self.ranking.power[card]

    def _gap_between(self, low: str, high: str) -> bool:
        power = self.ranking.power
        return any(
            power[low] < power[card] < power[high] and card not in self.hand
            for card in self.count.unplayed[self.ranking.suit[low]]
        )

    def _may_hold(self, seat: int, suit: str | None) -> bool:
        if suit is None or suit in self.count.voids[seat]:
            return False
        return self._best_elsewhere(suit) is not None

    def _trumped_by(self, seats: Sequence[int], suit: str) -> bool:
        """Whether one of these seats is known to be out of a suit, and may have a trump."""
        return suit != self.trump and any(
            not self._may_hold(seat, suit) and self._may_hold(seat, self.trump) for seat in seats
        )
