"""The gateway's entry point: puts its parts together, runs them, and stops them in order."""

import asyncio
import contextlib
import errno
import logging
import secrets
import socket
import time
from collections.abc import Awaitable, Callable

from websockets.frames import CloseCode

from ..shared import metrics
from ..shared.archive.archive import archive_at
from ..shared.archive.reader import TableReader
from ..shared.model.partitions import partition_names
from ..shared.process import process_id, sleep_unless_stopped
from ..shared.settings import Settings, StartupError
from ..shared.storage.site import open_site
from ..shared.storage.startup import retry_at_startup
from ..shared.storage.store import TIMEOUT_SECONDS, Store
from . import heartbeat
from .auth.passwords import Passwords
from .auth.tokens import Tokens
from .clients import ClientResolver
from .context import GatewayContext
from .http.app import create_app
from .http.server import BACKLOG, HttpServer
from .limits import AddressLimits
from .listings import ListingCache
from .offline_files import OfflineFiles
from .relay import Relay
from .replays import ReplayCache
from .side_process import SideProcess
from .sockets.connection import Connection

_SHUTDOWN_SECONDS = 1
_CHECKS_AT_ONCE = 500
_RESTART_SECONDS = 1

log = logging.getLogger(__name__)


def listen_on(host: str, port: int) -> socket.socket:
    """Bind the port. Call this before starting anything else, so that a taken one fails early."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = f"Port {port} is taken. Stop what is using it, or choose another with --port."
        else:
            why = (error.strerror or "").partition(" (while")[0]
            advice = f"Cannot listen on {host}:{port} ({why}). Check --host and --port."
        raise StartupError(advice) from None


async def _keep_running(loop: Callable[[], Awaitable[None]]) -> None:
    """Run a gateway's loop, and again if it fails, so that no fault ends the process."""
    while True:
        try:
            return await loop()
        except Exception:
            log.exception("A task of the gateway failed, and is started again.")
        await asyncio.sleep(_RESTART_SECONDS)


class Gateway:
    """Call `start`, and then `run`."""

    def __init__(self, settings: Settings, store: Store, listener: socket.socket) -> None:
        self.id = process_id()
        side_process, archive = SideProcess(), archive_at(settings.database_url, "gateway")
        self.context = context = GatewayContext(
            settings=settings,
            store=store,
            archive=archive,
            tables=TableReader(store, archive),
            relay=Relay(self.id, store),
            tokens=Tokens(settings, secrets.token_hex(32)),
            clients=ClientResolver(settings),
            limits=AddressLimits(settings),
            passwords=Passwords(store),
            listings=ListingCache(store),
            offline_files=OfflineFiles(settings),
            replays=ReplayCache(side_process),
            side_process=side_process,
            partitions=settings.partitions,
        )
        metrics.SOCKETS.set_function(lambda: len(context.relay.listeners))
        self._listener = listener
        self._connections: set[Connection] = set()
        self._http = HttpServer(
            create_app(context),
            on_upgrade=lambda: Connection(context, self._connections),
            first_request_seconds=settings.hello_seconds,
        )

    async def start(self) -> None:
        """Join the site that the store holds. Raises `StartupError` if that cannot be done."""
        await retry_at_startup(self.context.store, self._join_site)

    async def _join_site(self) -> None:
        context = self.context
        context.partitions = await open_site(context.store, context.partitions)
        await heartbeat.sync_site_key(context)
        await heartbeat.check_players_partitioned(context)

    @property
    def has_workers(self) -> bool:
        """Whether a worker has been heard from for every partition."""
        return self.context.relay.has_heard(partition_names(self.context.partitions))

    async def run(self, stop: asyncio.Event) -> None:
        context = self.context
        async with asyncio.TaskGroup() as group:
            relaying = [
                group.create_task(_keep_running(lambda: context.relay.forward_batches(stop))),
                group.create_task(_keep_running(context.relay.write_commands)),
                group.create_task(_keep_running(context.listings.poll)),
            ]
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(context.relay.subscribed.wait(), TIMEOUT_SECONDS)
            await self._http.start(self._listener)
            await heartbeat.store_address(context, self._listener.getsockname()[1])
            group.create_task(
                _keep_running(lambda: heartbeat.send_heartbeats(context, stop, self._on_cut_off))
            )
            await _keep_running(lambda: self._expire_idle_until(stop))
            # The relay stops first, so that workers are not told who is leaving. They see this
            # gateway lapse instead, and so know that its players did not choose to go.
            for task in relaying:
                task.cancel()
            await self._disconnect_clients()
        await context.side_process.close()
        await heartbeat.deregister(context)
        if context.archive:
            await context.archive.close()

    async def _expire_idle_until(self, stop: asyncio.Event) -> None:
        while not stop.is_set():
            await sleep_unless_stopped(stop, min(1, self.context.settings.hello_seconds / 2))
            await self._check_timeouts()
            self.context.limits.forget_idle()

    async def _check_timeouts(self) -> None:
        self._http.check_timeouts(time.monotonic())
        for count, connection in enumerate(list(self._connections)):
            if count % _CHECKS_AT_ONCE == 0:
                await asyncio.sleep(0)
                now = time.monotonic()
            if connection in self._connections:
                connection.check_timeouts(now)

    def _on_cut_off(self) -> None:
        # If only this gateway has lost Redis, its players' clocks are running: they must move on.
        self._close_sockets("This gateway cannot reach Redis.")

    def _close_sockets(self, reason: str) -> None:
        for connection in list(self._connections):
            connection.close(CloseCode.SERVICE_RESTART, reason)

    async def _disconnect_clients(self) -> None:
        self._http.close()
        self._close_sockets("This gateway is stopping.")
        deadline = time.monotonic() + _SHUTDOWN_SECONDS
        while (self._connections or self._http.has_connections) and time.monotonic() < deadline:
            await asyncio.sleep(0.02)
        self._http.abort()
        for connection in list(self._connections):
            connection.abort()
