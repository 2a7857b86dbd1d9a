"""Brings a finished table back from the archive, for commands that name it.

The commands wait in memory while a job reads the table, and are then applied again. Nothing goes
back into Redis unless the table changes. If the worker dies meanwhile, clients ask again.
"""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ...shared.archive.archive import Archive
from ...shared.archive.errors import ArchiveError
from ...shared.archive.rows import CHAT, REQUESTS
from ...shared.protocol.commands import ClientRequest, Command, Subscribe, TableRecalled
from ...shared.protocol.wire import Watch
from ...shared.refusals import Refusal
from ..runtime.context import PartitionContext
from ..runtime.jobs import ExclusiveJob
from ..runtime.publisher import SocketId

if TYPE_CHECKING:
    from ...shared.archive.queries import Queries


class TableMissing(Refusal):
    """Redis lacks the table, or its log. The archive may have it."""

    def __init__(self, table: str) -> None:
        super().__init__("unknown_table")
        self.table = table


class Recalled(NamedTuple):
    record: bytes
    packed_log: bytes
    requests: list[bytes]
    chat: list[bytes]


class Recalls:
    def __init__(self, context: PartitionContext, archive: Archive | None) -> None:
        #: What has been read for the next batch. None if the archive has no such table.
        self.fetched: dict[str, Recalled | ArchiveError | None] = {}
        #: The same, for the batch that is being applied.
        self.ready: dict[str, Recalled | ArchiveError | None] = {}
        self._context = context
        self._archive = archive
        self._waiting: dict[str, list[tuple[str, Command]]] = {}
        # The watches that a gateway has withdrawn in this batch, and that it may yet renew.
        self._withdrawn: dict[tuple[str, SocketId | None], Command] = {}

    def wait_for(self, table: str, sender: str, command: Command) -> bool:
        """Keep the command until the archive has been asked. False if asking cannot help."""
        if self._archive is None or not self._archive.exists or table in self.ready:
            return False
        command = self._withdrawn.pop((table, _watcher(sender, command)), command)
        self._waiting.setdefault(table, []).append((sender, command))
        fetch = partial(self._fetch, self._archive, table)
        # A job from before the partition was last claimed would answer to another `Recalls`.
        self._context.jobs.append(ExclusiveJob(("recall", table), self, fetch))
        return True

    def may_have(self, table: str) -> bool:
        """Whether there is an archive, which has not just answered about this table."""
        exists = self._archive is not None and self._archive.exists
        answered = table in self.ready and not isinstance(self.ready[table], ArchiveError)
        return exists and not answered

    def why_not_recalled(self, missing: TableMissing) -> Refusal:
        """The refusal for a table that is still missing after the archive has been asked."""
        answer = self.ready.get(missing.table)
        if isinstance(answer, ArchiveError):
            return Refusal("unavailable")
        return Refusal("site_fault") if answer else missing

    def choose_tables(self) -> list[str]:
        """Make what has been fetched `ready`. Redis must be asked too, in case it has more now."""
        if self.fetched or self.ready or self._withdrawn:
            self.ready, self.fetched, self._withdrawn = self.fetched, {}, {}
        return list(self.ready)

    def take_ready_commands(self) -> list[tuple[str, Command]]:
        return [each for table in self.ready for each in self._waiting.pop(table, ())]

    def forget_watch(self, table: str, socket: SocketId) -> None:
        if waiting := self._waiting.get(table):
            waiting[:] = [it for it in waiting if _watcher(*it) != socket]

    def forget_gateway(self, gateway: str) -> None:
        """A watch that the gateway then renews still gets the answer to its request."""
        for table, waiting in self._waiting.items():
            for sender, command in list(waiting):
                if sender == gateway and (socket := _watcher(sender, command)):
                    waiting.remove((sender, command))
                    self._withdrawn.setdefault((table, socket), command)

    async def _fetch(self, archive: Archive, table: str) -> Command:
        try:
            self.fetched[table] = await archive.read(
                partial(_read, table, self._context.clock.wall)
            )
        except ArchiveError as error:
            self.fetched[table] = error
        return TableRecalled(table)


def _watcher(sender: str, command: Command) -> SocketId | None:
    if isinstance(command, Subscribe) or (
        isinstance(command, ClientRequest) and isinstance(command.request, Watch)
    ):
        return sender, command.socket
    return None


async def _read(table: str, now: int, queries: "Queries") -> Recalled | None:
    record = (await queries.records([table])).get(table)
    if record is None:
        return None
    lists = await queries.attachments(table, (REQUESTS, CHAT), now)
    requests, chat = (lists.get(name, b"").splitlines() for name in (REQUESTS, CHAT))
    return Recalled(record, await queries.log(table) or b"", requests, chat)
