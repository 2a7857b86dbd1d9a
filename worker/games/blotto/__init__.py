"""Colonel Blotto."""

from .rules import Blotto

GAME = Blotto()
