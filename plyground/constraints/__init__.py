"""Constraint problems: state one as a `Model`, and any of the general solvers can take it.

>>> model = Model()
>>> model.add("xyz", range(1, 14))
>>> model.require(lambda x, y: x < y, "x", "y")
>>> model.require(lambda x, y, z: x * x + y * y == z * z, "x", "y", "z")
>>> solve(model).answer
{'x': 3, 'y': 4, 'z': 5}
"""

from plyground.constraints.display import ConstraintDisplay
from plyground.constraints.model import (
    AllDifferent,
    Assignment,
    Constraint,
    Model,
    Relation,
    Variable,
)
from plyground.constraints.solving import (
    ConstraintProblem,
    ConstraintSolver,
    Found,
    OutOfReach,
    Search,
    solutions,
    solve,
)
from plyground.constraints.tracker import Tracker

__all__ = [
    "AllDifferent", "Assignment", "Constraint", "ConstraintDisplay", "ConstraintProblem",
    "ConstraintSolver", "Found", "Model", "OutOfReach", "Relation", "Search", "Tracker",
    "Variable", "solutions", "solve",
]  # fmt: skip
