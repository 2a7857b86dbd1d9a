"""A worker that has lost a partition, and does not know it, reads what the next holder wrote."""

import asyncio

import pytest

from parlour.shared.model.partitions import partition_names
from parlour.shared.storage import keys
from tests.support.playing import move
from tests.support.site import eventually


async def replace_worker_as_it_reads(site, monkeypatch, key, cause_read):
    """Hold up the worker's next read of a key, and start another worker that takes its leases.

    Returns the event that lets the first go on.
    """
    pipeline, reading, resume = site.store.pipeline, asyncio.Event(), asyncio.Event()

    async def held_up(calls):
        if not reading.is_set() and any(call[:2] == ("LRANGE", key) for call in calls):
            reading.set()
            await resume.wait()
        return await pipeline(calls)

    monkeypatch.setattr(site.store, "pipeline", held_up)
    site.stack.push_async_callback(site.stop_worker)
    site.stack.callback(resume.set)
    await cause_read()
    await reading.wait()
    leases = [keys.in_partition(it, "lease") for it in partition_names(site.settings.partitions)]
    site.redis.client.delete(keys.WORKERS, keys.CURRENT_WORKERS, *leases)
    await site.start_worker()
    return resume


@pytest.mark.parametrize("request_type", ["watch", "take_back"])
async def test_a_log_that_another_worker_has_changed_is_not_used(
    site, monkeypatch, caplog, logged_errors, request_type
):
    client = await site.client()
    table = await client.create("pisti", 2, bots=1)
    for _ in range(3):
        await move(client, table)
    await client.next_prompt(table)
    socket, seq = await site.socket(token=client.token), table.seq
    fields = {"after": seq - 1} if request_type == "watch" else {}

    def ask():
        return socket.tell(request_type, table=table.id, **fields)

    resume = await replace_worker_as_it_reads(site, monkeypatch, keys.table_log(table.id), ask)
    if request_type == "watch":
        for _ in range(3):
            await move(client, table)
    else:
        await client.take_back(table)
    resume.set()
    await eventually(lambda: "Letting go of partition" in caplog.text)
    assert not logged_errors
