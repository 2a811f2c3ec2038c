"""Polygon art: a few translucent polygons that evolve towards a picture."""

from plyground_plugins.solvers.art.annealing import Annealing
from plyground_plugins.solvers.art.genetic import Genetic
from plyground_plugins.solvers.art.problem import Art

__all__ = ["Annealing", "Art", "Genetic"]
