"""The sliding puzzle, as a problem and as a game."""

from plyground_plugins.games.sliding.game import Sliding

__all__ = ["Sliding"]
