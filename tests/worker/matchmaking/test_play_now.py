"""Play now: bots' seats change hands, and nobody comes to know two of them."""

import asyncio
import json
from unittest.mock import patch

from parlour import Button, Game, HandScore, LobbyEntry, Option, Zone
from parlour.authoring.verification import verify_replay
from parlour.shared.model.ids import new_table_id
from parlour.shared.model.partitions import partition_of
from parlour.shared.storage import keys
from parlour.worker.games import BUILT_IN
from parlour.worker.tables.logic import drop_in
from tests.support.leaks import unseen_cards
from tests.support.playing import finish, home, move, refusal
from tests.support.site import eventually


class Dealer(Game):
    """Only seat 0 is asked, so the table stands still until a test moves it."""

    id, name, seats, deck = "dealer", "Dealer", (2, 4), "52"
    zones = (Zone("hand", per_seat=True, visible="owner", layout="fan"),)
    options = (Option("cards", "Cards", 3, (3, 5)),)
    lobby_entry = LobbyEntry(seats=4)

    def start(self, table):
        for seat in range(table.seats):
            table.move("deck", f"hand:{seat}", count=table.options["cards"])
        self.ask(table)

    def ask(self, table, seat=0):
        table.prompt(seat, "Go on", *map(Button, ("deal", "award", "retire", "last", "end")))

    def on_deal(self, table, seat, _):
        table.end_hand(HandScore(range(table.seats), 0))
        self.start(table)

    def on_award(self, table, seat, _):
        table.award(1, f"prize{table.hands_ended}", "A prize")
        self.ask(table)

    def on_retire(self, table, seat, _):
        table.retire(1)
        self.ask(table)

    def on_last(self, table, seat, _):
        self.ask(table, 1)

    def on_end(self, table, seat, _):
        table.finish([0] * table.seats, [seat])


GAMES = [Dealer(), *BUILT_IN]


def names(table):
    return [seat["player"] and seat["player"]["name"] for seat in table.room["seats"]]


async def seated(site, *people, game="dealer", **fields):
    clients = [await site.client(name) for name in people]
    return [(client, await client.play_now(game, **fields)) for client in clients]


async def playing(site):
    return (await site.get_json("/api/lobby")).get("playing")


async def test_the_first_is_dealt_in_with_bots_and_the_next_take_their_seats(open_site):
    site = await open_site(games=GAMES)
    (ada, table), (bo, joined) = await seated(site, "Ada", "Bo")
    assert (joined.id, joined.view["seat"], joined.view["status"]) == (table.id, 1, "playing")
    assert len(joined.view["zones"]["hand:1"]["cards"]) == 3
    await ada.until(lambda: names(table) == ["Ada", "Bo", None, None])
    told = [(it["player"]["name"], it["seat"], it["seq"]) for it in table.room["handovers"]]
    assert told == [("Ada", 0, 0), ("Bo", 1, 1)]
    assert table.room["drop_in"] and table.room["spectators_apart"] and not table.room["rated"]
    assert await playing(site) == {"dealer": 2} and not site.queue("dealer", 4)
    assert (await bo.play_now("dealer")).id == table.id

    await site.restart_worker()
    await asyncio.gather(ada.watch(table.id), bo.watch(table.id))
    assert [it.id for _, it in await seated(site, "Cy", "Di")] == [table.id] * 2
    ((eve, other),) = await seated(site, "Eve")
    assert other.id != table.id and await playing(site) == {"dealer": 5}

    await bo.request("leave", table=table.id)
    await ada.until(lambda: names(table) == ["Ada", None, "Cy", "Di"])
    assert table.room["seats"][1]["bot"] == "random"
    await home(bo)
    await eve.request("leave", table=other.id)
    await eve.until(lambda: other.view["status"] == "abandoned")
    await home(eve)
    assert await playing(site) == {"dealer": 3}


async def test_people_who_ask_together_sit_together_and_a_repeat_takes_no_second_seat(open_site):
    site = await open_site(games=GAMES)
    sockets = [await site.socket(f"Player {number}") for number in range(8)]
    answers = await asyncio.gather(*(it.ask("play_now", game="dealer") for it in sockets))
    places = {(it["table"], it["seat"]) for it in answers}
    assert len(places) == 8 and len(site.table_ids()) == 2
    for socket, answer in zip(sockets, answers, strict=True):
        assert await socket.ask("play_now", game="dealer", id=answer["id"]) == answer


