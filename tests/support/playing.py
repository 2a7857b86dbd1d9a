"""Plays games through the client, from the prompts alone."""

import asyncio
from random import Random

from parlour import Sight, random_bot
from parlour.client import RequestError


def any_move(table, random=None):
    return random_bot(Sight(0, {}, table.view, [], random or Random(0)))


async def move(client, table, random=None):
    """Wait for this player's turn and take it."""
    assert await client.next_prompt(table), "the game is over"
    return await client.act(table, *any_move(table, random))


async def play_out(client, table, random=None):
    random = random or Random(0)
    while await client.next_prompt(table):
        try:
            await client.act(table, *any_move(table, random))
        except RequestError as error:
            # With a clock, a bot may have got there first.
            if error.code not in ("stale_prompt", "not_your_turn"):
                raise
    return table.view.get("result")


async def seat_two(first, second, game="pisti", **fields):
    """A started table for two. Returns (client, table) pairs, whoever is to move first."""
    hosted = await first.create(game, 2, **fields)
    joined = await second.join(hosted.id)
    await first.until(lambda: hosted.seq and hosted.room["seats"][1]["connected"])
    pairs = [(first, hosted), (second, joined)]
    return pairs if hosted.prompt else pairs[::-1]


async def finish(*pairs):
    results = await asyncio.gather(*(play_out(client, table) for client, table in pairs))
    assert results[0] and all(result == results[0] for result in results)
    return results[0]
