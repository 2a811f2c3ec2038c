"""Pig, the dice game."""

from plyground_plugins.games.pig.game import Pig

__all__ = ["Pig"]
