"""An operator's changes. They go through the streams, so each partition keeps its one writer."""

import asyncio
import contextlib
from typing import Any, Literal

import orjson

from ..gateway.auth.passwords import hasher
from ..gateway.records import read_players_by_id
from ..shared.model.ids import is_player_id, is_table_id, random_code, random_id
from ..shared.model.partitions import LOBBY, partition_names, partition_of, partition_of_player
from ..shared.model.players import INVITATION_DAYS, invitation_digest
from ..shared.model.tables import ReplyTo
from ..shared.protocol import wire
from ..shared.protocol.batches import FrameBatch
from ..shared.protocol.commands import (
    AccountAction,
    ChangeAccount,
    Command,
    CommandBatch,
    CreateInvitation,
    EndTable,
    ResolveSetAside,
)
from ..shared.protocol.player_text import checked_name
from ..shared.refusals import Refusal
from ..shared.settings import StartupError
from ..shared.storage import keys
from ..shared.storage.store import Store
from ..shared.storage.streams import append_to_stream
from ..shared.storage.usernames import find_usernames, player_of
from .preflight import partition_count
from .status import live_processes

_TIMEOUT_SECONDS = 15


class AdminClient:
    """Asks the workers for a change. Each method returns a line to show the operator.

    Use a new client for each change: it has one request id, and a repeated id is not applied.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._reply = ReplyTo(f"admin-{random_id(8)}", 0, random_id(12))

    async def invite(self) -> str:
        code = random_code(4)
        await self._request(LOBBY, CreateInvitation(invitation_digest(code), self._reply))
        address = (await self._store.call("GET", keys.ADDRESS) or b"").decode()
        # Scripts take the code from the end of the one line.
        return (
            f"Send {address}/account?invitation={code} to the player. "
            f"Invitation, good for one account within {INVITATION_DAYS} days: {code}"
        )

    async def admit(self, who: str) -> str:
        return f"{await self._change_account('admit', who)} is invited."

    async def reset_password(self, who: str) -> str:
        password = random_code(3)
        name = await self._change_account("reset", who, password=hasher.hash(password))
        return f"{name} is signed out everywhere, and has the new password: {password}"

    async def rename(self, who: str, name: str) -> str:
        return f"Renamed to {await self._change_account('rename', who, name=checked_name(name))}."

    async def ban(self, who: str, *, banned: bool) -> str:
        name = await self._change_account("ban" if banned else "unban", who)
        return f"{name} is {'banned' if banned else 'no longer banned'}."

    async def set_moderator(self, who: str, *, moderator: bool) -> str:
        name = await self._change_account("add_moderator" if moderator else "remove_moderator", who)
        return f"{name} is {'a' if moderator else 'not a'} moderator."

    async def moderators(self) -> str:
        ids = [each.decode() for each in await self._store.call("SMEMBERS", keys.MODERATORS)]
        records = (await read_players_by_id(self._store, ids)).values()
        return "\n".join(sorted(f"{it.name} ({it.id})" for it in records)) or "No moderators."

    async def end_table(self, table: str) -> str:
        if not is_table_id(table, await partition_count(self._store)):
            raise Refusal("unknown_table")
        await self._request(partition_of(table), EndTable(table, self._reply))
        return f"Table {table} has ended."

    async def resolve_set_aside(self, item: str, action: Literal["retry", "drop"]) -> str:
        partition = item.partition(":")[0]
        if partition not in partition_names(await partition_count(self._store)):
            raise Refusal("unknown_set_aside")
        await self._request(partition, ResolveSetAside(item, action, self._reply))
        if action == "drop":
            return f"Dropped {item}."
        return f"Trying {item} again. If it fails, `parlour status` will list it again."

    async def _change_account(
        self, action: AccountAction, who: str, name: str = "", password: str = ""
    ) -> str:
        # An id comes first, or someone could shield a player by taking their id as a username.
        player = who
        if not (is_player_id(who) and await self._store.call("EXISTS", keys.player(who))):
            found = await self._store.call(*find_usernames(who, exact=True))
            if not found:
                raise StartupError("No account has that name. For a guest, give the player's id.")
            player = player_of(found[0])
        change = ChangeAccount(action, player, self._reply, name, password)
        answer = await self._request(partition_of_player(player), change)
        return f"{answer['player']['name']} ({player})"

    async def _request(self, partition: str, command: Command) -> Any:
        store, sender = self._store, self._reply.gateway
        if not await live_processes(store, keys.WORKERS):
            raise StartupError("No worker is running there. Start the site first.")
        messages = store.listen(keys.gateway_channel(sender), _TIMEOUT_SECONDS)
        with contextlib.suppress(TimeoutError):
            async with contextlib.aclosing(messages), asyncio.timeout(_TIMEOUT_SECONDS):
                async for payload in messages:
                    if payload is None:
                        await store.call(
                            *append_to_stream(
                                partition, wire.encode(CommandBatch(sender, [command]))
                            )
                        )
                        continue
                    for _, _, frame in FrameBatch.decode(payload).deliveries():
                        answer = orjson.loads(frame)
                        if answer["type"] == "error":
                            raise StartupError(answer["message"])
                        return answer
        raise StartupError("No worker answered. The change will be made when one is back.")
