"""A fit as it improves: against the data, its residuals, and R² step by step."""

from collections.abc import Iterator

import numpy as np

from plyground import Display, Outcome, Scene, Shape, Step, Text
from plyground._bundled import short
from plyground_plugins.solvers.charts import Chart, figure, shown
from plyground_plugins.solvers.data.regression.model import Fit, Observations

_CURVE, _TERMS = 128, 7
_COLUMNS, _ROWS = 60, 11


def equation(data: Observations, fit: Fit) -> list[str]:
    """A line for each term."""
    sizes = [figure(abs(value)) for value in fit.coefficients]
    width = max(map(len, sizes))
    terms = zip(fit.coefficients, sizes, data.names, strict=True)
    return [
        f"{data.target} = {figure(fit.intercept)}",
        *(f"  {'-' if value < 0 else '+'} {size:>{width}} × {name}" for value, size, name in terms),
    ]


class Plots(Display[Fit]):
    def __init__(self, data: Observations) -> None:
        self._data, rows = data, shown(len(data.y))
        self._x, self._y = data.x[rows], data.y[rows]
        self._fit = Fit([0.0] * len(data.names), float(data.y.mean()), 0.0)
        #: R² at every `_stride`th step. It is thinned as it fills.
        self._curve: list[float] = []
        self._steps, self._stride = 0, 1

    def apply(self, step: Step) -> None:
        self._fit = Fit(*step.value)
        if self._steps % self._stride == 0:
            self._curve.append(self._fit.r2)
        self._steps += 1
        if len(self._curve) == 2 * _CURVE:
            self._curve, self._stride = self._curve[::2], 2 * self._stride

    def finish(self, outcome: Outcome[Fit]) -> None:
        self._fit = outcome.answer or self._fit

    def scene(self) -> Scene:
        shapes = *self._against_the_data(), *self._residuals(), *self._progress(), *self._terms()
        return Scene(16, 10, shapes, caption=f"R² {self._fit.r2:.4f}")

    def _against_the_data(self) -> Iterator[Shape]:
        data, y, predicted = self._data, self._y, self._fit.predict(self._x)
        is_simple, target = len(data.names) == 1, short(data.target, 24)
        xs = self._x[:, 0] if is_simple else predicted
        chart = Chart((0, 0, 8, 6), xs if is_simple else y, y)
        label = short(data.names[0], 24) if is_simple else f"predicted {target}"
        yield from chart.axes(target, label)
        yield from chart.dots(xs, y, ["accent"] * len(y))
        across, up = (xs, predicted) if is_simple else (y, y)
        ends = [across.argmin(), across.argmax()]
        yield chart.line(across[ends], up[ends], "warn")

    def _residuals(self) -> Iterator[Shape]:
        predicted = self._fit.predict(self._x)
        residuals = self._y - predicted
        reach, span = np.abs(residuals).max(), np.array([self._y.min(), self._y.max()])
        span = np.array([min(span[0], predicted.min()), max(span[1], predicted.max())])
        chart = Chart((8, 0, 8, 6), span, [-reach, reach])
        yield from chart.axes("Residuals: actual less predicted", "predicted")
        yield chart.line(span, [0, 0], "warn")
        yield from chart.dots(predicted, residuals, ["accent"] * len(predicted))

    def _progress(self) -> Iterator[Shape]:
        if len(self._curve) > 1:
            steps = np.arange(len(self._curve)) * self._stride
            chart = Chart((8, 6, 8, 4), [0, max(10, steps[-1])], [0, 1])
            yield from chart.axes("R²", "step", whole=True)
            yield chart.line(steps, self._curve, "good")

    def _terms(self) -> Iterator[Shape]:
        lines = [short(line, 36) for line in equation(self._data, self._fit)]
        if len(lines) > _TERMS:
            lines[_TERMS - 1 :] = [f"  and {len(lines) - _TERMS + 1} more terms"]
        for row, line in enumerate(lines):
            yield Text(1, 6.5 + 0.42 * row, line, 0.32, align="left", mono=True)
        yield Text(
            1,
            6.7 + 0.42 * len(lines),
            f"R² {self._fit.r2:.4f}",
            0.32,
            "good",
            align="left",
            bold=True,
        )

    def text(self) -> str:
        predicted = self._fit.predict(self._x)
        residuals = self._y - predicted
        reach, span = np.abs(residuals).max() or 1, np.ptp(predicted) or 1
        grid = [[" " if row != _ROWS // 2 else "-"] * _COLUMNS for row in range(_ROWS)]
        for across, up in zip((predicted - predicted.min()) / span, residuals / reach, strict=True):
            grid[round((1 - up) / 2 * (_ROWS - 1))][round(across * (_COLUMNS - 1))] = "*"
        title = f"Residuals, up to {figure(reach)} either way, by predicted value"
        lines = equation(self._data, self._fit)[:_TERMS]
        return "\n".join([*lines, "", title, *("|" + "".join(row) for row in grid)])
