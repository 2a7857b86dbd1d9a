"""The rules servers that a site has installed, kept in Redis for every worker to read."""

import logging
import secrets

import msgspec
from msgspec import Struct

from ....shared.model.format import UNREADABLE
from ....shared.rules.description import Description
from ....shared.settings import StartupError
from ....shared.storage import keys
from ....shared.storage.store import Call, Script, Store, in_pairs
from ....shared.storage.wrong_types import items_or_empty
from ... import games
from .client import RulesClient, server_address
from .game import RemoteGame

#: The field of `keys.SITE` that changes whenever `keys.RULES` does.
REVISION = "rules"
MIN_SECRET_LENGTH = 16

# KEYS: rules, games, site.  ARGV: revision as read, new revision, id, record,
# 1 if the id is a built-in game's, ids to drop.
_INSTALL = Script(
    f"""
if (redis.call('HGET', KEYS[3], '{REVISION}') or '') ~= ARGV[1] then return 'changed' end
local listed = redis.call('HEXISTS', KEYS[2], ARGV[3]) - ARGV[5]
if listed > redis.call('HEXISTS', KEYS[1], ARGV[3]) then
  return 'taken'
end
redis.call('HSET', KEYS[1], ARGV[3], ARGV[4])
for index = 6, #ARGV do
  redis.call('HDEL', KEYS[1], ARGV[index])
  redis.call('HDEL', KEYS[2], ARGV[index])
end
redis.call('HSET', KEYS[3], '{REVISION}', ARGV[2])
return 'done'
"""
)
# KEYS: rules, games, site.  ARGV: new revision, id.
_UNINSTALL = Script(
    f"""
local found = redis.call('HDEL', KEYS[1], ARGV[2]) + redis.call('HDEL', KEYS[2], ARGV[2])
if found > 0 then redis.call('HSET', KEYS[3], '{REVISION}', ARGV[1]) end
return found
""",
    when_full=True,
)
_KEYS = (keys.RULES, keys.GAMES, keys.SITE)

log = logging.getLogger(__name__)


class Installed(Struct, frozen=True):
    url: str
    secret: str
    description: Description

    @property
    def game(self) -> RemoteGame:
        return RemoteGame(self.description, self.url, self.secret)


_decode = msgspec.json.Decoder(Installed).decode


async def installed(store: Store) -> list[Installed]:
    """In order of id. One that is damaged, or from a newer release, is logged and left out."""
    calls: list[Call] = [("HGETALL", keys.RULES)]
    [records], found = items_or_empty(calls, await store.pipeline(calls)), []
    for game_id, stored in sorted(in_pairs(records)):
        try:
            found.append(_decode(stored))
        except UNREADABLE as error:
            name = game_id.decode(errors="replace")
            log.warning("Skipped the rules server of %r, which cannot be read: %s", name, error)
    return found


async def install(
    store: Store, caller: RulesClient, url: str, secret: str | None = None
) -> Installed:
    """Add a server, or read its description again. It replaces any other with its id or address.

    Raises `StartupError` for a bad address, secret or id, and whatever `describe` raises.
    """
    url = server_address(url)
    if secret and len(secret) < MIN_SECRET_LENGTH:
        raise StartupError(f"A rules server's secret is at least {MIN_SECRET_LENGTH} characters.")
    # Workers that start together each install the same address, and must agree on its secret.
    while True:
        revision = await store.call("HGET", keys.SITE, REVISION) or b""
        here = [each for each in await installed(store) if each.url == url]
        chosen = secret or (here[0].secret if here else secrets.token_hex(32))
        record = Installed(url, chosen, await caller.describe(url, chosen))
        game_id = record.description.id
        encoded, built_in = msgspec.json.encode(record), int(is_built_in(game_id))
        stale = [each.description.id for each in here if each.description.id != game_id]
        outcome = await store.call(
            *_INSTALL(_KEYS, revision, _revision(), game_id, encoded, built_in, *stale)
        )
        if outcome == b"taken":
            raise StartupError(
                f"{url} calls its game {game_id}, which is a Python game here. Change its id, or "
                f"if no worker has that game any more, run: parlour rules remove {game_id}"
            )
        if outcome == b"done":
            return record


async def uninstall(store: Store, game_id: str) -> bool:
    """Take a game off the site, and say whether it was there. Its tables pause."""
    if is_built_in(game_id) and not await store.call("HEXISTS", keys.RULES, game_id):
        raise StartupError(f"{game_id} is built in, so it cannot be removed.")
    return bool(await store.call(*_UNINSTALL(_KEYS, _revision(), game_id)))


def is_built_in(game_id: str) -> bool:
    return any(game.id == game_id for game in games.BUILT_IN)


def _revision() -> str:
    return secrets.token_hex(8)
