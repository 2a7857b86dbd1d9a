"""Gin Rummy."""

from .rules import Gin

GAME = Gin()
