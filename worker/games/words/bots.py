"""The word game's bots."""

from parlour import Bot, Move, Sight

from .dictionary import all_words, common_words
from .lexicon import Lexicon
from .outlook import (
    Outlook,
    decent_letters,
    empty_cells,
    ends_of_runs,
    points,
    with_letter,
)
from .runs import NO_CLAIM, Cell

EASY_LOOKS_AT = 5
FREQUENT_LETTERS = "etaoinshr"
# How many placings the strong bot tests against the next player's best reply.
BEST_SCORING = 40
OTHERS = 40


def easy(sight: Sight) -> Move:
    """Takes the best common word in a few cells, with no thought for what it leaves."""
    if "claim" in sight.actions:
        return _claim(sight, common_words())
    grid, outlook = sight.view["grid"], _outlook(sight, common_words())
    cells = empty_cells(grid)
    worth = {}
    for cell in sight.random.sample(cells, min(EASY_LOOKS_AT, len(cells))):
        words = outlook.words_at(grid, cell)
        for letter in decent_letters(grid, cell):
            gain = points(words.get(letter, ()))
            worth[cell, letter] = (gain, letter in FREQUENT_LETTERS, sight.random.random())
    return _place(*max(worth, key=worth.__getitem__))


def strong(sight: Sight) -> Move:
    """Takes the most points, less the most that the next player could then take."""
    if "claim" in sight.actions:
        return _claim(sight, all_words())
    grid, outlook = sight.view["grid"], _outlook(sight, all_words())
    cells = empty_cells(grid)
    sight.random.shuffle(cells)
    words = {cell: outlook.words_at(grid, cell) for cell in cells}
    richest = {cell: max(map(points, words[cell].values()), default=0) for cell in cells}
    cells.sort(key=richest.__getitem__, reverse=True)

    def gain(placing: tuple[Cell, str]) -> int:
        return points(words[placing[0]].get(placing[1], ()))

    def margin(placing: tuple[Cell, str]) -> int:
        cell, letter = placing
        after, taken = with_letter(grid, cell, letter), words[cell].get(letter, ())
        changed = list(ends_of_runs(grid, cell))
        reply = max((outlook.best_at(after, each, taken) for each in changed), default=0)
        for other in cells:
            if richest[other] <= reply:
                break
            if other != cell and other not in changed:
                reply = max(reply, outlook.best_at(after, other, taken))
        return gain(placing) - reply

    decent = {cell: decent_letters(grid, cell) for cell in cells}
    placings = [(cell, letter) for cell in cells for letter in decent[cell]]
    placings.sort(key=gain, reverse=True)
    rest = placings[BEST_SCORING:]
    tested = placings[:BEST_SCORING] + sight.random.sample(rest, min(OTHERS, len(rest)))
    return _place(*max(tested, key=margin))


def _scored(sight: Sight) -> set[str]:
    grid = sight.view["grid"]
    return {"".join(grid[row][col] for row, col in mark["cells"]) for mark in sight.view["marks"]}


def _outlook(sight: Sight, known: Lexicon) -> Outlook:
    return Outlook(known, _scored(sight), sight.options["min_length"])


def _place(cell: Cell, letter: str) -> Move:
    return Move("place", {"row": cell[0], "col": cell[1], "letter": letter})


def _claim(sight: Sight, known: Lexicon) -> Move:
    scored = _scored(sight)
    words = [run for run in sight.choices("claim") if run in known and run not in scored]
    return Move("claim", max(words, key=len, default=NO_CLAIM))


LEVELS: dict[str, Bot] = {"easy": easy, "strong": strong}
