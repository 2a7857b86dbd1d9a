"""Bid Whist."""

from .rules import BidWhist

GAME = BidWhist()
