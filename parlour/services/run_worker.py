"""What `parlour worker` runs. It loads nothing of the gateway."""

import asyncio
import contextlib

from ..shared.settings import Settings
from ..worker.service import Worker
from .logs import tell_operator
from .preparing import serve_metrics, tune_garbage_collector
from .process import starting
from .stores import external_store


async def run_worker(settings: Settings, stop: asyncio.Event) -> None:
    serve_metrics(settings)
    async with contextlib.AsyncExitStack() as stack:
        async with starting(stop):
            store = await stack.enter_async_context(external_store(settings))
        worker = Worker(settings, store)
        await worker.start(stop)
        if stop.is_set():
            return
        tell_operator(settings, f"Worker {worker.id} is using {store.address}")
        tune_garbage_collector()
        await run_with_watchdog(worker, stop)


async def run_with_watchdog(worker: Worker, stop: asyncio.Event) -> None:
    with worker.watchdog.installed():
        await worker.run(stop)
