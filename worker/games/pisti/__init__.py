"""Pişti, also called Bastra."""

from .rules import Pisti

GAME = Pisti()
