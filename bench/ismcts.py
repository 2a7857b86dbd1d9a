"""Play a game's bot against OpenSpiel's ISMCTS, on duplicate deals.

The two programs hold alternate seats, and each deal is played again with the programs exchanged.
Parlour deals, referees and scores; ISMCTS chooses its moves from a copy of the hand that is kept in
step in OpenSpiel.

OpenSpiel 2.0.2 guesses only among the cards that other seats really hold, so ISMCTS in effect knows
which were not dealt: three in Euchre, and in Oh Hell eleven with four seats or one with five.
Parlour's bots do not. In Oh Hell, --fair takes that knowledge away.

Each hand is the first of a match, so that both programs play for points. At a table of one hand,
Parlour's bots would give up points for a better chance of coming first.
"""

import argparse
import time
from random import Random
from statistics import fmean, stdev

from parlour import Bot, Move
from parlour.testing import LocalTable
from tests.worker.games.openspiel_referee import GAMES
from tests.worker.games.openspiel_twins import TWINS, hands_ended

from .ismcts_rivals import fair_rival, stock_rival

# The rules that OpenSpiel plays, and its exploration constant, which should suit the range of the
# game's returns.
MATCHES = {
    "euchre": ({}, 2.0),
    "ohhell": ({"scoring": "tricks"}, 10.0),
    "hearts": ({"passing": False}, 13.0),
}


def play_hand(
    args: argparse.Namespace, bot: Bot, side: int, seed: str, thinking: list[float]
) -> float:
    """How many points better a seat of the bot's did than one of ISMCTS's.

    The CPU time of each of the bot's moves is added to `thinking`.
    """
    game, simulations = args.game, args.simulations
    (options, exploration), random = MATCHES[game], Random(seed)
    table = LocalTable(GAMES[game], args.seats, options, seed)
    twin, number = TWINS[game](table), random.getrandbits(31)
    rival = (fair_rival if args.fair else stock_rival)(twin.state, exploration, simulations, number)
    while not hands_ended(table):
        seat = twin.mover
        if seat % 2 == side:
            sight, began = table.sight(seat, random), time.process_time()
            move: Move = bot(sight)
            thinking.append(time.process_time() - began)
        else:
            move = twin.ask(rival)
        table.act(seat, *move)
        twin.follow(move)
    payoffs = table.view(None)["last_hand"]["payoffs"]
    return fmean(payoffs[side::2]) - fmean(payoffs[1 - side :: 2])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=list(MATCHES))
    parser.add_argument("--level", choices=["easy", "strong"], default="strong")
    parser.add_argument("--deals", type=int, default=100, help="each is played twice")
    parser.add_argument("--simulations", type=int, default=1000, help="for each move of ISMCTS")
    parser.add_argument("--seats", type=int, default=4)
    parser.add_argument("--seed", default="0")
    parser.add_argument("--fair", action="store_true", help="hide the undealt cards from ISMCTS")
    args = parser.parse_args()
    if args.fair and args.game != "ohhell":
        parser.error("--fair is only for ohhell")
    if args.deals < 2 or args.simulations < 2:
        parser.error("--deals and --simulations must be at least 2")
    if args.seats not in GAMES[args.game].seats:
        parser.error(f"{args.game} is not played with {args.seats} seats")

    bot, margins, thinking = GAMES[args.game].bots[args.level], [], []
    for deal in range(args.deals):
        seed = f"{args.seed}:{deal}"
        both = [play_hand(args, bot, it, seed, thinking) for it in (0, 1)]
        margins.append(fmean(both))

    spread = 1.96 * stdev(margins) / len(margins) ** 0.5
    print(f"{args.level} is ahead by {fmean(margins):+.2f} ± {spread:.2f} points a hand")
    won, lost = sum(it > 0 for it in margins), sum(it < 0 for it in margins)
    print(f"of {args.deals} deals it won {won} and lost {lost}")
    mean, most = 1000 * fmean(thinking), 1000 * max(thinking)
    print(f"CPU a move: {mean:.0f} ms on average, {most:.0f} ms at most")


if __name__ == "__main__":
    main()
