"""Colour a graph or a map so that neighbours differ, in given colours or as few as can be found."""

from plyground_plugins.solvers.colouring.problem import Colouring
from plyground_plugins.solvers.colouring.solver import DsaturTabu

__all__ = ["Colouring", "DsaturTabu"]
