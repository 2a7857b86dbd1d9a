"""The lobby partition: the only writer of players, queues, challenges, results and ratings."""

from .lobby import Lobby

__all__ = ["Lobby"]
