"""Searches for a path through any space of states, where every move costs the same."""

from plyground_plugins.solvers.paths.informed import AStar, Deepening
from plyground_plugins.solvers.paths.space import Given, Moves, PathProblem, Search, Space
from plyground_plugins.solvers.paths.uninformed import BreadthFirst, DepthFirst

__all__ = [
    "AStar", "BreadthFirst", "Deepening", "DepthFirst", "Given", "Moves", "PathProblem", "Search",
    "Space",
]  # fmt: skip
