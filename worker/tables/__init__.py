"""A table partition, and the rooms that live in it."""

from .tables import Tables

__all__ = ["Tables"]
