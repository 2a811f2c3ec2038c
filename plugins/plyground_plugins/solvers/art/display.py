"""The best drawing so far, beside the curve of its fitness."""

from collections.abc import Iterator

import numpy as np

from plyground import Display, Outcome, Polygon, Rect, Scene, Shape, Step
from plyground_plugins.solvers.art.drawing import Subject, Work, colour, corners_of
from plyground_plugins.solvers.charts import Chart

_SIDE, _CURVE = 10, 256
_COLUMNS, _ROWS, _SHADES = 72, 20, " .:-=+*#%@"


class Easel(Display[Work]):
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._drawing = np.zeros((0, 4), np.int32)
        self._curve: list[tuple[int, float]] = []
        if subject.begun:
            self.finish(Outcome("gave up", subject.begun))

    def apply(self, step: Step) -> None:
        fitness, rows = step.value
        self._drawing = np.array(rows, np.int32)
        thinned = self._curve[::2] if len(self._curve) >= _CURVE else self._curve
        self._curve = [*thinned, (step.subject, fitness)]

    def finish(self, outcome: Outcome[Work]) -> None:
        if work := outcome.answer:
            self._drawing = work.best.drawing
            self._curve = [(each.generation, each.fitness) for each in work.history]

    def scene(self) -> Scene:
        caption = "Generation {:,}: fitness {:.4f}".format(*self._curve[-1]) if self._curve else ""
        return Scene(_SIDE + 6.5, _SIDE, (*self._picture(), *self._chart()), caption=caption)

    def _picture(self) -> Iterator[Shape]:
        size = np.array(self._subject.size)
        zoom = _SIDE / size.max()
        origin = (_SIDE - size * zoom) / 2
        yield Rect(*origin.tolist(), *(size * zoom).tolist(), fill=colour(self._subject.ground))
        for polygon in self._drawing:
            corners = tuple(map(tuple, (origin + corners_of(polygon) * zoom).tolist()))
            yield Polygon(corners, fill=colour(polygon), opacity=int(polygon[3]) / 255)

    def _chart(self) -> Iterator[Shape]:
        if len(self._curve) > 1:
            generations, fitness = zip(*self._curve, strict=True)
            chart = Chart((_SIDE + 0.2, 2, 6.3, 6), generations, fitness)
            yield from chart.axes("Fitness", "generation", whole=True)
            yield chart.line(generations, fitness, "good")

    def text(self) -> str:
        """A character is about twice as tall as it is wide."""
        width, height = self._subject.size
        zoom = min(_COLUMNS / width, 2 * _ROWS / height)
        light = self._subject.render(self._drawing, zoom)[::2].mean(axis=2) * len(_SHADES) // 256
        return "\n".join("".join(_SHADES[int(shade)] for shade in row) for row in light)
