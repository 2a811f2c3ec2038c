"""Repeated matrix games: the prisoner's dilemma and rock-paper-scissors."""

from plyground_plugins.games.matrix.classics import Dilemma, RockPaperScissors

__all__ = ["Dilemma", "RockPaperScissors"]
