"""Makes tables and solves them."""

import numpy as np

from plyground import Attempt, Source
from plyground.options import configure
from plyground_plugins.solvers.data.kmeans import Kmeans, Lloyd
from plyground_plugins.solvers.data.regression import LeastSquares, Regression


def as_csv(names, rows):
    return "\n".join(",".join(map(str, row)) for row in [names, *rows]) + "\n"


def run(kind, solver, text, options, watch=None):
    problem = configure(kind, options)
    (instance,) = problem.read(Source(text if isinstance(text, bytes) else text.encode()))
    solver.prepare(problem)
    outcome = solver.run(Attempt(problem, instance, watched=bool(watch)), watch)
    return {"status": outcome.status, "reason": outcome.reason, **problem.report(instance, outcome)}


def fit(text, solver=None, watch=None, **options):
    return run(Regression, solver or LeastSquares(), text, options, watch)


def cluster(text, watch=None, **options):
    return run(Kmeans, Lloyd(), text, options, watch)


def blobs(centres, each=30, spread=0.5):
    """Points about each centre in turn."""
    rng = np.random.default_rng(1)
    return np.concatenate([rng.normal(at, spread, (each, len(at))) for at in centres]).round(4)
