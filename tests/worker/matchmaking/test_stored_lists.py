"""The queues and the public lists in a real Redis, when one batch changes them many times."""

from collections import Counter
from random import Random

import pytest

from parlour.shared.model.players import Ticket
from parlour.shared.model.tables import PlayerRef, TableSummary
from parlour.shared.protocol import commands, wire
from parlour.shared.protocol.commands import QueueEntry, TableStatus
from parlour.shared.settings import Settings
from parlour.shared.storage import keys
from parlour.worker.lobby import LobbyHandler
from parlour.worker.runtime.context import SiteState
from parlour.worker.runtime.leases import Claim, Leases
from parlour.worker.runtime.partition import Partition

QUEUE = keys.queue("pisti", 2)


class Lobby:
    def __init__(self, store, claim):
        self.store = store
        self.partition = Partition(
            "lobby", "w", SiteState(Settings(), 1), claim, lambda it: LobbyHandler(it, {}, None)
        )

    async def apply(self, mail):
        """Apply and commit one batch. Returns the keys that its handler wrote to."""
        entry = wire.encode(commands.CommandBatch("p0", mail))
        self.partition.receive([(b"1-0", [b"parcel", entry])])
        list(self.partition.steps([], 0, heartbeat=False))
        written = [call[1] for call in self.partition.context.writes]
        self.partition.committed(await self.store.call(*self.partition.commit(heartbeat=False)))
        return written


@pytest.fixture
async def lobby(store, logged_errors):
    claim = await store.call(*Leases("w", store).claim_call("lobby"))
    return Lobby(store, Claim.from_reply(claim))


def ticket(player, *, ready):
    entry = QueueEntry(PlayerRef(player, "Ada"), Ticket("pisti", 2, 0, "1"), ready)
    return commands.UpdateTicket(entry, is_new=True)


def status(table, state):
    players = [PlayerRef(f"p0{seat:013}", "Ada") for seat in range(1 if state == "open" else 2)]
    free = 2 - len(players)
    summary = TableSummary(table, "pisti", state, "fast", 2, free, players, [], [], None)
    return TableStatus(table, summary, "public", listed=1)


async def test_players_who_are_matched_at_once_are_never_written_to_the_queue(lobby, shared_redis):
    written = await lobby.apply([ticket(f"p0{number:013}", ready=True) for number in range(5)])
    assert written.count(QUEUE) == 1
    assert shared_redis.client.lrange(QUEUE, 0, -1) == [b"p0%013d" % 4]


async def test_a_queue_keeps_its_order_as_players_come_and_go(lobby, shared_redis):
    random, redis, waiting = Random(1), shared_redis.client, []
    for _ in range(60):
        mail = []
        for _ in range(random.randint(1, 12)):
            player = f"p0{random.randrange(5):013}"
            if random.random() < 0.4:
                mail.append(commands.WithdrawTicket(player, "pisti", 2))
                waiting = [each for each in waiting if each != player]
            else:
                mail.append(ticket(player, ready=False))
                waiting += [] if player in waiting else [player]
        await lobby.apply(mail)
        assert [each.decode() for each in redis.lrange(QUEUE, 0, -1)] == waiting
        assert int(redis.hget(keys.WAITING, "pisti:2")) == len(waiting)


async def test_the_public_lists_follow_the_last_status_of_each_table(lobby, shared_redis):
    random, redis, states = Random(1), shared_redis.client, {}
    for _ in range(60):
        changes = [
            (f"0-{random.randrange(4)}", random.choice(["open", "playing", "finished"]))
            for _ in range(random.randint(1, 8))
        ]
        await lobby.apply([status(*each) for each in changes])
        states |= {table.encode(): state for table, state in changes}
        for key, listed in ((keys.OPEN_TABLES, "open"), (keys.LIVE_TABLES, "playing")):
            assert set(redis.zrange(key, 0, -1)) == {it for it in states if states[it] == listed}
        assert set(redis.hkeys(keys.LISTINGS)) == {it for it in states if states[it] != "finished"}
        people = 2 * Counter(states.values())["playing"]
        assert int(redis.hget(keys.PLAYING, "pisti") or 0) == people


async def test_one_batch_can_list_more_tables_than_a_script_can_name_at_once(lobby, shared_redis):
    tables = [f"0-{number}" for number in range(4500)]
    await lobby.apply([status(table, "playing") for table in tables])
    redis = shared_redis.client
    assert redis.zcard(keys.LIVE_TABLES) == redis.hlen(keys.LISTINGS) == len(tables)
