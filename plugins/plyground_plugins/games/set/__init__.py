"""SET."""

from plyground_plugins.games.set.game import Set

__all__ = ["Set"]
