"""Counts the people who are playing each game at listed tables, for the lobby page."""

from collections import Counter

from ...shared.model.tables import TableSummary
from ...shared.storage import keys
from ..runtime.context import PartitionContext


class HeadCount:
    def __init__(self, context: PartitionContext) -> None:
        self._context = context
        self._by_table: dict[str, tuple[str, int]] = {}
        self._by_game: Counter[str] = Counter()
        self._changed: set[str] = set()

    def restore(self, listed: list[TableSummary], stored: dict[bytes, bytes]) -> None:
        """After a claim. Corrects the stored counts, which the first release does not keep up."""
        for summary in listed:
            if people := _people_at(summary):
                self._by_table[summary.table] = summary.game, people
                self._by_game[summary.game] += people
        for game in {*self._by_game, *(each.decode(errors="replace") for each in stored)}:
            if stored.get(game.encode()) != b"%d" % self._by_game[game]:
                self._changed.add(game)

    def note(self, table: str, summary: TableSummary | None) -> None:
        """`summary` is None for a table that is not, or no longer, listed."""
        game, before = self._by_table.pop(table, ("", 0))
        people = _people_at(summary) if summary else 0
        if summary and people:
            game, _ = self._by_table[table] = summary.game, people
        if people != before:
            self._by_game[game] += people - before
            self._changed.add(game)

    def end_batch(self) -> None:
        while self._changed:
            game = self._changed.pop()
            if count := self._by_game[game]:
                self._context.write("HSET", keys.PLAYING, game, count)
            else:
                self._context.write("HDEL", keys.PLAYING, game)


def _people_at(summary: TableSummary) -> int:
    """The players of a challenge, which lasts for days, are seldom there."""
    return len(summary.players) if summary.status == "playing" and summary.clock != "leisure" else 0
