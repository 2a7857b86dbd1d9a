"""Bid Whist's bots."""

from statistics import fmean

from parlour import Bot, Move, Sight

from .bids import DIRECTIONS, PASS, Bid
from .counting import count_seen, ranking_seen
from .judgement import (
    at_a_glance,
    best_ranking,
    books_won,
    imagined_deals,
    promising_contracts,
    rankings_under,
)
from .tactics import Turn, discards
from .tricks import SEATS, kitty_size, partner_of

IMAGINED_DEALS = 32
# What a side tends to score when it holds a bid of each number.
EXPECTED_POINTS = {3: 1.5, 4: 2.0, 5: 2.0, 6: 1.0, 7: -2.0}
# What each step up is worth for shutting out an opponent who has yet to bid.
SHUTTING_OUT = 0.6


def easy(sight: Sight) -> Move:
    """Counts its own high cards, and takes any trick it can, even from its partner."""
    hand = sight.cards(f"hand:{sight.seat}")
    if "bid" in sight.actions:
        return Move("bid", _bid_at_a_glance(sight, hand))
    if "trump" in sight.actions or "direction" in sight.actions:
        return _declare(sight, hand)

    ranking, trick = ranking_seen(sight), sight.cards("trick")

    def strength(card: str) -> tuple[bool, int]:
        return ranking.suit[card] == ranking.trump, ranking.power[card]

    if "discard" in sight.actions:
        return Move("discard", sorted(hand, key=strength)[: kitty_size(sight.options["jokers"])])
    cards = sorted(sight.choices("play"), key=strength)
    if trick and not ranking.beats(cards[-1], trick[ranking.winner(trick)]):
        return Move("play", cards[:1])
    return Move("play", cards[-1:])


def strong(sight: Sight) -> Move:
    """Bids by playing its hand out on imagined deals, counts cards and helps its partner."""
    hand = sight.cards(f"hand:{sight.seat}")
    if "bid" in sight.actions:
        return Move("bid", _bid_by_rehearsal(sight, hand))
    if "discard" in sight.actions:
        size = kitty_size(sight.options["jokers"])
        return Move("discard", discards(ranking_seen(sight), hand, size))
    if "play" in sight.actions:
        return Move("play", [Turn(count_seen(sight), sight.seat, hand).card()])
    return _declare(sight, hand)


def _offered(sight: Sight) -> list[Bid]:
    return [Bid.named(name) for name in sight.choices("bid") if name != PASS]


def _bids_made(sight: Sight) -> dict[int, Bid | None]:
    """What each seat that has spoken said, with None for a pass."""
    said: dict[int, Bid | None] = {}
    for seat, badges in sight.view["decorations"].items():
        if "bid" in badges:
            bid = badges["bid"].get("args")
            said[int(seat)] = Bid(bid["number"], bid["kind"]["key"]) if bid else None
    return said


def _declare(sight: Sight, hand: list[str]) -> Move:
    own_bid = _bids_made(sight)[sight.seat]
    assert own_bid is not None
    ranking = best_ranking(rankings_under(own_bid.kind), hand)
    return Move("trump", ranking.trump) if ranking.trump else Move("direction", ranking.direction)


def _bid_at_a_glance(sight: Sight, hand: list[str]) -> str:
    ranking = best_ranking((each for kind in DIRECTIONS for each in rankings_under(kind)), hand)
    # It trusts its partner and the kitty for four books.
    books = at_a_glance(ranking, hand) + 4
    lowest = next((bid for bid in _offered(sight) if bid.kind == ranking.direction), None)
    if lowest and (books >= lowest.books_needed or PASS not in sight.choices("bid")):
        return lowest.name
    return PASS


def _bid_by_rehearsal(sight: Sight, hand: list[str]) -> str:
    offered, said = _offered(sight), _bids_made(sight)
    deals = imagined_deals(hand, sight.options["jokers"], sight.random, IMAGINED_DEALS)
    premium = SHUTTING_OUT if len(said) < SEATS - 1 else 0
    worth = {PASS: _worth_of_passing(sight.seat, said)} if PASS in sight.choices("bid") else {}
    for kind, ranking in promising_contracts(hand).items():
        bids = [bid for bid in offered if bid.kind == kind]
        outcomes = [books_won(ranking, hand, deal) for deal in deals] if bids else []
        for step, bid in enumerate(bids):
            worth[bid.name] = fmean(map(bid.score, outcomes)) + premium * step
    return max(worth, key=worth.__getitem__)


def _worth_of_passing(seat: int, said: dict[int, Bid | None]) -> float:
    numbers = {bidder: bid.number for bidder, bid in said.items() if bid}
    if not numbers:
        return 0
    # Bids only rise, so the standing one is the nearest on the right.
    holder = min(numbers, key=lambda bidder: (seat - bidder) % SEATS)
    points = EXPECTED_POINTS[numbers[holder]]
    return points if holder == partner_of(seat) else -points


LEVELS: dict[str, Bot] = {"easy": easy, "strong": strong}
