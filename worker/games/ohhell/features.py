"""What Oh Hell's networks weigh. After any change here, train them again.

The training compiles these functions with Numba, so they keep to numbers, tuples and lists. A card
is its suit times 13 plus its rank, and a set of cards is an integer with those bits set. `needs` is
each seat's bid less the tricks that it has taken, starting with the seat whose view this is.
"""

from collections.abc import Sequence

from .network import Feature

WHOLE_SUIT = 2**13 - 1
# The kinds of feature. One for trumps comes straight after the same for plain suits.
SIZE, HELD, HELD_TRUMP, SUIT, TRUMP_SUIT = range(5)
SPOKEN, BID, BID_TOTAL = range(5, 8)
NEED, SCORING, WANTED, PLACE, RIVAL, WINNING = range(8, 14)
KIND, HIGHER, LOWER, NEIGHBOURS, PLAYED, PLAYED_TRUMP, FROM_SUIT, FROM_TRUMPS = range(14, 22)


def hand_features(hand: int, unseen: int, trump: int, seats: int) -> list[Feature]:
    size = hand.bit_count()
    dealt, found = share_dealt(size, unseen, seats), [(SIZE, size, seats, 0)]
    for suit in range(4):
        own, others = hand >> 13 * suit & WHOLE_SUIT, unseen >> 13 * suit & WHOLE_SUIT
        is_trump, length, out, lower = suit == trump, own.bit_count(), others.bit_count(), 0
        while own:
            rank = own.bit_length() - 1
            own ^= 1 << rank
            higher = (others >> rank).bit_count()
            lower = out - higher
            found.append((HELD + is_trump, dealt, min(higher, 8), min(lower, 5)))
        found.append((SUIT + is_trump, min(length, 5), out // 2, min(lower, 3)))
    return found


def share_dealt(size: int, unseen: int, seats: int) -> int:
    """How many of the unseen cards the other seats hold, from 0 for few to 3 for most."""
    return min(9 * (seats - 1) * size // (2 * unseen.bit_count()), 3)


def bidding_features(made: Sequence[int], size: int, seats: int, scoring: int) -> list[Feature]:
    """`made` is the bids of the seats that have spoken, and `scoring` is 1 if all tricks score."""
    excess = max(-5, min(round(2 * (sum(made) - len(made) * size / seats)), 5))
    found = [(SCORING, scoring, 0, 0), (PLACE, len(made), seats, 0)]
    found.append((SPOKEN, excess, min(seats - len(made), 3), size // 4))
    for bid in made:
        found.append((RIVAL, min(bid, 5), size // 4, 0))
    return found


def bid_features(bid: int, made: Sequence[int], size: int, seats: int) -> list[Feature]:
    over = max(-5, min(sum(made) + bid - size, 3))
    return [
        (BID, bid, 0, 0),
        (BID, bid, size, 0),
        (BID, bid, 0, seats),
        (BID_TOTAL, over, min(seats - len(made), 4), 0),
    ]


def need_features(
    needs: Sequence[int], size: int, place: int, winner: int, scoring: int
) -> list[Feature]:
    """`place` seats play to the trick before this one. `winner` indexes `needs`, or is 0."""
    seats, need = len(needs), needs[0] if 0 <= needs[0] <= size else -1
    found = [(NEED, min(need, 6), size, 0), (SCORING, scoring, min(need, 4), 0)]
    wanted = max(needs[0], 0) - size
    for other in range(1, seats):
        wants = needs[other]
        wanted += max(wants, 0)
        wants = -1 if wants < 0 or wants > size else 4 if wants == size else min(wants, 3)
        turn = 2 if other == winner else int(other >= seats - place)
        found.append((RIVAL, wants, turn, 0 if other == 1 else 2 if other == seats - 1 else 1))
    found.append((WANTED, max(-4, min(wanted, 4)), size // 3, min(need, 1)))
    found.append((PLACE, place, seats, min(need, 1)))
    return found


def trick_feature(led: int, best: int, unseen: int, trump: int) -> Feature:
    """`led` is the suit to follow, and `best` the card that is winning."""
    higher = ((unseen >> best // 13 * 13 & WHOLE_SUIT) >> best % 13).bit_count()
    out = (unseen >> 13 * led & WHOLE_SUIT).bit_count()
    return WINNING, (best // 13 == trump) + (led == trump), min(higher, 5), out // 3


def beats(card: int, best: int, trump: int) -> bool:
    return card > best if card // 13 == best // 13 else card // 13 == trump


def card_features(
    card: int, hand: int, unseen: int, trump: int, led: int, best: int, needs: Sequence[int]
) -> list[Feature]:
    """`led` is -1 for a lead."""
    suit, rank, size = card // 13, card % 13, hand.bit_count()
    own, others = hand >> 13 * suit & WHOLE_SUIT, unseen >> 13 * suit & WHOLE_SUIT
    is_trump, length, out = suit == trump, own.bit_count(), others.bit_count()
    higher, above = (others >> rank).bit_count(), (own >> rank).bit_count() - 1
    lower, lowest = out - higher, (others & (own & -own) - 1).bit_count()
    kind = is_trump + (8 if led < 0 else 2 * beats(card, best, trump) + 4 * (suit != led))
    need = min(needs[0], 3) if 0 <= needs[0] <= size else -1
    return [
        (KIND, kind, need, min(size - need, 3)),
        (HIGHER, kind, min(need, 1), min(higher, 9)),
        (LOWER, kind, min(need, 1), min(lower, 9)),
        (NEIGHBOURS, kind, min(above, 2), min(length - above - 1, 2)),
        (PLAYED + is_trump, share_dealt(size, unseen, len(needs)), min(higher, 8), min(lower, 5)),
        (FROM_SUIT + is_trump, min(length, 5), out // 2, min(lowest, 3)),
    ]
