"""Cards are short strings: a rank and a suit such as `TD`, a joker, or a game's own name."""

from collections.abc import Sequence

RANKS = "A23456789TJQK"
SUITS = "CDHS"
JOKERS = ("BJ", "LJ")
SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}

DECK_52 = tuple(rank + suit for suit in SUITS for rank in RANKS)
NAMED_DECKS = {"52": DECK_52, "54": DECK_52 + JOKERS}
_ORDINARY = frozenset(DECK_52)


def rank(card: str) -> str:
    """One of `RANKS`, or "" for a joker or a game's own card."""
    return card[0] if card in _ORDINARY else ""


def suit(card: str) -> str:
    """One of `SUITS`, or "" for a joker or a game's own card."""
    return card[1] if card in _ORDINARY else ""


def card_label(card: str) -> str:
    if card not in _ORDINARY:
        return card
    return card[0].replace("T", "10") + SUIT_SIGNS[card[1]]


def cards_of(deck: str | Sequence[str] | None) -> tuple[str, ...]:
    """The cards of a deck as a game declares it, before any shuffle."""
    return NAMED_DECKS[deck] if isinstance(deck, str) else tuple(deck or ())
