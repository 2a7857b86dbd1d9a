"""One table and its spectators, for `bench.spectators`.

It is a process of its own, since reading their frames would hold up the load that is timed. It
prints a line once all are watching, and when its input ends, what they were sent.
"""

import asyncio
import json
import sys
from collections import Counter
from random import Random

from parlour.client import socket_url
from parlour.load.guest import Guest
from parlour.load.match import Match
from parlour.load.tally import Tally

from .measuring import run

_LONG_GAME = {"game": "pisti", "seats": 2, "options": {"target": 151}}
_ARRIVALS_AT_ONCE = 50


async def watch(url, spectators, think):
    tally, seen = Tally(), Counter()
    match, door = Match(tally, Random(), think), asyncio.Semaphore(_ARRIVALS_AT_ONCE)

    async def arrive():
        guest = Guest(lambda _: seen.update(["updates"]), lambda _: seen.update(["errors"]))
        async with door:
            await guest.arrive(url)
            await guest.ask("watch", table=match.table)

    async with asyncio.timeout(60):
        await match.sit_down(url, _LONG_GAME)
        await asyncio.gather(*(arrive() for _ in range(spectators)))
    tally.restart()
    seen["updates"] = 0
    print("watching", flush=True)

    await asyncio.to_thread(sys.stdin.read)
    seen["moves"] = len(tally.delays)
    seen["errors"] += match.outcome.done()
    print(json.dumps(seen), flush=True)
    match.end("stopped")


if __name__ == "__main__":
    site, spectators, think = sys.argv[1:]
    run(watch(socket_url(site), int(spectators), float(think)))
