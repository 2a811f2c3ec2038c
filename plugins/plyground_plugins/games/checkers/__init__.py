"""English checkers."""

from plyground_plugins.games.checkers.game import Checkers

__all__ = ["Checkers"]
