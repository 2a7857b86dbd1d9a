"""An operator's changes. They go through the streams, so each partition keeps its one writer."""

import asyncio
import contextlib
from typing import Any

import msgspec

from ..gateway.passwords import hasher
from ..shared import keys, wire
from ..shared.batches import Batch
from ..shared.commands import Account, AccountAction, Command, EndTable, Invite, Parcel, post
from ..shared.names import checked_name, find_usernames, player_of
from ..shared.players import INVITATION_DAYS, invitation_digest
from ..shared.records import ReplyTo
from ..shared.refusals import Refusal
from ..shared.settings import StartupError
from ..shared.store import Store
from .overview import living

_PATIENCE_SECONDS = 15


def _code(groups: int) -> str:
    return "-".join(keys.random_id(4) for _ in range(groups))


class Office:
    """Good for one errand. Each returns what to tell the operator."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._reply = ReplyTo(f"admin-{keys.random_id(8)}", 0, keys.random_id(12))

    async def invite(self) -> str:
        code = _code(4)
        await self._ask(keys.LOBBY, Invite(invitation_digest(code), self._reply))
        return f"Invitation, good for one account within {INVITATION_DAYS} days: {code}"

    async def admit(self, who: str) -> str:
        return f"{await self._change('admit', who)} is invited."

    async def reset_password(self, who: str) -> str:
        password = _code(3)
        name = await self._change("reset", who, password=hasher.hash(password))
        return f"{name} is signed out everywhere, and has the new password: {password}"

    async def rename(self, who: str, name: str) -> str:
        return f"Renamed to {await self._change('rename', who, name=checked_name(name))}."

    async def ban(self, who: str, *, banned: bool) -> str:
        name = await self._change("ban" if banned else "unban", who)
        return f"{name} is {'banned' if banned else 'no longer banned'}."

    async def end_table(self, table: str) -> str:
        partitions = int(await self._store.call("HGET", keys.SITE, "partitions") or 0)
        if not keys.is_table_id(table, partitions):
            raise Refusal("unknown_table")
        await self._ask(keys.partition_of(table), EndTable(table, self._reply))
        return f"Table {table} has ended."

    async def _change(self, action: AccountAction, who: str, **fields: str) -> str:
        # An id comes first, or someone could shield a player by taking their id as a username.
        player = who
        if not (keys.is_player_id(who) and await self._store.call("EXISTS", keys.player(who))):
            found = await self._store.call(*find_usernames(who, exact=True))
            if not found:
                raise StartupError("No account has that name. For a guest, give the player's id.")
            player = player_of(found[0])
        answer = await self._ask(keys.LOBBY, Account(action, player, self._reply, **fields))
        return f"{answer['player']['name']} ({player})"

    async def _ask(self, partition: str, command: Command) -> Any:
        store, sender = self._store, self._reply.gateway
        if not await living(store, keys.WORKERS):
            raise StartupError("No worker is running there. Start the site first.")
        messages = store.listen(keys.gateway_channel(sender), _PATIENCE_SECONDS)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                async for payload in messages:
                    if payload is None:
                        await store.call(*post(partition, wire.encode(Parcel(sender, [command]))))
                        continue
                    for _, _, frame in Batch.decode(payload).deliveries():
                        answer = msgspec.json.decode(frame)
                        if answer["type"] == "error":
                            raise StartupError(answer["message"])
                        return answer
        raise StartupError("No worker answered. The change will be made when one is back.")
