"""Two ways to the weights with the least squared error."""

from collections.abc import Generator
from typing import Any

import numpy as np

from plyground import Attempt, Outcome, Problem, Solver, Step, option
from plyground_plugins.solvers.data.regression.model import Fit, Observations
from plyground_plugins.solvers.data.regression.problem import Regression

Steps = Generator[Step, None, Outcome[Fit]]


class _Fitter(Solver[Observations, Fit]):
    @classmethod
    def objection(cls, problem: Problem[Any, Any]) -> str | None:
        return None if isinstance(problem, Regression) else "it only fits regressions"


class LeastSquares(_Fitter):
    """Finds the best fit in one step of linear algebra."""

    def solve(self, attempt: Attempt[Observations]) -> Steps:
        data = attempt.instance.standard
        weights = np.linalg.lstsq(data.x, data.y, rcond=1e-10)[0].astype(float)
        fit = data.fit(weights, float(np.mean((data.y - data.x @ weights) ** 2)))
        if attempt.watched:
            yield Step("improve", value=fit)
        return Outcome("solved", fit)


class GradientDescent(_Fitter):
    """Begins with a flat line, and keeps stepping down the slope of the error."""

    rate: float = option(0.1, "The step, as a share of the longest safe one", least=0, most=100)
    momentum: float = option(0.5, "How much of the last step is kept", least=0, most=0.999)
    tolerance: float = option(1e-8, "Stop when the slope is this slight", least=0)
    steps: int = option(1_000_000, "The most steps to take", least=1)

    def solve(self, attempt: Attempt[Observations]) -> Steps:
        data = attempt.instance.standard
        # The error depends on the rows only through these, so a step costs the same for a million.
        among, with_target = data.correlations, data.x.T @ data.y / len(data.y)
        length = 2 * self.rate / max(1.0, float(np.linalg.eigvalsh(among)[-1]))
        weights = velocity = np.zeros(len(with_target))
        while True:
            slope = among @ weights - with_target
            error = float(1 + weights @ (slope - with_target))
            if error > 1e6:
                return Outcome("gave up", reason="the steps overshoot ever more; lower the rate")
            if attempt.watched:
                yield Step("improve", value=data.fit(weights, error))
            if np.abs(slope).max() <= self.tolerance:
                return Outcome("solved", data.fit(weights, error))
            if attempt.counters["steps"] >= self.steps or attempt.expired():
                return Outcome("gave up", data.fit(weights, error))
            velocity = self.momentum * velocity - length * slope
            weights = weights + velocity
            attempt.counters["steps"] += 1
