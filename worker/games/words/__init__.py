"""Word building on a shared grid."""

from .rules import Words

GAME = Words()
