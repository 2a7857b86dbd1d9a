"""The worker process. This is where each kind of partition is registered with its handler."""

import asyncio
import contextlib
from collections.abc import Iterable
from functools import partial
from typing import Any

from ..shared import metrics
from ..shared.archive.archive import archive_at
from ..shared.archive.reader import TableReader
from ..shared.model.partitions import (
    DAILY_KIND,
    LOBBY_KIND,
    PLAYERS_KIND,
    TABLES_KIND,
    TOURNAMENTS_KIND,
    PartitionKind,
)
from ..shared.process import process_id
from ..shared.rules.game import Game
from ..shared.settings import Settings
from ..shared.storage.site import open_site
from ..shared.storage.startup import retry_at_startup
from ..shared.storage.store import Store
from ..shared.tasks import cancel_and_wait, run_unless_stopped
from .archiving.archiver import Archiver
from .bots.choosing import MoveChooser
from .bots.reviewing import Reviewer
from .daily import DailyHandler
from .games import BUILT_IN
from .lobby import LobbyHandler
from .player_handler import PlayerHandler
from .push.sender import PushSender
from .rules.registry import GameRegistry
from .runtime.context import SiteState
from .runtime.handler import HandlerFactory
from .runtime.leases import Roster
from .runtime.loop import PartitionLoop
from .tables.handler import TablesHandler
from .tournaments.handler import TournamentsHandler


class Worker:
    def __init__(
        self, settings: Settings, store: Store, games: Iterable[Game[Any]] = BUILT_IN
    ) -> None:
        """`games` run inline. An operator's games come from the settings, and never do."""
        self.id = process_id()
        self.site = SiteState(settings, settings.partitions)
        self._store = store
        self._archive = archive_at(settings.database_url, "worker")
        self._games = GameRegistry(settings, store, games)
        self._push = PushSender(settings, store)
        runners = self._games.runners
        handlers: dict[PartitionKind, HandlerFactory] = {
            LOBBY_KIND: partial(LobbyHandler, games=runners, push=self._push),
            PLAYERS_KIND: partial(PlayerHandler, games=runners, push=self._push),
            TABLES_KIND: partial(
                TablesHandler,
                games=runners,
                bots=MoveChooser(store, settings.bot_effort),
                archive=self._archive,
            ),
            TOURNAMENTS_KIND: partial(TournamentsHandler, games=runners, store=store),
            DAILY_KIND: partial(DailyHandler, games=runners),
        }
        self._loop = PartitionLoop(self.id, store, self.site, handlers, self._refresh_games)
        #: The partitions that this worker holds, by name.
        self.held = self._loop.held
        #: Whoever owns the process installs this, since it needs a signal.
        self.watchdog = self._loop.watchdog
        metrics.PARTITIONS.set_function(lambda: len(self.held))
        metrics.SET_ASIDE.set_function(
            lambda: sum(len(each.context.set_aside.items) for each in list(self.held.values()))
        )

    async def start(self, stop: asyncio.Event | None = None) -> None:
        """Raises `StartupError` if the store, a game or a rules server cannot be used.

        Returns early if `stop` is set, since a game may take long to load.
        """
        started = False
        try:
            started = await run_unless_stopped(self._start(), stop or asyncio.Event())
        finally:
            if not started:
                await self._games.close()

    async def _start(self) -> None:
        await self._games.prepare()
        await retry_at_startup(self._store, self._join_site)

    async def _join_site(self) -> None:
        self.site.partitions = await open_site(self._store, self.site.partitions)
        await self._games.refresh()
        await self._games.install_configured_servers()

    async def run(self, stop: asyncio.Event) -> None:
        async with contextlib.AsyncExitStack() as stack:
            stack.push_async_callback(self._games.close)
            stack.push_async_callback(self._push.close)
            if self._archive:
                await stack.enter_async_context(self._archive)
                archiver = Archiver(self.id, self.site, self._store, self._archive)
                stack.push_async_callback(cancel_and_wait, [asyncio.create_task(archiver.run())])
            tables, effort = TableReader(self._store, self._archive), self.site.settings.bot_effort
            reviewer = Reviewer(self._store, tables, self._games.runners, effort)
            stack.push_async_callback(cancel_and_wait, [asyncio.create_task(reviewer.run())])
            await self._loop.run(stop)

    async def _refresh_games(self, roster: Roster) -> None:
        store_may_be_new = roster.joined or roster.partitions is None
        if store_may_be_new or roster.rules_revision != self._games.revision:
            await self._games.refresh()
