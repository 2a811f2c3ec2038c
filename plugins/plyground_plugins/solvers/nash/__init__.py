"""Nash equilibria of two-player matrix games, in exact arithmetic."""

from plyground_plugins.solvers.nash.problem import Bimatrix
from plyground_plugins.solvers.nash.vertices import Vertices, symmetric_equilibrium

__all__ = ["Bimatrix", "Vertices", "symmetric_equilibrium"]
