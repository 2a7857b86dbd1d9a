"""What shares a batch, and what shares its commit, on a real Redis."""

import asyncio
import time

import pytest

from parlour.shared.protocol import commands, wire
from parlour.shared.protocol.command_encoding import decode_command_batch
from parlour.shared.settings import Settings
from parlour.shared.storage import keys
from parlour.shared.storage.streams import append_to_stream
from parlour.shared.storage.urls import store_at
from parlour.worker.runtime import batch
from parlour.worker.runtime.context import SiteState
from parlour.worker.runtime.jobs import JobRunner
from parlour.worker.runtime.leases import Claim, Leases
from parlour.worker.runtime.partition import Partition
from tests.support.site import eventually
from tests.support.tallies import CHESS_FINISHED, Tallies, key

RECEIVER = keys.in_partition("other", "commands")


class OneWorker:
    def __init__(self, store, claim):
        site = SiteState(Settings(), 1, reachable_until=2**60)
        self.store = store
        self.partition = Partition("tallies", "w", site, Claim.from_reply(claim), Tallies)
        self.batches = batch.BatchRunner(store, site, JobRunner("w", store))
        self.batches.add(self.partition)

    async def append(self, sender, **fields):
        entry = wire.encode(commands.CommandBatch(sender, [CHESS_FINISHED], **fields))
        return (await self.store.call(*append_to_stream("tallies", entry))).decode()

    async def run_batch(self):
        await self.batches.run_batch(time.monotonic())

    def mail(self, table):
        self.partition.context.outbox.send("other", commands.RequestTableStatus(table, "p"))


@pytest.fixture
async def worker(shared_redis):
    shared_redis.client.flushall()
    async with store_at(shared_redis.url) as store:
        yield OneWorker(store, await store.call(*Leases("w", store).claim_call("tallies")))


def tables_mailed(redis):
    batches = [decode_command_batch(fields[b"parcel"]) for _, fields in redis.xrange(RECEIVER)]
    return [command.table for each in batches for command in each.commands]


async def test_mail_waits_to_share_the_next_batch_of_a_busy_gateway(worker, monkeypatch):
    monkeypatch.setattr(batch, "_LONGEST_GATHERING_SECONDS", 2)
    await worker.append("gateway", window_ms=2000)
    await worker.run_batch()
    mail = await worker.append("t0", number=1)
    running = asyncio.create_task(worker.run_batch())
    await eventually(lambda: worker.partition.cursor == mail)
    await worker.append("gateway", window_ms=2000)
    await running
    assert await worker.store.call("GET", key("chess")) == b"3"


async def test_mail_is_applied_even_if_the_gateway_never_writes_again(worker):
    await worker.append("gateway", window_ms=10**9)
    await worker.run_batch()
    await worker.append("t0", number=1)
    await worker.run_batch()
    assert await worker.store.call("GET", key("chess")) == b"2"


async def test_the_commit_itself_delivers_mail_and_only_once(worker, shared_redis):
    worker.mail("0-a")
    commit = worker.partition.commit(heartbeat=False, direct_mail=True)
    assert await worker.store.call(*commit) and not await worker.store.call(*commit)
    assert tables_mailed(shared_redis.client) == ["0-a"]
    assert not shared_redis.client.exists(key("outbox"))


async def test_mail_for_a_damaged_stream_is_kept_and_not_overtaken(worker, shared_redis):
    redis = shared_redis.client
    redis.set(RECEIVER, "not a stream")
    worker.mail("0-a")
    await worker.run_batch()
    assert redis.llen(key("outbox")) == 1
    redis.delete(RECEIVER)
    worker.mail("0-b")
    for _ in range(2):
        await worker.append("gateway")
        await worker.run_batch()
    assert tables_mailed(redis) == ["0-a", "0-b"]
    assert not redis.exists(key("outbox"))


async def test_a_timer_in_an_idle_partition_does_not_wait_for_a_heartbeat(worker, monkeypatch):
    monkeypatch.setattr(batch, "_HEARTBEAT_SECONDS", 3600)
    partition = worker.partition
    await worker.run_batch()
    due = partition.clock.now + 20
    partition.timers.set("chess", due)
    partition.committed(await worker.store.call(*partition.commit(heartbeat=False)))
    # Only this worker's own commit can tell it that the time has come.
    async with asyncio.timeout(60):
        while partition.clock.settled < due:
            await worker.run_batch()
