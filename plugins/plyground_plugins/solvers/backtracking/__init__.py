"""Backtracking search over any model, with the textbook's heuristics as switches."""

from plyground_plugins.solvers.backtracking.search import Backtracking
from plyground_plugins.solvers.backtracking.state import State

__all__ = ["Backtracking", "State"]