async def test_a_repeat_takes_no_second_seat_while_the_first_waits_at_a_table(open_site):
    site = await open_site(games=GAMES, partitions=16)
    stalled = (await (await site.socket("Ada")).ask("play_now", game="dealer"))["table"]
    lease = keys.in_partition(partition_of(stalled), "lease")
    await site.stop_worker()
    site.redis.client.set(lease, "a worker that has died")
    await site.start_worker()
    bo = await site.socket("Bo")
    first = await bo.tell("play_now", game="dealer")
    stream = keys.in_partition(partition_of(stalled), "commands")
    await eventually(lambda: bo.player["id"] in str(site.redis.client.xrange(stream)))

    # The lobby forgets where it sent Bo, and a newer table has as much appeal.
    await site.restart_worker()
    newer = new_table_id(1 if partition_of(stalled) == "t0" else 0)
    with patch("parlour.worker.placement.new_table_id", return_value=newer):
        await seated(site, "Cy", options={"cards": 5})
    repeat = await bo.ask("play_now", game="dealer", id=first)

    site.redis.client.delete(lease)
    answer = await bo.answer_to(first)
    assert [it["table"] for it in (await bo.ask("lobby"))["standing"]["tables"]] == [stalled]
    assert repeat["code"] == "unavailable"
    assert await bo.ask("play_now", game="dealer", id=first) == answer


async def test_seats_and_options_are_insisted_on_only_if_given(open_site):
    site = await open_site(games=GAMES)
    ((ada, long),) = await seated(site, "Ada", options={"cards": 5})
    ((_, any_table),) = await seated(site, "Bo")
    ((_, standard),) = await seated(site, "Cy", options={})
    ((_, small),) = await seated(site, "Di", seats=2)
    assert any_table.id == long.id and len({long.id, standard.id, small.id}) == 3
    wrong = {
        "unknown_game": {"game": "nothing"},
        "bad_seats": {"seats": 0},
        "bad_option": {"options": {"cards": 4}},
        "bad_level": {"level": "divine"},
    }
    for reason, fields in wrong.items():
        assert (await refusal(ada, "play_now", **{"game": "dealer", **fields}))["reason"] == reason


async def test_a_block_keeps_two_people_apart_whichever_came_first(open_site):
    site = await open_site(games=GAMES)
    ada, bo, cy = [await site.client(name) for name in ("Ada", "Bo", "Cy")]
    await ada.request("block", player=bo.player["id"])
    await cy.request("block", player=ada.player["id"])
    table = await ada.play_now("dealer")
    assert table.id not in [(await each.play_now("dealer")).id for each in (bo, cy)]
    assert (await refusal(bo, "join", table=table.id))["code"] == "table_full"


async def test_no_way_of_leaving_and_coming_back_shows_a_second_hand(open_site):
    site = await open_site(games=GAMES)
    ((ada, table),) = await seated(site, "Ada")
    frames = []
    bo = await site.client("Bo", on_message=frames.append)
    second = await site.client("Bo", token=bo.token, on_message=frames.append)
    left = await bo.play_now("dealer")
    assert (await second.play_now("dealer")).view["seat"] == 1
    await bo.request("leave", table=table.id)
    await bo.until(lambda: left.view["seat"] is None)
    assert "cards" not in left.view["zones"]["hand:1"]
    assert (await bo.play_now("dealer")).view["seat"] == 1
    await bo.request("leave", table=table.id)

    # Under a new name he is offered the hand that he knows, and while it is taken nothing.
    (_, alias), (third, elsewhere) = await seated(site, "Bo again", "Bo a third time")
    assert (alias.id, alias.view["seat"]) == (table.id, 1) and elsewhere.id != table.id
    for client in (bo, third):
        assert (await refusal(client, "join", table=table.id))["code"] == "table_full"
    await second.request("watch", table=table.id, after=0)
    assert not list(unseen_cards(frames, site.log(table.id), 1))
    assert (await site.get(f"/api/tables/{table.id}/replay?seat=all"))[0] == 404

    # With the next hand others may come, but he still has only his own seat to return to.
    frames.clear()
    await ada.act(table, "deal")
    await bo.until(lambda: left.seq == 2)
    assert not list(unseen_cards(frames, site.log(table.id), None))
    assert (await refusal(bo, "join", table=table.id))["code"] == "table_full"
    assert (await third.join(table.id)).view["seat"] == 2


