"""The work of several strategies on one input, as a table that fills while they run."""

import math
from functools import partial

from plyground import PlygroundError
from plyground_clients import wording
from plyground_clients.gui.app import App
from plyground_clients.gui.screen import Screen
from plyground_clients.gui.solvers.watch import title_bar
from plyground_clients.gui.ui import Box, Scroll, Ui
from plyground_clients.solving.comparing import Comparison

_ROW, _GAP, _LARGEST = 46, 22, 18
#: The bars measure time by its logarithm, from this many seconds.
_INSTANT = 1e-4
_LEGEND = "The bars show time, on a logarithmic scale."


class CompareScreen(Screen):
    def __init__(self, app: App, name: str, comparison: Comparison) -> None:
        super().__init__(app)
        self.comparison, self._name = comparison, name
        self._status, self._scroll = "", Scroll("Strategies")
        app.mailbox.work(self._run, lambda _: self._say(""), self._fail)

    def closed(self) -> None:
        self.comparison.cancelled.set()

    def _run(self) -> None:
        post = self.app.mailbox.post
        for _ in self.comparison.run(lambda spec: post(partial(self._say, f"Running {spec}…"))):
            pass

    def _say(self, status: str) -> None:
        self._status = status

    def _fail(self, error: PlygroundError) -> None:
        self._say(wording.sentence(str(error)))

    def draw(self, ui: Ui, box: Box) -> None:
        ui.text(title_bar(ui, box, self.back), f"Strategies for {self._name}", size=17, bold=True)
        headings, rows = self.comparison.table()
        notes = [*self.comparison.notes(), self._status or _LEGEND]
        box = box.inset(20).centred(1400)
        panel = box.cut_top(min(_ROW * (1 + len(rows)) + 12, box.h - 26 * len(notes) - 8), 8)
        for note in notes:
            ui.text(box.cut_top(26).inset(16, 0), note, "muted", size=15)
        ui.panel(panel)
        panel = panel.inset(16, 4)
        size, widths = _fit(ui, [headings, *rows], panel.w - 12)
        _draw_row(ui, panel.cut_top(_ROW), headings, widths, size, ["muted"] * len(headings))
        pairs = list(zip(rows, self.comparison.trials, strict=False))
        slowest = max((_length(trial.seconds) for _, trial in pairs), default=1)
        for (cells, trial), row in self._scroll.rows(ui, panel, pairs, _ROW):
            ui.rule(row)
            bar = Box(row.x, row.bottom - 9, widths[0] * _length(trial.seconds) / slowest, 4)
            ui.fill(bar, "warn" if trial.left else "accent", 2)
            inks = ["ink", "warn" if trial.left else "good", *["ink"] * (len(cells) - 2)]
            _draw_row(ui, row.move(0, -2), cells, widths, size, inks)


def _length(seconds: float) -> float:
    return math.log(2 + seconds / _INSTANT)


def _fit(ui: Ui, rows: list[list[str]], room: float) -> tuple[int, list[float]]:
    """The largest type in which the table fits, and the columns' widths. The first has the rest."""
    for size in range(_LARGEST, 9, -1):
        columns = zip(*rows, strict=True)
        widths = [max(ui.width(cell, size) for cell in column) + _GAP for column in columns]
        if sum(widths) <= room:
            break
    return size, [max(120, room - sum(widths[1:])) - _GAP, *widths[1:]]


def _draw_row(
    ui: Ui, row: Box, cells: list[str], widths: list[float], size: int, inks: list[str]
) -> None:
    for column, (cell, width, ink) in enumerate(zip(cells, widths, inks, strict=True)):
        room = row.cut_left(width, _GAP * (column == 0))
        ui.text(room, cell, ink, size=size, align="left" if column < 2 else "right")
