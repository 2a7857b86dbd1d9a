"""The built-in games. This list is the only place outside a game's folder that names it."""

from typing import Any

from parlour import Game

from . import bidwhist, blotto, gin, pisti, words

BUILT_IN: tuple[Game[Any], ...] = tuple(
    vars(folder)["GAME"]
    for folder in (pisti, gin, bidwhist, words, blotto)
    if "GAME" in vars(folder)
)
