"""Games whose rules run on an HTTP server. docs/rules-servers.md is the contract."""

from .bodies import Reply
from .caller import RulesCaller
from .game import RemoteGame, scripted
from .reading import Unreachable
from .registry import Installed, install, installed, uninstall

__all__ = [
    "Installed",
    "RemoteGame",
    "Reply",
    "RulesCaller",
    "Unreachable",
    "install",
    "installed",
    "scripted",
    "uninstall",
]
