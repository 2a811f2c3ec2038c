"""Lloyd's algorithm, run by scikit-learn a step at a time."""

import warnings
from collections.abc import Generator
from typing import Any, Literal

import numpy as np

from plyground import Attempt, Outcome, Problem, Solver, Step, needs_extra, option
from plyground_plugins.solvers.data.kmeans.points import Clustering, Matrix, Points
from plyground_plugins.solvers.data.kmeans.problem import Kmeans

#: Starts are tried on at most this many points, and values of k on at most that many.
_FOR_STARTS, _FOR_K = 10_000, 1500
_MOST_SUGGESTED = 10
#: Each call has a cost of its own, so nobody who is not watching gets single steps.
_STRIDE = 25
#: The centres have settled when their squared moves come to this share of the variance.
_SETTLED = 1e-4


class Lloyd(Solver[Points, Clustering]):
    """Gives each point to its nearest centre, moves each centre to their mean, and repeats."""

    start: Literal["spread", "random"] = option("spread", "The first centres: k-means++, or any")
    tries: int = option(10, "How many starts to try, keeping the best", least=1, most=1000)
    seed: int = option(
        0, "Picks the starts, so a table always gives one result", least=0, most=9999
    )

    @classmethod
    def objection(cls, problem: Problem[Any, Any]) -> str | None:
        return None if isinstance(problem, Kmeans) else "it only finds clusters"

    def prepare(self, problem: Problem[Points, Clustering]) -> None:
        with needs_extra("data"):
            from sklearn import cluster, exceptions, metrics
        self._cluster, self._metrics = cluster, metrics
        warnings.simplefilter("ignore", exceptions.ConvergenceWarning)  # about repeated points

    def solve(self, attempt: Attempt[Points]) -> Generator[Step, None, Outcome[Clustering]]:
        assert isinstance(attempt.problem, Kmeans)
        points, rng = attempt.instance.at, np.random.default_rng(self.seed)
        silhouettes = self._silhouettes(_sample(points, _FOR_K, rng), attempt)
        k = attempt.problem.k or max(silhouettes, key=silhouettes.__getitem__, default=1)
        sample = _sample(points, _FOR_STARTS, rng)
        start, centres = self._best_start(sample, k, rng, attempt)
        if attempt.watched:
            yield Step("improve", "silhouettes", silhouettes)
            yield from self._replay(sample, start, centres)
        tolerance = 0.0 if len(sample) == len(points) else _SETTLED
        while True:
            found = self._run(points, centres, _STRIDE, tolerance)
            centres = found.cluster_centers_
            attempt.counters["iterations"] += found.n_iter_
            if (has_settled := found.n_iter_ < _STRIDE) or attempt.expired():
                answer = _in_order(centres, found.labels_, found.inertia_, silhouettes)
                return Outcome("solved" if has_settled else "gave up", answer)

    def _run(self, points: Matrix, centres: Matrix, steps: int, tolerance: float = 0.0) -> Any:
        settings = {"init": centres, "n_init": 1, "max_iter": steps, "tol": tolerance}
        return self._cluster.KMeans(len(centres), **settings).fit(points)

    def _best_start(
        self, points: Matrix, k: int, rng: np.random.Generator, attempt: Attempt[Points]
    ) -> tuple[Matrix, Matrix]:
        """The first centres that led to the least inertia, and where they ended."""
        trials = []
        for seed in rng.integers(2**31, size=self.tries):
            if self.start == "spread":
                start = self._cluster.kmeans_plusplus(points, k, random_state=seed)[0]
            else:
                start = points[rng.choice(len(points), k, replace=False)]
            trials.append((self._run(points, start, 300), start))
            attempt.counters["iterations"] += trials[-1][0].n_iter_
            if attempt.expired():
                break
        best, start = min(trials, key=lambda trial: trial[0].inertia_)
        return start, best.cluster_centers_

    def _replay(self, points: Matrix, centres: Matrix, end: Matrix) -> Generator[Step, None, None]:
        yield Step("improve", "centres", centres.tolist())
        for _ in range(300):
            yield Step("improve", "labels")
            if np.allclose(centres, end, rtol=1e-9, atol=0):
                return
            centres = self._run(points, centres, 1).cluster_centers_
            yield Step("improve", "centres", centres.tolist())

    def _silhouettes(self, points: Matrix, attempt: Attempt[Points]) -> dict[int, float]:
        """For each k, how much nearer points are to their own cluster than to the next."""
        most = min(_MOST_SUGGESTED, len(np.unique(points, axis=0)), len(points) - 1)
        distances, found = self._metrics.pairwise_distances(points - points.mean(axis=0)), {}
        for k in range(2, most + 1):
            labels = self._cluster.KMeans(k, n_init=4, random_state=self.seed).fit_predict(points)
            if len(set(labels)) > 1:
                score = self._metrics.silhouette_score(distances, labels, metric="precomputed")
                found[k] = round(float(score), 6)
            if attempt.expired():
                break
        return found


def _sample(points: Matrix, most: int, rng: np.random.Generator) -> Matrix:
    return points if len(points) <= most else points[rng.choice(len(points), most, replace=False)]


def _in_order(
    centres: Matrix, labels: Any, inertia: float, silhouettes: dict[int, float]
) -> Clustering:
    """Clusters are numbered as their first points come, whichever start found them."""
    firsts = np.full(len(centres), len(labels))
    np.minimum.at(firsts, labels, np.arange(len(labels)))
    order = np.argsort(firsts, kind="stable")
    return Clustering(centres[order], np.argsort(order)[labels], float(inertia), silhouettes)
