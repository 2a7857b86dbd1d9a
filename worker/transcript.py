"""A live table's log in the worker's memory. Left plain, it would be most of that memory."""

import zlib
from collections.abc import Iterable, Iterator

_MOST_PLAIN_BYTES = 2500
# A small window and little memory make a compressor quick to set up.
_WINDOW_BITS, _MEMORY_LEVEL = -12, 4
_COMMON_WORDS = (
    b'{"effect":"info","name":"score:0","value":0,"label":{"key":"score"}}],"seat":0,"action":"'
    b'","value":["]}\n{"seq":1,"effects":[{"effect":"move","from":"hand:0","to":"deck","cards":["'
    b'"]},{"effect":"say","text":{"key":"","args":{"who":0,"card":""}}},{"effect":"prompt","seat":1'
    b',"text":{"key":"your_turn"},"actions":[{"kind":"cards","name":"","from":"hand:1","options":["'
    b'"],"count":1,"to":"'
)


class Transcript:
    __slots__ = ("_folded", "_plain")

    def __init__(self, lines: Iterable[bytes] = ()) -> None:
        self._folded: tuple[bytes, ...] = ()
        self._plain = b""
        if joined := b"\n".join(lines):
            self.append(joined)

    def append(self, line: bytes) -> None:
        self._plain += line + b"\n"
        if len(self._plain) > _MOST_PLAIN_BYTES:
            folder = zlib.compressobj(
                1, wbits=_WINDOW_BITS, memLevel=_MEMORY_LEVEL, zdict=_COMMON_WORDS
            )
            self._folded += (folder.compress(self._plain) + folder.flush(),)
            self._plain = b""

    def __iter__(self) -> Iterator[bytes]:
        for chunk in self._folded:
            plain = zlib.decompressobj(_WINDOW_BITS, _COMMON_WORDS).decompress(chunk)
            yield from plain.splitlines()
        yield from self._plain.splitlines()
