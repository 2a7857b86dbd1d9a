"""Gives out usernames, so that no two are the same or look alike."""

import contextlib
from collections.abc import Sequence
from typing import Any

from ...shared.model.format import UNREADABLE
from ...shared.model.players import decode_player
from ...shared.refusals import Refusal
from ...shared.storage import keys
from ...shared.storage.store import Call
from ...shared.storage.usernames import find_usernames, folded_username, player_of, username_entry
from ...shared.storage.wrong_types import is_wrong_type, or_default
from ..runtime.context import PartitionContext
from ..runtime.reads import BatchLookup, Read, raise_if_refused
from .lookalikes import lookalike_forms, speaks_for_site

_FORMS_PER_NAME = 2
_INDEXED_PER_BATCH = 500


def _lookalike_entries(name: str, player: str) -> list[str]:
    return [f"{form}\t{index}\t{player}" for index, form in enumerate(lookalike_forms(name))]


def _index(name: str, player: str) -> Call:
    first, second = _lookalike_entries(name, player)
    return ("ZADD", keys.LOOKALIKES, 0, first, 0, second)


def _find_lookalikes(form: str) -> list[Call]:
    start = form.encode() + b"\t"
    return [("ZRANGEBYLEX", keys.LOOKALIKES, b"[" + start, b"(" + start + b"\xff")]


class LookalikeIndexer:
    """Builds the index of look-alikes anew if it lacks any account, as in an older release's store.

    It takes turns: one batch reads a page of usernames, and the next reads their records.
    """

    def __init__(self, context: PartitionContext) -> None:
        self.running = False
        self._context = context
        self._after = b"-"
        self._page: list[bytes] = []

    def read_counts(self) -> Read:
        return Read([("ZCARD", keys.USERNAMES), ("ZCARD", keys.LOOKALIKES)], self._compare)

    def _compare(self, replies: Sequence[Any]) -> None:
        usernames, lookalikes = replies
        if is_wrong_type(usernames):
            # There is nothing to build it from. Each claim of a name fails, and is logged.
            return
        if or_default(usernames, 0) * _FORMS_PER_NAME != or_default(lookalikes, None):
            self.running = True
            self._context.write("DEL", keys.LOOKALIKES)

    def take_reads(self) -> list[Read]:
        if not self.running:
            return []
        if self._page:
            return [Read([("GET", keys.player(player_of(it))) for it in self._page], self._add)]
        call = ("ZRANGEBYLEX", keys.USERNAMES, self._after, "+", "LIMIT", 0, _INDEXED_PER_BATCH)
        return [Read([call], self._take_page)]

    def _take_page(self, replies: Sequence[Any]) -> None:
        raise_if_refused(replies)
        self._page, self.running = replies[0], bool(replies[0])

    def _add(self, replies: Sequence[Any]) -> None:
        for entry, stored in zip(self._page, replies, strict=True):
            # The entry has the name without its case, which will do if the record is damaged.
            name = entry.rpartition(b"\t")[0].decode(errors="replace")
            with contextlib.suppress(*UNREADABLE, TypeError):
                # A name is claimed a moment before the record has it.
                if folded_username(recorded := decode_player(stored).name) == name:
                    name = recorded
            if name:
                self._context.write(*_index(name, player_of(entry)))
        self._after, self._page = b"(" + self._page[-1], []


class Usernames:
    def __init__(self, context: PartitionContext) -> None:
        self.indexer = LookalikeIndexer(context)
        self._context = context
        # By folded username, the id of its owner, or None if it is free.
        self._owners = BatchLookup[str | None](
            lambda name: [find_usernames(name, exact=True)],
            lambda replies: player_of(replies[0][0]) if replies[0] else None,
        )
        # By form, the ids of those whose names have it. Older accounts may share one.
        self._lookalikes = BatchLookup[set[str]](
            _find_lookalikes, lambda replies: set(map(player_of, replies[0]))
        )
        self.lookups: list[BatchLookup[Any]] = [self._owners, self._lookalikes]

    def want(self, name: str) -> None:
        self._owners.want(folded_username(name))
        for form in lookalike_forms(name):
            self._lookalikes.want(form)

    def take(self, player: str, name: str, *, by_operator: bool = False) -> None:
        """Give the name to this player. They also keep any other until it is released."""
        if self._owners[folded_username(name)] not in (None, player):
            raise Refusal("username_taken")
        if not by_operator and speaks_for_site(name, self._context.site.settings.site_name):
            raise Refusal("username_reserved")
        if self.indexer.running:
            raise Refusal("unavailable")
        if any(self._lookalikes[form] - {player} for form in lookalike_forms(name)):
            raise Refusal("username_similar")
        self._add(player, name)

    def release(self, player: str, name: str, keeps: str) -> None:
        if self._owners[folded_username(name)] == player:
            self._owners[folded_username(name)] = None
        for form in lookalike_forms(name):
            self._lookalikes[form].discard(player)
        self._context.write("ZREM", keys.USERNAMES, username_entry(name, player))
        self._context.write("ZREM", keys.LOOKALIKES, *_lookalike_entries(name, player))
        if keeps:
            # The two names may have had entries in common.
            self._add(player, keeps)

    def _add(self, player: str, name: str) -> None:
        self._owners[folded_username(name)] = player
        for form in lookalike_forms(name):
            self._lookalikes[form].add(player)
        self._context.write("ZADD", keys.USERNAMES, 0, username_entry(name, player))
        self._context.write(*_index(name, player))
