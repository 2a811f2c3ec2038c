"""Othello."""

from plyground_plugins.games.othello.game import Othello

__all__ = ["Othello"]
