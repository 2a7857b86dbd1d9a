"""Loads a site with real sockets that play whole games. `parlour bench` is its command line."""

from .crowd import Crowd, Plan, RateLimited
from .pace import HUMAN_PACE
from .tally import Report

__all__ = ["HUMAN_PACE", "Crowd", "Plan", "RateLimited", "Report"]
