"""Reads, solves and watches as the command does, but in this process."""

import re
from random import Random

from plyground import Attempt, Source, load_problem, load_solver
from tests.harness import ROOT

MANUAL = (ROOT / "docs/constraints.md").read_text(encoding="utf-8")


def manual_block(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def read(problem, content, name="", **options):
    content = content.encode() if isinstance(content, str) else content
    (instance,) = load_problem(problem, options).read(Source(content, name))
    return instance


def solved(problem, content, spec=None, *, name="", time=200, **options):
    """The JSON fields, with the status and the reason."""
    instance = read(problem, content, name, **options)
    problem = load_problem(problem, options)
    solver = load_solver(spec or problem.solver, problem)
    outcome = solver.run(Attempt(problem, instance, time, rng=Random(0)))
    return {"status": outcome.status, "reason": outcome.reason, **problem.report(instance, outcome)}
