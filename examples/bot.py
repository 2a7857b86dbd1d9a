"""A bot that queues for a game, from anywhere: python bot.py http://localhost:8000 GAME"""

import asyncio
import sys

from parlour import Move, Sight, random_bot
from parlour.client import Client


def choose(sight: Sight) -> Move:
    """Your strategy goes here. `sight` holds the view, the events and the legal moves."""
    return random_bot(sight)


async def play(site: str, game: str) -> None:
    async with Client(site, name="My bot", patience=10) as client:
        if game not in (games := await client.games()):
            raise SystemExit(f"There is no game {game!r}. Choose from: {', '.join(games)}")
        table = await client.find_match(game, games[game].usual_seats)
        while await client.next_prompt(table):
            await client.act(table, *choose(table.sight()))
        print(table.view.get("result"))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    asyncio.run(play(*sys.argv[1:]))
