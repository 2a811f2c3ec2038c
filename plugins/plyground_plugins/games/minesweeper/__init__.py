"""Minesweeper."""

from plyground_plugins.games.minesweeper.game import Minesweeper

__all__ = ["Minesweeper"]
