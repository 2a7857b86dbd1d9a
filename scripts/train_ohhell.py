"""Learn Oh Hell's four networks by self-play, and write them to its data folder.

Two networks choose the bids and the cards, by a softmax of their outputs. Two more estimate, before
each trick, a seat's chance of making its bid and the tricks that it will yet take. A choice gains
weight if the estimates then rise (actor-critic, with TD(λ) and Adam's steps).

Millions of hands are needed, which is too many for the game's rules, so they are played here,
compiled by Numba: pip install -e '.[training]'.
"""

import argparse
import inspect
from typing import Any, NamedTuple

import numpy as np
from numba import njit, types
from numba.extending import intrinsic, overload_method, register_jitable

from parlour.worker.games.ohhell import features, learned
from parlour.worker.games.ohhell.cards import EXACT_BONUS, MOST_CARDS
from parlour.worker.games.ohhell.network import ROW, UNIT_SHARE, UNITS, WEIGHT_STEP, Feature

Array = Any

NETWORKS = (learned.BIDS, learned.CARDS, learned.MAKING, learned.TAKING)
BIDS, CARDS, MAKING, TAKING = range(4)
SEATS = (3, 3, 4, 4, 4, 4, 4, 5, 5, 6, 7)
MOST_ROWS, HANDS_IN_A_STEP = 8000, 200
STEP, LAMBDA = 0.004, 0.7
# The reward in points for keeping choices open, at the start and at the end.
FIRST_ENTROPY, LAST_ENTROPY = 0.3, 0.06
SHARES = np.array([UNIT_SHARE, -UNIT_SHARE] * (UNITS // 2), np.float32)
compiled = njit(fastmath=True, error_model="numpy")


@intrinsic
def count_ones(_: Any, number: Any) -> Any:
    return number(number), lambda _, builder, __, args: builder.ctpop(args[0])


@intrinsic
def leading_zeros(_: Any, number: Any) -> Any:
    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.ctlz(args[0], context.get_constant(types.boolean, False))

    return number(number), build


overload_method(types.Integer, "bit_count")(lambda number: lambda number: count_ones(number))
overload_method(types.Integer, "bit_length")(lambda it: lambda it: 64 - leading_zeros(it))
for _, function in inspect.getmembers(features, inspect.isfunction):
    register_jitable(function)


class Model(NamedTuple):
    #: The row for each network and feature, given when it is first met. Row 0 is not used.
    rows: Array
    #: For each row, its network and feature. `keys[0, 0]` counts the rows.
    keys: Array
    weights: Array
    gradient: Array


@compiled
def rows_of(model: Model, network: int, found: list[Feature]) -> Array:
    rows = np.empty(len(found), np.int32)
    for at, (kind, a, b, c) in enumerate(found):
        if not model.rows[network, kind, a, b, c]:
            model.keys[0, 0] += 1
            model.rows[network, kind, a, b, c] = model.keys[0, 0]
            for column, value in enumerate((network, kind, a, b, c)):
                model.keys[model.keys[0, 0], column] = value
        rows[at] = model.rows[network, kind, a, b, c]
    return rows


@compiled
def add_rows(weights: Array, rows: Array, hidden: Array) -> float:
    """Add to the hidden units, and return the output."""
    for row in rows:
        for unit in range(UNITS):
            hidden[unit] += weights[row, unit]
    output = np.float32(0)
    for unit in range(UNITS):
        output += max(hidden[unit], np.float32(0)) * SHARES[unit]
    return float(output)


@compiled
def push(gradient: Array, rows: Array, slopes: Array) -> None:
    for row in rows:
        for unit in range(UNITS):
            gradient[row, unit] += slopes[unit]


@compiled
def to_slopes(hidden: Array, slope: float) -> Array:
    """Replace the hidden units with their slopes, given the output's."""
    for unit in range(UNITS):
        hidden[unit] = np.float32(slope) * SHARES[unit] * np.float32(hidden[unit] > 0)
    return hidden


@compiled
def choose(model: Model, network: int, shared: list[Feature], choices: list[list[Feature]]) -> Any:
    """The index of a choice drawn by its chance, and what `reinforce` needs to know of it."""
    common, start = rows_of(model, network, shared), np.zeros(UNITS, np.float32)
    add_rows(model.weights, common, start)
    own = [rows_of(model, network, it) for it in choices]
    hidden, chances = np.empty((len(own), UNITS), np.float32), np.empty(len(own))
    for at, rows in enumerate(own):
        for unit in range(UNITS):
            hidden[at, unit] = start[unit]
        chances[at] = np.exp(add_rows(model.weights, rows, hidden[at]))
    chances /= chances.sum()
    chosen, draw = 0, np.random.random() - chances[0]
    while draw > 0 and chosen < len(own) - 1:
        chosen += 1
        draw -= chances[chosen]
    return chosen, common, own, hidden, chances


@compiled
def reinforce(model: Model, decision: Any, gain: float, entropy: float) -> None:
    chosen, common, own, hidden, chances = decision
    mean_log, total = 0.0, np.zeros(UNITS, np.float32)
    for chance in chances:
        mean_log += chance * np.log(chance)
    for at, chance in enumerate(chances):
        slope = gain * ((at == chosen) - chance) - entropy * chance * (np.log(chance) - mean_log)
        push(model.gradient, own[at], to_slopes(hidden[at], slope))
        for unit in range(UNITS):
            total[unit] += hidden[at, unit]
    push(model.gradient, common, total)


@compiled
def estimate(model: Model, network: int, found: list[Feature]) -> Any:
    rows, hidden = rows_of(model, network, found), np.zeros(UNITS, np.float32)
    return add_rows(model.weights, rows, hidden), rows, hidden


@compiled
def deal(seats: int, size: int) -> Any:
    """The hands, the cards that have not been shown, and trumps."""
    deck, hands = np.arange(52), np.zeros(seats, np.int64)
    np.random.shuffle(deck)
    for at in range(seats * size):
        hands[at % seats] |= 1 << deck[at]
    return hands, (1 << 52) - 1 - (1 << deck[-1]), deck[-1] // 13


@compiled
def play_hand(model: Model, seats: int, size: int, hook: bool, scoring: int, entropy: float) -> Any:
    """Play a hand that the last seat deals, add to the gradient, and count the exact bids."""
    hands, live, trump = deal(seats, size)
    bids, decisions, estimates = [0][:0], [], []
    for seat in range(seats):
        barred = size - sum(bids) if hook and seat == seats - 1 else -1
        offered = [bid for bid in range(size + 1) if bid != barred]
        found = features.hand_features(hands[seat], live & ~hands[seat], trump, seats)
        found.extend(features.bidding_features(bids, size, seats, scoring))
        choices = [features.bid_features(bid, bids, size, seats) for bid in offered]
        decisions.append((seat, -1, choose(model, BIDS, found, choices)))
        bids.append(offered[decisions[-1][2][0]])

    needs, winners = bids.copy(), [0]
    for trick in range(size):
        led, best, winner, left, unplayed = -1, 0, winners[-1], size - trick, live
        for place in range(seats):
            seat = (winners[-1] + place) % seats
            hand, own = hands[seat], [needs[(seat + it) % seats] for it in range(seats)]
            found = features.hand_features(hand, unplayed & ~hand, trump, seats)
            found.extend(features.need_features(own, left, place, 0, scoring))
            making, taking = estimate(model, MAKING, found), estimate(model, TAKING, found)
            estimates.append((trick, seat, 0 <= own[0] <= left, making, taking))

            legal = (hand & features.WHOLE_SUIT << 13 * led if place else 0) or hand
            cards, chosen, unseen = [it for it in range(52) if legal >> it & 1], 0, live & ~hand
            if len(cards) > 1:
                if place:
                    found = features.hand_features(hand, unseen, trump, seats)
                    ahead = (winner - seat) % seats
                    found.extend(features.need_features(own, left, place, ahead, scoring))
                    found.append(features.trick_feature(led, best, unseen, trump))
                choices = [
                    features.card_features(it, hand, unseen, trump, led, best, own) for it in cards
                ]
                decisions.append((seat, trick, choose(model, CARDS, found, choices)))
                chosen = decisions[-1][2][0]
            card = cards[chosen]
            hands[seat] ^= 1 << card
            live ^= 1 << card
            if not place or features.beats(card, best, trump):
                led, best, winner = led if place else card // 13, card, seat
        needs[winner] -= 1
        winners.append(winner)

    gains = correct_estimates(model, estimates, bids, needs, winners[1:], scoring)
    for seat, trick, decision in decisions:
        points = gains[trick + 1]
        reinforce(model, decision, (seats * points[seat] - points.sum()) / (seats - 1), entropy)
    return needs.count(0)


@compiled
def correct_estimates(
    model: Model,
    estimates: list[Any],
    bids: list[int],
    needs: list[int],
    winners: list[int],
    scoring: int,
) -> Array:
    """Move each estimate towards later ones. Returns each seat's gain in the bidding and tricks."""
    made, taken = 1.0 * (np.array(needs) == 0), np.zeros(len(bids))
    gains = np.zeros((len(winners) + 1, len(bids)))
    for trick, seat, can_make, making, taking in estimates[::-1]:
        chance = can_make / (1 + np.exp(-making[0]))
        taken[seat] += winners[trick] == seat
        chance_miss, tricks_miss = made[seat] - chance, taken[seat] - taking[0]
        push(model.gradient, making[1], to_slopes(making[2], chance_miss))
        push(model.gradient, taking[1], to_slopes(taking[2], tricks_miss))
        prize = EXACT_BONUS + (0 if scoring else bids[seat])
        gains[trick + 1, seat] = prize * chance_miss + scoring * tricks_miss
        gains[0, seat] = prize * made[seat] + scoring * taken[seat]
        made[seat] -= (1 - LAMBDA) * chance_miss
        taken[seat] -= (1 - LAMBDA) * tricks_miss
    return gains


@compiled
def step(model: Model, means: Array, squares: Array, size: float) -> None:
    limit, single = np.float32(127 * WEIGHT_STEP), np.float32
    for row in range(1, model.keys[0, 0] + 1):
        for unit in range(UNITS):
            slope, model.gradient[row, unit] = model.gradient[row, unit], 0
            means[row, unit] += single(0.1) * (slope - means[row, unit]) + single(1e-12)
            squares[row, unit] += single(0.005) * (slope * slope - squares[row, unit])
            change = single(size) * means[row, unit] / np.sqrt(squares[row, unit] + single(0.05))
            model.weights[row, unit] = max(-limit, min(model.weights[row, unit] + change, limit))


@compiled
def play_hands(model: Model, seed: int, entropy: float) -> float:
    """Play the hands of one step, and return the share of the bids that were made."""
    np.random.seed(seed)
    made = 0.0
    for _ in range(HANDS_IN_A_STEP):
        seats = SEATS[np.random.randint(len(SEATS))]
        most = min(MOST_CARDS, 51 // seats)
        size = min(np.random.randint(1, most + 1 + most // 2), most)
        hook, scoring = np.random.random() < 0.8, np.random.randint(2)
        made += play_hand(model, seats, size, hook, scoring, entropy) / seats
    return made / HANDS_IN_A_STEP


def save(model: Model) -> None:
    used = slice(1, model.keys[0, 0] + 1)
    whole = np.rint(model.weights[used] / WEIGHT_STEP).astype(int)
    rows = sorted(np.hstack([model.keys[used], whole]).tolist())
    for number, network in enumerate(NETWORKS):
        network.path.write_bytes(b"".join(ROW.pack(*row[1:]) for row in rows if row[0] == number))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=3_000_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    random, shape = np.random.default_rng(args.seed), (MOST_ROWS, UNITS)
    model = Model(
        np.zeros((len(NETWORKS), 32, 16, 16, 16), np.int16),
        np.zeros((MOST_ROWS, 5), np.int64),
        random.normal(0, 0.04, shape).astype(np.float32),
        np.zeros(shape, np.float32),
    )
    means, squares = np.zeros(shape, np.float32), np.ones(shape, np.float32)
    steps, made = args.hands // HANDS_IN_A_STEP, []
    for done in range(1, steps + 1):
        left = 1 - done / steps
        entropy = LAST_ENTROPY + (FIRST_ENTROPY - LAST_ENTROPY) * left
        made.append(play_hands(model, random.integers(2**32), entropy))
        step(model, means, squares, STEP * left * min(done / 200, 1))
        if done % 500 == 0:
            print(f"{done * HANDS_IN_A_STEP:,} hands: {np.mean(made[-500:]):.1%} of bids made")
    save(model)


if __name__ == "__main__":
    main()
