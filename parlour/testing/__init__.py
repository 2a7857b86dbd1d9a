"""Tools for testing a game with no server."""

from ..shared.refusals import Refusal
from .table import LocalTable

__all__ = ["LocalTable", "Refusal"]
