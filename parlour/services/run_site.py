"""What `parlour serve` runs: a gateway and a worker in one process."""

import asyncio
import contextlib
import socket

from ..discovery.addresses import lan_addresses, lan_banner
from ..discovery.mdns import announce
from ..gateway.service import Gateway, listen_on
from ..shared.process import sleep_unless_stopped
from ..shared.settings import Settings
from ..shared.tasks import run_unless_stopped
from ..worker.service import Worker
from .logs import tell_operator
from .preparing import serve_metrics, tune_garbage_collector
from .process import starting
from .run_gateway import address_of
from .run_worker import run_with_watchdog
from .stores import store_for_serve, with_default_archive

_EVERY_ADDRESS = "0.0.0.0"


async def run_site(settings: Settings, stop: asyncio.Event) -> None:
    serve_metrics(settings)
    with listen_on(_EVERY_ADDRESS if settings.lan else settings.host, settings.port) as listener:
        port = listener.getsockname()[1]
        async with contextlib.AsyncExitStack() as stack:
            async with starting(stop):
                store, about_store = await stack.enter_async_context(store_for_serve(settings))
            settings = with_default_archive(settings)
            worker, gateway = Worker(settings, store), Gateway(settings, store, listener)
            if settings.lan:
                gateway.context.lan_address = next(iter(lan_addresses(port)), None)
            await worker.start(stop)
            await run_unless_stopped(gateway.start(), stop)
            tune_garbage_collector()
            async with asyncio.TaskGroup() as group:
                group.create_task(gateway.run(stop))
                group.create_task(run_with_watchdog(worker, stop))
                while not gateway.has_workers and not stop.is_set():
                    await sleep_unless_stopped(stop, 0.02)
                if not stop.is_set():
                    await _announce_site(settings, listener, about_store, stop)


async def _announce_site(
    settings: Settings, listener: socket.socket, about_store: str, stop: asyncio.Event
) -> None:
    port = listener.getsockname()[1]
    tell_operator(settings, f"Parlour is running at {address_of(listener)}")
    if settings.lan:
        tell_operator(settings, lan_banner(port))
    tell_operator(settings, f"{about_store}\nPress Ctrl-C to stop.")
    if settings.lan:
        await announce(port, stop)
