"""A row for each period with its exams, and the exams that are still waiting for one."""

from collections.abc import Iterator, Sequence
from math import ceil, sqrt
from typing import NamedTuple

from plyground import Rect, Scene, Shape, Text
from plyground._bundled import short
from plyground_plugins.solvers.colouring.display import ColoursDisplay, grouped, paint

_MOST_PERIODS, _MOST_ACROSS, _MOST_WAITING, _MOST_LETTERS = 48, 24, 10, 14
_MARGIN, _PRINT, _LETTER = 2.8, 0.46, 0.28
#: The width over the height of what a projector leaves for the picture.
_ASPECT = 2


class _Place(NamedTuple):
    """Room for a block of exams."""

    x: float
    y: float
    columns: int
    rows: int

    def reach(self, wide: float) -> tuple[float, float]:
        return self.x + self.columns * wide + 0.3, self.y + self.rows + 0.2


def _queue(exams: int, periods: int, across: int, wide: float) -> _Place:
    """The waiting exams go under the periods or beside them, whichever lets the print be larger."""
    under = _Place(_MARGIN, periods + 1.4, across, min(_MOST_WAITING, ceil(exams / across)))
    rows = max(1, periods - 1)
    beside = _Place(
        _MARGIN + across * wide + 0.7, 1.4, min(_MOST_WAITING, ceil(exams / rows)), rows
    )
    places = (
        [under, beside] if beside.columns * rows >= min(exams, across * under.rows) else [under]
    )
    return min(places, key=lambda it: max(it.reach(wide)[0] / _ASPECT, it.reach(wide)[1]))


class Periods(ColoursDisplay):
    noun = "period"

    def scene(self) -> Scene:
        names, assignment = self.graph.names, self.tracker.assignment
        troubled, groups = self.troubled(), grouped(assignment)
        wide = 0.34 + _LETTER * min(_MOST_LETTERS, max(map(len, names)))
        periods = min(_MOST_PERIODS, len(self.tracker.model.domains[names[0]]))
        across = min(_MOST_ACROSS, ceil(max(2 * len(names) / periods, sqrt(len(names)))))
        width = _MARGIN + across * wide + 0.3
        queue = _queue(len(names), periods, across, wide)
        shapes: list[Shape] = []

        def chips(exams: Sequence[str], place: _Place) -> None:
            left, top, columns, rows = place
            if (hidden := len(exams) - columns * rows) > 0:
                exams = sorted(exams, key=lambda exam: not self.mark(exam, troubled))[: -hidden - 1]
                at = left + (columns - 0.5) * wide, top + rows - 0.6
                shapes.append(Text(*at, f"+{hidden + 1}", _PRINT, "muted"))
            for number, exam in enumerate(exams):
                x, y = left + number % columns * wide, top + number // columns
                shapes.extend(self._chip(exam, x, y, wide - 0.12, self.mark(exam, troubled)))

        for period in range(1, periods + 1):
            y, opacity = period - 0.6, 1 if period <= self.colours else 0.3
            shapes.append(
                Rect(0.2, y - 0.06, width - 0.4, 0.92, 0.15, fill="surface", opacity=opacity)
            )
            shapes.append(
                Text(
                    0.4, y + 0.4, f"Period {period}", _PRINT, "muted", align="left", opacity=opacity
                )
            )
            chips(groups.get(period, []), _Place(_MARGIN, y, across, 1))
        if waiting := [name for name in names if name not in assignment]:
            shapes.append(Text(queue.x, queue.y - 0.5, "Waiting", _PRINT, "muted", align="left"))
            chips(waiting, queue)
        return Scene(*queue.reach(wide), tuple(shapes), caption=self.caption())

    def _chip(
        self, exam: str, x: float, y: float, width: float, mark: str | None
    ) -> Iterator[Shape]:
        """The bar under a waiting exam is the share of the periods that it may still take."""
        period = self.tracker.assignment.get(exam)
        face, edge = paint(period) if period else "white", mark or (None if period else "line")
        yield Rect(x, y, width, 0.8, 0.15, fill=face, stroke=edge, weight=0.13 if mark else 0.03)
        yield Text(x + width / 2, y + 0.35, short(exam, _MOST_LETTERS), _PRINT, "black")
        if not period and (share := len(self.left(exam)) / self.colours):
            yield Rect(x + 0.12, y + 0.65, (width - 0.24) * share, 0.08, 0.04, fill="accent")
