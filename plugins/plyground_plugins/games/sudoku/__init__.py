"""Sudoku, as a problem and as a game."""

from plyground_plugins.games.sudoku.game import Sudoku

__all__ = ["Sudoku"]
