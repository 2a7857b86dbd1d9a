"""A set of words that takes little memory and can fill in blanks."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from string import ascii_lowercase

BLANK = "."
_ONES_FOR = {
    letter: bytes(ord("1" if code == ord(letter) else "0") for code in range(256))
    for letter in ascii_lowercase
}


class _Shelf:
    """The words of one length, end to end in one string. A set of them is an int's bits."""

    def __init__(self, length: int, words: list[str]) -> None:
        self._length = length
        self._letters = "".join(words)
        self._all = (1 << len(words)) - 1

    @cached_property
    def _having(self) -> list[dict[str, int]]:
        """For each place in a word, the words that have each letter there."""
        columns = (self._letters[place :: self._length] for place in range(self._length))
        return [
            {letter: int(column.translate(ones), 2) for letter, ones in _ONES_FOR.items()}
            for column in (column[::-1].encode() for column in columns)
        ]

    def matching(self, pattern: str) -> list[str]:
        found = self._all
        for having, letter in zip(self._having, pattern, strict=True):
            if letter != BLANK:
                found &= having.get(letter, 0)
                if not found:
                    return []
        words = []
        while found:
            last = found.bit_length() - 1
            words.append(self._letters[last * self._length : (last + 1) * self._length])
            found ^= 1 << last
        return words[::-1]


class Lexicon:
    """Words of the letters a to z, each given once."""

    def __init__(self, words: Iterable[str]) -> None:
        by_length = defaultdict(list)
        for word in words:
            by_length[len(word)].append(word)
        self._shelves = {length: _Shelf(length, each) for length, each in by_length.items()}
        self._count = sum(map(len, by_length.values()))

    def __len__(self) -> int:
        return self._count

    def __contains__(self, word: str) -> bool:
        return word in self.matching(word)

    def matching(self, pattern: str) -> list[str]:
        """The words that fit a pattern such as `c.t`."""
        shelf = self._shelves.get(len(pattern))
        return shelf.matching(pattern) if shelf else []
