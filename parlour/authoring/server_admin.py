"""Adds, lists and removes a site's rules servers. Each function returns the text to print."""

import asyncio
import secrets

from ..shared.engine import play
from ..shared.rules.errors import RulesError
from ..shared.settings import StartupError
from ..shared.storage import keys
from ..shared.storage.store import Store
from ..worker.rules.http import Installed, RulesClient, Unreachable, install, installed, uninstall
from ..worker.rules.http.servers import is_built_in
from .sources import as_startup_error


async def add_server(store: Store, url: str, secret: str | None) -> str:
    known = {each.secret for each in await installed(store)}
    async with RulesClient() as client:
        with as_startup_error():
            record = await install(store, client, url, secret)
        game = record.game
        lines = [f"Installed {game.id}, version {game.version}, from {record.url}"]
        if is_built_in(game.id):
            lines.append("It takes the place of the built-in game with that id.")
        if not secret and record.secret not in known:
            lines.append(f"Give its server this secret: PARLOUR_RULES_SECRET={record.secret}")
        try:
            table = play.new_table(game, secrets.token_hex(32), {})
            await client.consult(game, "trial", table, game.seats[0], None)
        except (Unreachable, RulesError) as error:
            lines.append(f"It cannot start a game yet: {error}.")
    return "\n".join(lines)


async def list_servers(store: Store, with_secrets: bool) -> str:
    if not (records := await installed(store)):
        return "No rules servers are installed. Add one with: parlour rules add URL"
    async with RulesClient() as client:
        states = await asyncio.gather(*(_state_of(client, each) for each in records))
    rows = [("game", "version", "address", *["secret"] * with_secrets, "state")]
    for each, state in zip(records, states, strict=True):
        game = each.description
        rows.append((game.id, game.version, each.url, *[each.secret] * with_secrets, state))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


async def remove_game(store: Store, game_id: str) -> str:
    served = [each.description.id for each in await installed(store)]
    # Its record may be one that `installed` cannot read.
    was_served = await store.call("HEXISTS", keys.RULES, game_id)
    if not await uninstall(store, game_id):
        ids = ", ".join(served) or "none"
        raise StartupError(f"No game {game_id} is installed. The rules servers' games are: {ids}.")
    if not was_served:
        return (
            f"Took the Python game {game_id} out of the lobby, but any worker that still has it "
            "will put it back. Drop its --rules or uninstall its package first."
        )
    return f"Removed {game_id}. Its unfinished tables are paused until it is added again."


async def _state_of(client: RulesClient, record: Installed) -> str:
    try:
        description = await client.describe(record.url, record.secret)
    except (Unreachable, RulesError) as error:
        return f"down: {error}"
    return "up" if description == record.description else "changed: add it again"
