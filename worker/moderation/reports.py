"""Takes players' reports, and keeps each until a moderator closes it."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from ...shared.model.moderation import PlayerReport, decode_report
from ...shared.model.tables import PlayerRef, ReplyTo, deleted_player
from ...shared.protocol import wire
from ...shared.refusals import Refusal
from ...shared.storage import keys
from ...shared.storage.store import Call, in_pairs
from ...shared.storage.wrong_types import items_or_empty
from ..players.directory import PlayerDirectory
from ..runtime.reads import BatchLookup, Read
from .granted import GrantedRequests

REPORTS_PER_HOUR = 5
# Guests may fill only half, so that a flood of them cannot shut members out.
MOST_OPEN_REPORTS = 500
_READ_INDEX: list[Call] = [("HGETALL", keys.REPORT_PLAYERS)]


def players_in(report: PlayerReport) -> list[str]:
    """The ids of everyone whom it names, beginning with the player who is reported."""
    refs: list[PlayerRef | None] = [report.player, report.reporter]
    if report.table:
        refs += [*report.table.players, *(line.player for line in report.table.chat)]
    return list(dict.fromkeys(ref.id for ref in refs if ref))


def _without_name(report: PlayerReport, player: str) -> PlayerReport:
    def erase(ref: PlayerRef) -> PlayerRef:
        return deleted_player(player) if ref.id == player else ref

    table = report.table and replace(
        report.table,
        players=[ref and erase(ref) for ref in report.table.players],
        chat=[replace(line, player=erase(line.player)) for line in report.table.chat],
    )
    return replace(
        report, reporter=erase(report.reporter), player=erase(report.player), table=table
    )


class Reports:
    def __init__(self, players: PlayerDirectory, granted: GrantedRequests) -> None:
        self._granted = granted
        self._players = players
        self._context = players.context
        # For each open report, its `players_in`.
        self._open: dict[str, list[str]] = {}
        self.stored = BatchLookup[PlayerReport](
            lambda report: [("HGET", keys.REPORTS, report)], lambda it: decode_report(it[0])
        )

    def read_index(self) -> Read:
        return Read(_READ_INDEX, self._restore)

    def _restore(self, replies: Sequence[Any]) -> None:
        [stored] = items_or_empty(_READ_INDEX, replies)
        words = [each.decode(errors="replace") for each in stored]
        self._open = {report: players.split(" ") for report, players in in_pairs(words)}

    def load_for(self, report: PlayerReport) -> None:
        self._granted.stored.want(report.reporter.id)
        self._players.want_records(*players_in(report))

    def file(self, report: PlayerReport, reply: ReplyTo) -> None:
        reporter = report.reporter
        earlier = self._granted.outcomes(reporter.id, "report")
        if reply.request not in earlier:
            room = MOST_OPEN_REPORTS if reporter.account else MOST_OPEN_REPORTS // 2
            if len(earlier) >= REPORTS_PER_HOUR or len(self._open) >= room:
                raise Refusal("too_many_reports")
            named = players_in(report)
            for player in named:
                if self._players.read(player).erased:
                    report = _without_name(report, player)
            self._granted.record(reporter.id, "report", reply.request)
            self._open[report.id] = named
            self._context.write("HSET", keys.REPORT_PLAYERS, report.id, " ".join(named))
            self._store(report)
        self._context.publisher.answer(reply, wire.Ok(reply.request))

    def close(self, report: str) -> str:
        """Returns the id of the player who was reported."""
        if report not in self._open:
            raise Refusal("unknown_report")
        self._context.write("HDEL", keys.REPORTS, report)
        self._context.write("HDEL", keys.REPORT_PLAYERS, report)
        return self._open.pop(report)[0]

    def load_naming(self, player: str) -> None:
        for report in self._naming(player):
            self.stored.want(report)

    def erase_name(self, player: str) -> None:
        # One that was filed in this batch has not been read, and was filed without the name.
        for report in filter(self.stored.__contains__, self._naming(player)):
            self._store(_without_name(self.stored[report], player))

    def _naming(self, player: str) -> list[str]:
        return [report for report, players in self._open.items() if player in players]

    def _store(self, report: PlayerReport) -> None:
        self.stored[report.id] = report
        self._context.write("HSET", keys.REPORTS, report.id, wire.encode(report))
