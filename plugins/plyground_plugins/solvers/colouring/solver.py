"""The fast solver of colourings and timetables."""

from collections.abc import Generator
from importlib import import_module
from typing import Any

from plyground import Attempt, Outcome, Problem, Solver, Step
from plyground_plugins.solvers.colouring.base import Colours, GraphProblem


class DsaturTabu(Solver[Any, Colours]):
    """Alternates DSATUR, which proves a count least, with tabu search, which lowers it."""

    @classmethod
    def objection(cls, problem: Problem[Any, Any]) -> str | None:
        return None if isinstance(problem, GraphProblem) else "it only colours graphs"

    def prepare(self, problem: Problem[Any, Colours]) -> None:
        import_module("numpy")

    def solve(self, attempt: Attempt[Any]) -> Generator[Step, None, Outcome[Colours]]:
        from plyground_plugins.solvers.colouring.searches import Searches

        problem = attempt.problem
        assert isinstance(problem, GraphProblem)
        return problem.descend(attempt, Searches(problem.graph(attempt.instance)).decide)
