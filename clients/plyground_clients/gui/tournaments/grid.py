"""A sheet of any size. The headings, ranks and names stay put while the rest scrolls."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate

from plyground._common.standings import Sheet
from plyground.protocol import Scoreboard
from plyground_clients.gui.ui import Box, Scroll, Ui, row_button, slider

_SIZE, _HEADING = 13, 12
_PADDING = 16
_MARGINS = 28


class Grid:
    def __init__(self, tabulate: Callable[[Scoreboard], Sheet], pick: Callable[[str], object]):
        self._tabulate, self._pick = tabulate, pick
        self._board: Scoreboard | None = None
        self._sheet = Sheet([], [])
        self._widths: list[float] = []
        self._scroll = Scroll()
        #: How many columns have been scrolled off to the left.
        self._skipped = 0

    def draw(self, ui: Ui, box: Box, board: Scoreboard, me: str, chosen: str | None) -> None:
        if board is not self._board:
            self._board, self._sheet = board, self._tabulate(board)
            self._widths = _measure(ui, self._sheet)
        columns = self._lay_out(ui, box)
        _draw_cells(ui, box.cut_top(26), columns, self._sheet.headings, "muted", _HEADING, False)
        lines = list(zip(board.placings, self._sheet.rows, strict=True))
        for (placing, cells), row in self._scroll.rows(ui, box, lines, 30):
            name = placing.player.name
            pick, key = partial(self._pick, name), ("entrant", name)
            row_button(ui, row, name, pick, selected=name == chosen, key=key, group=self._scroll)
            ui.rule(row.inset(6, 0))
            ink = "muted" if placing.withdrawn else "accent" if name == me else "ink"
            _draw_cells(ui, row, columns, cells, ink, _SIZE, name == me)

    def _lay_out(self, ui: Ui, box: Box) -> dict[int, float]:
        """The width of each column that is in sight. A slider is cut off `box` if some are not."""
        rank, name, *rest = self._widths
        room = box.w - _MARGINS - rank
        name = min(name, max(room * 0.4, room - sum(rest)))
        room -= name
        most = sum(tail > room + 0.5 for tail in accumulate(reversed(rest)))
        self._skipped = min(self._skipped, most)
        if most:
            move = partial(setattr, self, "_skipped")
            foot = box.cut_bottom(22)
            track = foot.cut_right(room + 12, 4)
            ui.text(foot, "More columns", "muted", size=_HEADING, align="right")
            slider(ui, track, "More columns", self._skipped, 0, most, move)
        rest = rest[self._skipped :]
        fitting = sum(edge <= room + 0.5 for edge in accumulate(rest))
        spare = min(24, (room - sum(rest[:fitting])) / max(1, fitting))
        shown = {2 + self._skipped + i: width + spare for i, width in enumerate(rest[:fitting])}
        return {0: rank, 1: name} | shown


def _measure(ui: Ui, sheet: Sheet) -> list[float]:
    """Of figures, only the longest in a column is measured: a cross-table may have 40,000."""
    widths = []
    for index, (heading, *cells) in enumerate(zip(sheet.headings, *sheet.rows, strict=True)):
        texts = cells if index == 1 else [max(cells, key=len, default="")]
        widest = max((ui.width(text, _SIZE, bold=True) for text in texts), default=0)
        widths.append(max(widest, ui.width(heading, _HEADING)) + _PADDING)
    return widths


def _draw_cells(
    ui: Ui, row: Box, columns: dict[int, float], cells: list[str], ink: str, size: int, bold: bool
) -> None:
    row = row.inset(10, 0)
    for index, width in columns.items():
        cell, text = row.cut_left(width), cells[index]
        if index < 2:
            ui.text(cell, text, ink if index else "muted", size=size, bold=bold and index == 1)
        elif text:
            ui.text(cell, text, ink, size=size, bold=bold, align="right")
