"""The games that a worker can run: those built in, the operator's, and the site's rules servers."""

import logging
from collections.abc import Iterable
from typing import Any

from ...shared.protocol import wire
from ...shared.rules.errors import RulesError
from ...shared.rules.game import Game
from ...shared.settings import Settings, StartupError
from ...shared.storage import keys
from ...shared.storage.store import Script, Store
from ..games import FIRST_RELEASE
from .discovery import TAKES_PLACE
from .http import RulesClient, Unreachable, install, installed
from .http.client import is_address, server_address
from .http.runner import HttpRunner
from .http.servers import REVISION
from .python_runners import PythonRunners
from .runner import RulesRunner

# KEYS: games, site.  ARGV: the rules servers' revision, then pairs of id and description.
# Describing by an old revision would bring back a game that has just been removed.
# A key of the wrong type holds no description, so nothing is lost by replacing it.
_DESCRIBE = Script(
    f"""
if (redis.call('HGET', KEYS[2], '{REVISION}') or '') == ARGV[1] then
  if redis.call('TYPE', KEYS[1]).ok ~= 'hash' then redis.call('DEL', KEYS[1]) end
  redis.call('HSET', KEYS[1], unpack(ARGV, 2))
end
""",
    when_full=True,
)

log = logging.getLogger(__name__)


class GameRegistry:
    def __init__(self, settings: Settings, store: Store, built_in: Iterable[Game[Any]]) -> None:
        self._python = PythonRunners(settings, built_in)
        #: Changed in place, so that partitions can keep a reference to it.
        self.runners: dict[str, RulesRunner] = {}
        #: The revision of the rules servers in `runners`. It changes with each added or removed.
        self.revision: bytes | None = None
        self._settings = settings
        self._store = store
        self._client = RulesClient()

    async def prepare(self) -> None:
        """Load the Python games. Raises `StartupError`."""
        await self._python.load()

    async def install_configured_servers(self) -> None:
        """A server that is away does not stop the worker, if the site knows it already."""
        settings = self._settings
        for url in map(server_address, filter(is_address, settings.rules_sources())):
            try:
                await install(self._store, self._client, url, settings.rules_secret or None)
            except (Unreachable, RulesError) as error:
                if all(each.url != url for each in await installed(self._store)):
                    raise StartupError(f"Cannot install the rules server: {error}") from None
                log.warning("Keeping what was known of a rules server: %s", error)

    async def refresh(self) -> None:
        """Read the site's rules servers, and store every game's description for the gateways."""
        revision = await self._store.call("HGET", keys.SITE, REVISION)
        servers = [HttpRunner(each.game, self._client) for each in await installed(self._store)]
        runners = self._by_id(servers)
        self.runners.clear()
        self.runners.update(runners)
        described = [
            word
            for rank, (game_id, runner) in enumerate(self.runners.items())
            for word in (game_id, wire.encode([rank, runner.description]))
        ]
        await self._store.call(*_DESCRIBE([keys.GAMES, keys.SITE], revision or "", *described))
        self.revision = revision

    async def close(self) -> None:
        await self._python.close()
        await self._client.close()

    def _by_id(self, servers: Iterable[RulesRunner]) -> dict[str, RulesRunner]:
        """An operator's Python game wins over a rules server, and both over a built-in game."""
        built_in = {runner.description.id: runner for runner in self._python.built_in}
        for game_id, runner in built_in.items():
            runner.provider = None if game_id in FIRST_RELEASE else "built_in"
        own: dict[str, RulesRunner] = {}
        for runner in (*self._python.operators, *servers):
            own.setdefault(runner.description.id, runner)
        for game_id, runner in own.items():
            runner.provider = "operator" if game_id in FIRST_RELEASE else None
            runner.replaces = built_in.get(game_id)
            known = self.runners.get(game_id)
            if runner.replaces and not (known and known.replaces):
                log.info(TAKES_PLACE, game_id)
        return built_in | own
