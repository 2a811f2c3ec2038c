"""Fits the two learned evaluations of checkers to labelled positions."""

from itertools import pairwise
from typing import Any

import numpy as np
from checkers_selfplay import Examples, compiled
from numpy.typing import NDArray

from plyground.kernel import popcount, trailing_zeros
from plyground_plugins.games.checkers.kernel import network, patterns
from plyground_plugins.games.checkers.kernel.features import ALWAYS, BITS, FEATURES, THREAT
from plyground_plugins.games.checkers.kernel.network import SCALE
from plyground_plugins.games.checkers.kernel.patterns import FULL_BOARD, PATTERNS, WAYS
from plyground_plugins.games.checkers.kernel.rules import LAST_BIT, jumpers

Floats = NDArray[np.float32]
Learned = dict[str, NDArray[np.int16]]

BATCH = 1024
#: No weight of the network grows past this, so that its sums fit in 16 bits.
LARGEST = 3.0
RIDGE, ROUNDS = 12.0, 60


@compiled
def inputs(examples: Any) -> Any:
    """A row for each example, with 1 for each feature that is present."""
    rows = np.zeros((len(examples), FEATURES), np.float32)
    rows[:, ALWAYS] = 1
    for at, each in enumerate(examples):
        own, rival, kings, turn = each.own, each.rival, each.kings, np.int64(each.turn)
        threats = jumpers(rival, own, kings, 1 - turn)
        kinds = own & ~kings, own & kings, rival & ~kings, rival & kings, threats
        for kind in range(THREAT + 1):
            pieces = kinds[kind]
            while pieces:
                bit = trailing_zeros(pieces)
                rows[at, kind * BITS + (LAST_BIT - bit if turn else bit)] = 1
                pieces &= pieces - 1
    return rows


def _whole(numbers: NDArray[Any], scale: float) -> NDArray[np.int16]:
    return np.array(np.rint(numbers * scale), np.int16)


class Network:
    """The network in floating point, trained by Adam on the squared error of its values."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        first, second = network.FIRST, network.SECOND
        shapes = (FEATURES, first), (first, second), (second,), (second,)
        self._cuts = list(pairwise(np.cumsum([0, *map(np.prod, shapes)])))
        self._all = np.zeros(self._cuts[-1][1], np.float32)
        self.first, self.second, self.bias, self.output = (
            self._all[begin:end].reshape(shape)
            for (begin, end), shape in zip(self._cuts, shapes, strict=True)
        )
        for weights, spread in (self.first, 0.1), (self.second, 0.1), (self.output, 0.05):
            weights[:] = rng.normal(0, spread, weights.shape)

    def fit(self, examples: Examples, epochs: int, rate: float) -> None:
        """The rate warms up and then falls in a straight line to nothing."""
        mean, square = np.zeros_like(self._all), np.zeros_like(self._all)
        batches = len(examples) // BATCH
        for step in range(epochs * batches):
            if step % batches == 0:
                order = self._rng.permutation(len(examples))
            gradient = self._gradient(examples.take(order[step % batches * BATCH :][:BATCH]))
            mean += 0.1 * (gradient - mean)
            # The floor keeps idle weights clear of denormal numbers, which are slow.
            square += 0.005 * (gradient**2 + 1e-16 - square)
            mean[np.abs(mean) < 1e-20] = 0
            pace = rate * min((step + 1) / 200, 1) * (1 - step / (epochs * batches))
            self._all -= pace * (mean / np.sqrt(square) + 0.02 * self._all)
            np.clip(self._all, -LARGEST, LARGEST, out=self._all)

    def quantised(self) -> Learned:
        activity, weight = 2**network.ACTIVITY_BITS, 2**network.WEIGHT_BITS
        return {
            "first": _whole(self.first, activity),
            "second": _whole(self.second, weight),
            "bias": _whole(self.bias, activity),
            "output": _whole(self.output, weight),
        }

    def forward(self, batch: Examples) -> tuple[Floats, Floats, Floats, Floats]:
        """Each layer's activity, from the inputs to the values."""
        seen = inputs(batch)
        first = np.maximum(seen @ self.first, 0)
        second = np.maximum(first @ self.second + self.bias, 0)
        values = np.tanh(second @ self.output + batch["baseline"] / np.float32(SCALE))
        return seen, first, second, values

    def _gradient(self, batch: Examples) -> Floats:
        seen, first, second, values = self.forward(batch)
        # The 0.1 lets a value that is wrongly near 1 or -1 still be corrected.
        error = (values - batch["value"]) * (1.1 - values**2) / len(batch)
        at_second = np.outer(error, self.output) * (second > 0)
        at_first = at_second @ self.second.T
        at_first *= first > 0
        parts = seen.T @ at_first, first.T @ at_second, at_second.sum(axis=0), error @ second
        return np.concatenate([part.ravel() for part in parts])


def fit_patterns(examples: Examples) -> Learned:
    """Ridge regression on scores, solved by preconditioned conjugate gradients.

    An example counts for less as its value nears 1 or -1, where the exact score matters less.
    """
    digits = patterns.DIGITS.astype(np.float32)
    pieces = np.array_split(examples, len(examples) // 4096 + 1)
    ways = np.concatenate([(inputs(piece) @ digits).astype(np.uint16) for piece in pieces])
    values = np.clip(examples["value"], -0.98, 0.98).astype(np.float64)
    trust, fullness = (1.1 - values**2) ** 2, _fullness(examples)
    wanted = SCALE * np.arctanh(values) - examples["baseline"]

    weights = np.zeros((WAYS, 2))
    residual = _share_out(ways, fullness, trust * wanted)
    diagonal = _share_out(ways, fullness, trust) / 2 + RIDGE
    direction = residual / diagonal
    size = np.vdot(residual, direction)
    for _ in range(ROUNDS):
        scores = _scores(ways, fullness, direction)
        change = _share_out(ways, fullness, trust * scores) + RIDGE * direction
        stride = size / np.vdot(direction, change)
        weights += stride * direction
        residual -= stride * change
        size, before = np.vdot(residual, residual / diagonal), size
        direction = residual / diagonal + size / before * direction
    return {"weights": _whole(weights, patterns.GRAIN)}


@compiled
def _fullness(examples: Any) -> Any:
    return np.array([popcount(each.own | each.rival) / FULL_BOARD for each in examples])


@compiled
def _scores(ways: Any, fullness: Any, weights: Any) -> Any:
    scores = np.empty(len(ways))
    for at, share in enumerate(fullness):
        full = empty = 0.0
        for pattern in range(PATTERNS):
            way = patterns.STARTS[pattern] + ways[at, pattern]
            full, empty = full + weights[way, 0], empty + weights[way, 1]
        scores[at] = share * full + (1 - share) * empty
    return scores


@compiled
def _share_out(ways: Any, fullness: Any, amounts: Any) -> Any:
    """The transpose of `_scores`: each example's amount goes to the weights that it uses."""
    totals = np.zeros((WAYS, 2))
    for at, share in enumerate(fullness):
        for pattern in range(PATTERNS):
            way = patterns.STARTS[pattern] + ways[at, pattern]
            totals[way, 0] += share * amounts[at]
            totals[way, 1] += (1 - share) * amounts[at]
    return totals
