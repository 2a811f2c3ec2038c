"""Runner, a platform game."""

from plyground_plugins.games.runner.game import Runner

__all__ = ["Runner"]
