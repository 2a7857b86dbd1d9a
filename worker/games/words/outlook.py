"""What each letter in each empty cell would score, for a player who knows certain words."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from string import ascii_lowercase
from typing import TypeAlias

from .dictionary import slurs
from .lexicon import BLANK, Lexicon
from .runs import ACROSS, DIRECTIONS, DOWN, Cell, Run, runs_within, stretch_through

Grid: TypeAlias = Sequence[str]
# For each letter, the words that it would make.
Words: TypeAlias = dict[str, list[str]]


class Outlook:
    """Remembers its look-ups, so it serves for one move."""

    def __init__(self, known: Lexicon, scored: Collection[str], min_length: int) -> None:
        self._known, self._scored, self._min_length = known, scored, min_length
        self._completions: dict[Run, Words] = {}

    def words_at(self, grid: Grid, cell: Cell, taken: Collection[str] = ()) -> Words:
        """The words, at most one each way, that letters score here once `taken` have gone too."""
        scoring: Words = {}
        for direction in DIRECTIONS:
            for letter, words in self._completing(stretch_through(grid, cell, direction)).items():
                earlier = scoring.get(letter, [])
                for word in words:
                    if word not in taken and word not in earlier:
                        scoring[letter] = [*earlier, word]
                        break
        return scoring

    def best_at(self, grid: Grid, cell: Cell, taken: Collection[str] = ()) -> int:
        return max(map(points, self.words_at(grid, cell, taken).values()), default=0)

    def _completing(self, stretch: Run) -> Words:
        if stretch not in self._completions:
            found = self._completions[stretch] = {}
            for run in runs_within(stretch, self._min_length):
                for word in self._known.matching(run.letters):
                    if word not in self._scored:
                        found.setdefault(word[run.before], []).append(word)
        return self._completions[stretch]


def points(words: Sequence[str]) -> int:
    return sum(map(len, words))


def empty_cells(grid: Grid) -> list[Cell]:
    return [
        (row, col) for row, line in enumerate(grid) for col, at in enumerate(line) if at == BLANK
    ]


def with_letter(grid: Grid, cell: Cell, letter: str) -> list[str]:
    row, col = cell
    return [*grid[:row], grid[row][:col] + letter + grid[row][col + 1 :], *grid[row + 1 :]]


def ends_of_runs(grid: Grid, cell: Cell) -> Iterator[Cell]:
    """The empty cells whose words change when this one is filled."""
    for direction, (down, right) in ((ACROSS, (0, 1)), (DOWN, (1, 0))):
        letters, before = stretch_through(grid, cell, direction)
        for step in (-before - 1, len(letters) - before):
            row, col = cell[0] + step * down, cell[1] + step * right
            if 0 <= row < len(grid) and 0 <= col < len(grid[0]):
                yield row, col


def decent_letters(grid: Grid, cell: Cell) -> list[str]:
    """The letters that complete no slur here, not even inside a longer word."""
    barred = {
        slur[run.before]
        for direction in DIRECTIONS
        for run in runs_within(stretch_through(grid, cell, direction), 2)
        for slur in _slur_lexicon().matching(run.letters)
    }
    return [letter for letter in ascii_lowercase if letter not in barred]


@cache
def _slur_lexicon() -> Lexicon:
    return Lexicon(slurs())
