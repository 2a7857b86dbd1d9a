"""Reads partitions' archive streams through their consumer group.

An entry is deleted when it is acknowledged, so a stream's length is its backlog.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...shared.storage import keys
from ...shared.storage.archive_queue import ERASURE, HISTORY, TABLE
from ...shared.storage.store import Script, Store, StoreError

_ENTRIES_AT_ONCE = 256
_LEAST_FROM_A_STREAM = 8

# KEYS: stream.  ARGV: count, then the kinds of entry to take.
# Whoever holds the partition reads as the same consumer, and so begins with what the last holder
# took and never acknowledged. A backup leaves the group out, so it is made whenever it is missing.
# An entry of any other kind stays pending for a newer release, and is passed over.
_TAKE = Script(
    """
redis.pcall('XGROUP', 'CREATE', KEYS[1], 'archivers', '0', 'MKSTREAM')
local known, taken, from = {}, {}, '0'
for at = 2, #ARGV do known[ARGV[at]] = true end
while from and #taken < tonumber(ARGV[1]) do
  local read = redis.call('XREADGROUP', 'GROUP', 'archivers', 'holder',
    'COUNT', ARGV[1] - #taken, 'STREAMS', KEYS[1], from)
  local entries = read and read[1] and read[1][2] or {}
  for _, entry in ipairs(entries) do
    if not entry[2] or known[entry[2][1]] then table.insert(taken, entry) end
  end
  if from == '>' then from = nil else from = #entries > 0 and entries[#entries][1] or '>' end
end
return taken
""",
    when_full=True,
)
# KEYS: stream.  ARGV: the entries' ids.
_ACKNOWLEDGE = Script(
    """
redis.call('XACK', KEYS[1], 'archivers', unpack(ARGV))
redis.call('XDEL', KEYS[1], unpack(ARGV))
""",
    when_full=True,
)


class Entry(NamedTuple):
    partition: str
    id: bytes
    kind: bytes
    subject: str


async def backlogs(store: Store, partitions: Sequence[str]) -> dict[str, int]:
    """For those of these partitions that have any."""
    lengths = await store.pipeline([("XLEN", keys.archive_stream(it)) for it in partitions])
    return {
        partition: length
        for partition, length in zip(partitions, lengths, strict=True)
        if length and not isinstance(length, StoreError)
    }


async def take(store: Store, partitions: Sequence[str]) -> list[Entry]:
    count = max(_LEAST_FROM_A_STREAM, _ENTRIES_AT_ONCE // len(partitions))
    replies = await store.pipeline_with_one_flush(
        [_TAKE([keys.archive_stream(it)], count, TABLE, HISTORY, ERASURE) for it in partitions]
    )
    entries = []
    for partition, taken in zip(partitions, replies, strict=True):
        if isinstance(taken, StoreError):
            raise taken
        for entry_id, fields in taken:
            # An entry that somebody deleted while it was pending has no fields.
            kind, subject = (fields or [b"", b""])[:2]
            entries.append(Entry(partition, entry_id, kind, subject.decode(errors="replace")))
    return entries


async def acknowledge(store: Store, entries: Iterable[Entry]) -> None:
    """Any entry for which this fails is only taken again."""
    ids = defaultdict(list)
    for entry in entries:
        ids[keys.archive_stream(entry.partition)].append(entry.id)
    await store.pipeline_with_one_flush([_ACKNOWLEDGE([it], *ids[it]) for it in ids])
