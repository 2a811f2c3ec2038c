"""A row for each period with its exams, above the exams that are still waiting for one."""

from collections.abc import Iterator, Sequence
from math import ceil, sqrt

from plyground.scene import Rect, Scene, Shape, Text
from plyground_plugins.solvers.colouring.display import ColoursDisplay, grouped, paint

_MOST_PERIODS, _MOST_ACROSS, _MOST_WAITING_ROWS = 48, 24, 10
_MARGIN = 2.4


class Periods(ColoursDisplay):
    noun = "period"

    def scene(self) -> Scene:
        names, assignment = self.graph.names, self.tracker.assignment
        troubled, groups = self.troubled(), grouped(assignment)
        wide = 0.5 + 0.21 * min(14, max(map(len, names)))
        periods = min(_MOST_PERIODS, len(self.tracker.model.domains[names[0]]))
        across = min(
            _MOST_ACROSS, ceil(max(2 * len(names) / periods, sqrt(len(names)), periods / wide))
        )
        width = _MARGIN + across * wide + 0.3
        shapes: list[Shape] = []

        def chips(exams: Sequence[str], top: float, rows: int) -> None:
            if (hidden := len(exams) - across * rows) > 0:
                exams = sorted(exams, key=lambda exam: not self.mark(exam, troubled))[: -hidden - 1]
                more = f"+{hidden + 1}"
                shapes.append(Text(width - 0.3 - wide / 2, top + rows - 0.6, more, 0.34, "muted"))
            for at, exam in enumerate(exams):
                x, y = _MARGIN + at % across * wide, top + at // across
                shapes.extend(self._chip(exam, x, y, wide - 0.12, self.mark(exam, troubled)))

        for period in range(1, periods + 1):
            y, opacity = period - 0.6, 1 if period <= self.colours else 0.3
            shapes.append(
                Rect(0.2, y - 0.06, width - 0.4, 0.92, 0.15, fill="surface", opacity=opacity)
            )
            shapes.append(
                Text(0.4, y + 0.4, f"Period {period}", 0.36, "muted", "left", opacity=opacity)
            )
            chips(groups.get(period, []), y, 1)
        rows = min(_MOST_WAITING_ROWS, ceil(len(names) / across))
        if waiting := [name for name in names if name not in assignment]:
            shapes.append(Text(0.4, periods + 1.2, "Waiting", 0.36, "muted", "left"))
            chips(waiting, periods + 0.8, rows)
        return Scene(width, periods + rows + 1, tuple(shapes), caption=self.caption())

    def _chip(
        self, exam: str, x: float, y: float, width: float, mark: str | None
    ) -> Iterator[Shape]:
        """The bar under a waiting exam is the share of the periods that it may still take."""
        period = self.tracker.assignment.get(exam)
        face, edge = paint(period) if period else "white", mark or (None if period else "line")
        yield Rect(x, y, width, 0.8, 0.15, fill=face, stroke=edge, weight=0.13 if mark else 0.03)
        label = exam if len(exam) <= 14 else exam[:13] + "…"
        yield Text(x + width / 2, y + 0.38, label, 0.34, "black")
        if not period and (share := len(self.left(exam)) / self.colours):
            yield Rect(x + 0.12, y + 0.63, (width - 0.24) * share, 0.08, 0.04, fill="accent")
