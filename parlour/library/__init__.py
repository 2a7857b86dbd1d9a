"""What most card games need, written on the rules API. docs/authors/library.md is its manual."""

from .dealing import announce_dealer, deal, deal_all, draw_up, gather, turn_up
from .melds import ACE_HIGH_OR_LOW, is_run, is_set, runs_in, sets_in
from .phrases import named_option, target_option, with_library_strings
from .poker import POKER_HANDS, PokerHand, Pot, poker_hand, side_pots
from .policy import Feature, Policy
from .ranking import ACE_HIGH, ACE_HIGH_RANKINGS, Ranking, deck_of
from .scores import (
    add_up,
    finish_by_order,
    finish_by_score,
    match_is_won,
    score_hand,
    show_details,
    show_scores,
)
from .seats import PARTNERS, clear_badges, give_badge, next_seat, seats_from
from .trick_game import TrickGame, TrickState
from .trick_turn import TrickTurn
from .tricks import take_trick

__all__ = [
    "ACE_HIGH",
    "ACE_HIGH_OR_LOW",
    "ACE_HIGH_RANKINGS",
    "PARTNERS",
    "POKER_HANDS",
    "Feature",
    "PokerHand",
    "Policy",
    "Pot",
    "Ranking",
    "TrickGame",
    "TrickState",
    "TrickTurn",
    "add_up",
    "announce_dealer",
    "clear_badges",
    "deal",
    "deal_all",
    "deck_of",
    "draw_up",
    "finish_by_order",
    "finish_by_score",
    "gather",
    "give_badge",
    "is_run",
    "is_set",
    "match_is_won",
    "named_option",
    "next_seat",
    "poker_hand",
    "runs_in",
    "score_hand",
    "seats_from",
    "sets_in",
    "show_details",
    "show_scores",
    "side_pots",
    "take_trick",
    "target_option",
    "turn_up",
    "with_library_strings",
]
