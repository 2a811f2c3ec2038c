"""Plots as the shapes of a scene."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plyground import Disc, Line, Rect, Shape, Text

#: More points would only hide each other, and slow each frame.
MOST_POINTS = 400
#: The room around a plot for its labels.
_LEFT, _BELOW, _ABOVE = 1.0, 0.85, 0.6


def figure(value: float) -> str:
    """Four significant digits, and no exponent for sizes that people meet."""
    return f"{value:,.0f}" if 1e3 <= abs(value) < 1e9 else f"{value + 0.0:.4g}"


def shown(count: int) -> NDArray[np.int64]:
    """The rows to draw: all of a small table, or the same sample each time."""
    if count <= MOST_POINTS:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, MOST_POINTS, replace=False))


class Chart:
    """A pair of axes in a box, wide enough for some values."""

    def __init__(self, box: tuple[float, float, float, float], xs: Any, ys: Any) -> None:
        left, top, width, height = box
        self._left, self._top = left + _LEFT, top + _ABOVE
        self._width, self._height = width - _LEFT - 0.3, height - _ABOVE - _BELOW
        self._xs, self._ys = _span(xs), _span(ys)

    def at(self, x: float, y: float) -> tuple[float, float]:
        """A point of the scene. What lies off the chart is put on its edge."""
        across, up = _share(x, self._xs), _share(y, self._ys)
        return self._left + across * self._width, self._top + (1 - up) * self._height

    def axes(self, title: str, across: str, *, whole: bool = False) -> Iterator[Shape]:
        """With `whole`, only whole numbers are marked across."""
        left, top, bottom = self._left, self._top, self._top + self._height
        yield Rect(left, top, self._width, self._height, fill="surface", stroke="line")
        yield Text(left, top - 0.3, title, 0.3, align="left", bold=True)
        yield Text(left + self._width / 2, bottom + 0.62, across, 0.26, "muted")
        for x in _ticks(*self._xs):
            if x % 1 == 0 or not whole:
                yield Text(self.at(x, 0)[0], bottom + 0.25, _tick(x), 0.22, "muted")
        for value in _ticks(*self._ys):
            y = self.at(0, value)[1]
            yield Line(((left, y), (left + self._width, y)), "line", 0.012)
            yield Text(left - 0.1, y, _tick(value), 0.22, "muted", align="right")

    def dots(self, xs: Any, ys: Any, colours: Sequence[str]) -> Iterator[Shape]:
        radius = 0.08 if len(xs) <= 100 else 0.055
        for x, y, colour in zip(xs.tolist(), ys.tolist(), colours, strict=True):
            yield Disc(*self.at(x, y), radius, fill=colour, opacity=0.7)

    def line(self, xs: Any, ys: Any, colour: str) -> Shape:
        return Line(tuple(map(self.at, map(float, xs), map(float, ys))), colour, 0.045)


def _span(values: Any) -> tuple[float, float]:
    low, high = float(np.min(values)), float(np.max(values))
    is_flat = high - low <= 1e-9 * max(abs(low), abs(high), 1e-3)
    margin = max(abs(low) / 10, 1.0) if is_flat else (high - low) / 20
    return low - margin, high + margin


def _share(value: float, span: tuple[float, float]) -> float:
    return min(1.0, max(0.0, (value - span[0]) / (span[1] - span[0])))


def _ticks(low: float, high: float) -> list[float]:
    """Up to five round numbers."""
    power = 10.0 ** math.floor(math.log10((high - low) / 5))
    step = next(size * power for size in (1, 2, 5, 10) if size * power * 5 >= high - low)
    return [index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1)]


def _tick(value: float) -> str:
    for size, letter in (1e9, "G"), (1e6, "M"), (1e3, "k"):
        if 10 * size <= abs(value) < 1e13:
            return f"{value / size:.5g}{letter}"
    return f"{value + 0.0:.5g}"