async def test_nobody_new_is_seated_while_someone_has_closed_the_page(open_site):
    site = await open_site(games=GAMES)
    (_, table), (bo, joined) = await seated(site, "Ada", "Bo")
    await bo.unwatch(joined)
    assert (await seated(site, "Bo again"))[0][1].id != table.id


async def test_a_bot_takes_over_from_someone_who_is_away_and_the_last_to_go_ends_it(open_site):
    site = await open_site(games=GAMES, grace_seconds=2)
    ada, bo = await site.clients(2)
    table = await ada.play_now("dealer")
    await bo.request("play_now", game="dealer")
    await ada.until(lambda: len(table.room["handovers"]) == 3)
    assert table.room["seats"][1]["bot"] and not table.over
    await ada.unwatch(table)
    await home(ada)
    assert site.record(table.id)["state"]["position"]["status"] == "abandoned"
    assert not await playing(site)


async def test_a_seat_that_is_out_of_the_game_is_not_offered_nor_any_after_too_many_changes(
    open_site, monkeypatch
):
    monkeypatch.setattr(drop_in, "MOST_HANDOVERS", 2)
    site = await open_site(games=GAMES)
    ((ada, table),) = await seated(site, "Ada")
    await ada.act(table, "retire")
    (_, joined), (_, elsewhere) = await seated(site, "Bo", "Cy")
    assert (joined.id, joined.view["seat"]) == (table.id, 2) and elsewhere.id != table.id


async def test_the_result_is_for_those_who_sit_at_the_end_and_have_moved(open_site, tmp_path):
    site = await open_site(games=GAMES)
    ((ada, table),) = await seated(site, "Ada")
    await ada.act(table, "award")
    ((gone, _),) = await seated(site, "Gone")
    await gone.request("leave", table=table.id)
    await ada.act(table, "deal")
    (bo, joined), (idle, _) = await seated(site, "Bo", "Idle")
    await ada.act(table, "award")
    await ada.act(table, "last")
    await bo.next_prompt(joined)
    await bo.act(joined, "end")

    async def history(client):
        await home(client)
        return (await site.get_json(f"/api/players/{client.player['id']}/history"))["games"]

    (won,), (lost,) = await history(bo), await history(ada)
    assert (won["outcome"], won["seat"], won["joined"], won["rating"]) == ("won", 1, [1], None)
    assert [it and it["name"] for it in lost["players"]] == ["Ada", "Bo", None, None]
    assert await history(gone) == await history(idle) == []
    assert [it["name"] for it in (await site.profile(bo))["achievements"]] == ["prize1"]

    async def sitters():
        replay = await site.get_json(f"/api/tables/{table.id}/replay")
        (tmp_path / "replay.json").write_text(json.dumps(replay))
        return [(it["player"]["name"], it["seq"]) for it in replay["room"]["handovers"]]

    assert (await sitters())[:4] == [("Ada", 0), ("Gone", 2), ("Gone", 2), ("Bo", 3)]
    assert verify_replay(str(tmp_path / "replay.json"), table.room["seed_hash"], None)[0] == 1

    async def is_erased():
        return "Gone" not in dict(await sitters())

    await gone.request("delete_account")
    await eventually(is_erased)


async def test_every_built_in_game_deals_at_once_and_seats_a_second_person(open_site):
    site = await open_site(bot_delay=60)
    ada, bo = await site.clients(2)
    for game in BUILT_IN:
        table, joined = await ada.play_now(game.id), await bo.play_now(game.id)
        assert (joined.id, table.view["status"]) == (table.id, "playing"), game.id
        assert len(table.room["seats"]) == game.description.usual_seats


async def test_a_bot_leaves_a_single_secret_move_to_whoever_may_come(site):
    ada, bo = await site.clients(2)
    table, witness = await ada.play_now("blotto"), await bo.create("blotto", 2, bots=1)
    await bo.until(lambda: witness.view["waiting"] == [0])
    joined = await bo.play_now("blotto")
    assert joined.id == table.id and joined.prompt
    await finish((ada, table), (bo, joined))
    await home(ada)
    profile = await site.profile(ada)
    assert profile["bot_stats"]["blotto"]["played"] == 1 and not profile["stats"]

    alone = await ada.play_now("blotto")
    await move(ada, alone)
    await ada.until(lambda: alone.view["status"] == "finished")
