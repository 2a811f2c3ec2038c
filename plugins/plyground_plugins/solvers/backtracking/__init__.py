"""Backtracking search over any model, with the textbook's heuristics as switches."""

from plyground_plugins.solvers.backtracking.search import Backtracking

__all__ = ["Backtracking"]
