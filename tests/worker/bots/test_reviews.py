"""Reviews: what they find, who may have one, and how the work is shared."""

import json
from pathlib import Path

import aiohttp
import pytest

from parlour.shared.model.reviews import Review, ReviewOrder
from parlour.shared.storage import keys, review_queue
from parlour.shared.storage.review_queue import ReviewQueue
from tests.support.playing import finish, move, seat_two
from tests.support.site import eventually

WAGER = str(Path(__file__).parent / "games" / "wager.py")
TOLLS = str(Path(__file__).parent / "games" / "tolls.py")


async def ask(site, client, table, method="GET"):
    headers = {"Authorization": f"Bearer {client.token}"} if client else {}
    url = f"{site.url}/api/tables/{table.id}/review"
    async with aiohttp.request(method, url, headers=headers) as response:
        return json.loads(await response.read())


async def outcome(site, client, table):
    async def ended():
        review = await ask(site, client, table)
        return review["status"] != "working" and review

    return await eventually(ended)


async def wager(client, *choices):
    table = await client.create("wager", 2, bots=1)
    for action, value in [("begin", None), *(("choose", each) for each in choices)]:
        await client.next_prompt(table)
        await client.act(table, action, value)
    return table


@pytest.mark.parametrize("archived", [False, True])
async def test_a_review_finds_the_costly_choices_by_what_was_known_and_is_kept(
    open_site, tmp_path, archived
):
    archive = {"database_url": f"sqlite:///{tmp_path}/archive.db"} if archived else {}
    site = await open_site(rules=WAGER, bot_effort=0.02, **archive)
    client = await site.client()
    table = await wager(client, "red", "black", "burn")
    assert await ask(site, client, table) == {"seat": 0, "status": "none"}
    assert (await ask(site, client, table, "POST"))["status"] == "working"
    review = await outcome(site, client, table)
    counts = [review[name] for name in ("status", "done", "total", "weighed", "skipped")]
    assert counts == ["done", 4, 4, 3, 0]
    # However the cards fell, red and black were as good as any choice.
    [mistake] = review["mistakes"]
    assert (mistake["seq"], mistake["played"]) == (4, {"action": "choose", "value": "burn"})
    assert mistake["better"]["value"] in ("bank", "red", "black")
    assert abs(mistake["cost"] - 25) <= 5 * mistake["error"]

    await site.stop_worker()
    assert await ask(site, client, table, "POST") == review
    assert not site.redis.client.exists(keys.REVIEW_QUEUE)
    await site.start_worker()


async def test_a_review_leaves_out_what_cost_under_a_twentieth_of_the_worst(open_site):
    site = await open_site(rules=TOLLS, bot_effort=0.02)
    client = await site.client()
    table = await client.create("tolls", 2, bots=1)
    for toll in (4, 100, 6, 4):
        await client.next_prompt(table)
        await client.act(table, "pay", toll)
    await ask(site, client, table, "POST")
    review = await outcome(site, client, table)
    assert review["weighed"] == 4
    assert [mistake["cost"] for mistake in review["mistakes"]] == pytest.approx([100, 6])


async def test_only_its_players_may_have_a_finished_game_reviewed(site):
    *players, stranger = await site.clients(3)
    pairs = await seat_two(*players, options={"target": 0})
    (client, table), _ = pairs
    assert (await ask(site, client, table, "POST"))["reason"] == "no_replay"
    await finish(*pairs)
    for method in ("GET", "POST"):
        assert (await ask(site, stranger, table, method))["reason"] == "not_your_game"
        assert (await ask(site, None, table, method))["reason"] == "token_needed"
    await ask(site, client, table, "POST")
    review = await outcome(site, client, table)
    assert (review["seat"], review["done"]) == (table.view["seat"], 24)
    # This site's bots hardly think, so the review must not pass every choice as sound.
    assert review["weighed"] and review["skipped"]
    assert (await ask(site, *pairs[1]))["status"] == "none"


async def test_a_player_has_one_review_at_a_time_and_it_outlasts_a_worker(open_site):
    site = await open_site(rules=WAGER, bot_effort=0.02)
    client = await site.client()
    first, second = [await wager(client, "waste", "burn", "bank") for _ in range(2)]
    await site.stop_worker()
    for _ in range(2):
        assert (await ask(site, client, first, "POST"))["total"] is None
    assert (await ask(site, client, second, "POST"))["reason"] == "review_under_way"
    await site.start_worker()
    mistakes = (await outcome(site, client, first))["mistakes"]
    assert mistakes[0]["played"]["value"] == "burn"
    assert (await ask(site, client, second, "POST"))["status"] == "working"


async def test_a_game_that_cannot_be_searched_fails_to_be_reviewed(site):
    client = await site.client()
    table = await client.create("blotto", 2, bots=1)
    await move(client, table)
    await client.until(lambda: table.over)
    await ask(site, client, table, "POST")
    assert await outcome(site, client, table) == {"seat": 0, "status": "failed"}


async def test_reviews_take_turns_and_the_queue_is_bounded(site):
    await site.stop_worker()
    queue = ReviewQueue(site.store)
    orders = [ReviewOrder(f"0-{n:03}", 0, "wager", "1", None, {}) for n in range(101)]
    added = [await queue.add(order, b"log", order.table) for order in orders]
    assert added == ["added"] * review_queue.MOST_QUEUED + ["full"]
    first = await queue.take()
    await queue.put_back(first._replace(progress=Review(3, 9)))
    assert await queue.progress(first.order.table, 0) == Review(3, 9)
    later = [await queue.take() for _ in range(101)]
    assert [job and job.order for job in later] == [*orders[1:100], orders[0], None]
    assert later[-2].progress == Review(3, 9)
    site.redis.client.delete(keys.REVIEW_QUEUE)
    await site.start_worker()
