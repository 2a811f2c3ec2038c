"""The observations to fit, and a fit."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]


class Fit(NamedTuple):
    coefficients: list[float]
    intercept: float
    r2: float

    def predict(self, features: Vector) -> Vector:
        return np.asarray(features @ np.array(self.coefficients) + self.intercept)


@dataclass(frozen=True, eq=False)
class Observations:
    names: list[str]
    target: str
    #: A row for each observation.
    x: Vector
    y: Vector
    left_out: list[dict[str, Any]]
    notes: list[str]

    @cached_property
    def standard(self) -> "Standard":
        return Standard(self)


class Standard:
    """The same with every column at mean 0 and variance 1, so that units do not sway a solver."""

    def __init__(self, data: Observations) -> None:
        self._means, self._mean = data.x.mean(axis=0), float(data.y.mean())
        varies = np.ptp(data.x, axis=0) > 0
        self._spreads, self._spread = np.where(varies, data.x.std(axis=0), np.inf), data.y.std()
        self.x: Vector = data.x - self._means
        self.x /= self._spreads
        self.y: Vector = (data.y - self._mean) / self._spread

    @cached_property
    def correlations(self) -> Vector:
        return self.x.T @ self.x / len(self.y)

    def fit(self, weights: Vector, error: float) -> Fit:
        """In the table's own units, from standard weights and their mean squared error."""
        coefficients = weights * self._spread / self._spreads + 0.0
        return Fit(coefficients.tolist(), self._mean - float(coefficients @ self._means), 1 - error)
