"""The points in their clusters' colours, beside the silhouette of each k."""

from collections.abc import Iterator
from textwrap import wrap

import numpy as np

from plyground import Disc, Display, Outcome, Scene, Shape, Step, Text
from plyground._bundled import short
from plyground_plugins.solvers.charts import Chart, shown
from plyground_plugins.solvers.data.kmeans.points import Clustering, Labels, Matrix, Points, nearest

_COLOURS = (*(f"seat{seat}" for seat in range(6)), "#8e6bd8", "#8c564b", "#17becf", "#9aa824")
_LETTERS = "0123456789abcdefghijklmnopqrstuvwxyz"
_COLUMNS, _ROWS, _LISTED = 60, 18, 6


class Scatter(Display[Clustering]):
    def __init__(self, points: Points) -> None:
        self._all, self._points = points, points.at[shown(len(points.at))]
        self._middle, self._plane, self._axes = _plane(self._points, points.axes)
        self._flat = self._flatten(self._points)
        self._centres: Matrix | None = None
        self._labels: Labels | None = None
        self._silhouettes: dict[int, float] = {}
        self._legend: list[str] = []
        self._caption = ""

    def apply(self, step: Step) -> None:
        if step.subject == "silhouettes":
            self._silhouettes, self._caption = step.value, "Each k is tried on a sample"
        elif step.subject == "centres":
            is_first, self._centres = self._centres is None, np.array(step.value)
            moved = "Each centre moves to the mean of its points"
            self._caption = "The first centres are picked" if is_first else moved
        elif self._centres is not None:
            self._labels = nearest(self._points, self._centres)
            self._caption = "Each point joins its nearest centre"

    def finish(self, outcome: Outcome[Clustering]) -> None:
        if found := outcome.answer:
            self._centres, self._silhouettes = found.centres, found.silhouettes
            self._labels, self._caption = nearest(self._points, found.centres), ""
            groups = (found.labels == label for label in np.unique(found.labels)[:_LISTED])
            self._legend = [self._all.describe(members)["description"] for members in groups]

    def scene(self) -> Scene:
        return Scene(
            16, 10, (*self._scatter(), *self._choice(), *self._key()), caption=self._caption
        )

    def _scatter(self) -> Iterator[Shape]:
        xs, ys = self._flat.T
        chart = Chart((0, 0, 10, 10), xs, ys)
        yield from chart.axes(short(self._axes[1], 40), short(self._axes[0], 40))
        colours = ["grey"] * len(xs) if self._labels is None else list(map(_colour, self._labels))
        yield from chart.dots(xs, ys, colours)
        for label, centre in enumerate(
            () if self._centres is None else self._flatten(self._centres)
        ):
            x, y = chart.at(*centre.tolist())
            yield Disc(x, y, 0.24, fill=_colour(label), stroke="ink", weight=0.04, id=f"c{label}")
            yield Text(x, y, str(label), 0.28, "surface", bold=True, id=f"n{label}")

    def _choice(self) -> Iterator[Shape]:
        if scores := self._silhouettes:
            ks, values = np.array(list(scores)), np.array(list(scores.values()))
            chart, best = Chart((10, 0, 6, 4.4), ks, [0, *values]), ks[values.argmax()]
            yield from chart.axes(f"Silhouette: best at k = {best}", "k", whole=True)
            yield from [chart.line(ks, values, "muted")] * (len(ks) > 1)
            yield from chart.dots(ks, values, ["good" if k == best else "muted" for k in ks])

    def _key(self) -> Iterator[Shape]:
        for label, description in enumerate(self._legend):
            y = 4.9 + 0.85 * label
            yield Disc(10.5, y, 0.2, fill=_colour(label))
            yield Text(10.5, y, str(label), 0.24, "surface", bold=True)
            for row, line in enumerate(wrap(description, 40, max_lines=2, placeholder=" …")):
                yield Text(10.9, y + 0.33 * row, line, 0.25, align="left")

    def text(self) -> str:
        flat, grid = self._flat, [[" "] * _COLUMNS for _ in range(_ROWS)]
        shares = (flat - flat.min(axis=0)) / np.where(np.ptp(flat, axis=0), np.ptp(flat, axis=0), 1)
        for index, (across, up) in enumerate(shares):
            mark = "." if self._labels is None else _LETTERS[self._labels[index] % len(_LETTERS)]
            grid[round((1 - up) * (_ROWS - 1))][round(across * (_COLUMNS - 1))] = mark
        lines = ["|" + "".join(row) for row in grid]
        across_name = f" {short(self._axes[0], 24)} "
        return "\n".join([self._axes[1], *lines, f"+{across_name:->{_COLUMNS}}"])

    def _flatten(self, points: Matrix) -> Matrix:
        return (points - self._middle) @ self._plane


def _plane(points: Matrix, axes: list[str]) -> tuple[Matrix, Matrix, list[str]]:
    """The columns themselves if they are few, or else the two directions of most variance."""
    if len(axes) <= 2:
        return np.zeros(len(axes)), np.eye(len(axes), 2), [*axes, ""]
    middle = points.mean(axis=0)
    directions = np.linalg.svd(points - middle, full_matrices=False)[2][:2]
    leading = (axes[np.abs(direction).argmax()] for direction in directions)
    return middle, directions.T, [f"component {n}, led by {a}" for n, a in enumerate(leading, 1)]


def _colour(label: int) -> str:
    return _COLOURS[label % len(_COLOURS)]
