"""Tic-tac-toe."""

from plyground_plugins.games.tictactoe.game import TicTacToe

__all__ = ["TicTacToe"]
