"""The things to cluster, and a clustering of them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from plyground_plugins.solvers.charts import figure

Matrix = NDArray[np.float64]
Labels = NDArray[np.int64]

#: A cluster is described by at most this many things, each this many deviations from the whole.
_TRAITS, _NOTABLE = 4, 0.4
_BLOCK = 4096


class Clustering(NamedTuple):
    centres: Matrix
    labels: Labels
    inertia: float
    #: The mean silhouette for each k that was tried.
    silhouettes: dict[int, float]

    @property
    def suggested(self) -> int | None:
        return max(self.silhouettes, key=self.silhouettes.__getitem__, default=None)


@dataclass(frozen=True, eq=False)
class Points(ABC):
    #: A row for each, in the space where distances are measured.
    at: Matrix
    #: What each is called, if the table says.
    names: list[str] | None
    axes: list[str]
    left_out: list[dict[str, Any]]
    notes: list[str]

    @abstractmethod
    def describe(self, members: NDArray[np.bool_]) -> dict[str, Any]:
        """What sets some of them apart: `description` in words, and the figures behind it."""


@dataclass(frozen=True, eq=False)
class Measurements(Points):
    """The rows of a wide table."""

    #: In the table's own units.
    values: Matrix
    means: Matrix
    spreads: Matrix

    def describe(self, members: NDArray[np.bool_]) -> dict[str, Any]:
        centre, spreads = members @ self.values / members.sum(), self.spreads
        leads = (centre - self.means) / np.where(spreads > 0, spreads, np.inf)
        traits = [
            f"{'high' if leads[i] > 0 else 'low'} {self.axes[i]} ({figure(centre[i])})"
            for i in np.argsort(-np.abs(leads).round(9), kind="stable")[:_TRAITS]
            if abs(leads[i]) >= _NOTABLE
        ]
        return {
            "description": ", ".join(traits) or "near the average in everything",
            "centre": dict(zip(self.axes, centre.tolist(), strict=True)),
        }


def blocks(points: Matrix) -> Iterator[slice]:
    """A few rows at a time. Making copies of a large table takes longer than the sums on it."""
    return (slice(start, start + _BLOCK) for start in range(0, len(points), _BLOCK))


def moments(points: Matrix) -> tuple[Matrix, Matrix]:
    """Each column's mean and standard deviation, which is exactly 0 if it never varies."""
    first, count = points[0], len(points)
    means = first + sum((points[rows] - first).sum(axis=0) for rows in blocks(points)) / count
    squares = sum(((points[rows] - means) ** 2).sum(axis=0) for rows in blocks(points))
    return means, np.sqrt(squares / count)


def nearest(points: Matrix, centres: Matrix) -> Labels:
    middle = centres.mean(axis=0)  # far from the origin, the squares would drown the differences
    offsets = centres - middle
    return np.asarray(((offsets**2).sum(axis=1) - 2 * (points - middle) @ offsets.T).argmin(axis=1))
