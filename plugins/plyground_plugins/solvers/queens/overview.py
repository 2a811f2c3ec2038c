"""A board too large to draw square by square: blocks of it, shaded by the queens in each."""

from array import array

from plyground import Disc, Display, Outcome, Rect, Scene, Shape, Step
from plyground_plugins.solvers.queens.display import described, drawn

_BLOCKS = 32
_NONE = -1
#: Repairs are marked for this many steps, so that the last conflicts can be seen to move.
_MARKED = 12


class Overview(Display[list[int]]):
    def __init__(self, size: int) -> None:
        self.size = size
        self._last: Step | None = None
        self._ending = ""
        self._clashes: list[int] = []
        self._clear()

    def apply(self, step: Step) -> None:
        kind, column, row = self._last = step
        if column is None:
            self._clear()
        elif kind != "prune":
            if self._rows[column] != _NONE:
                self._count(column, self._rows[column], -1)
            self._rows[column] = _NONE if kind == "undo" else row
            if kind != "undo" and self._count(column, row, +1):
                self._clashes = [*self._clashes[1 - _MARKED :], column]

    def finish(self, outcome: Outcome[list[int]]) -> None:
        if outcome.answer is not None:
            self._clear()
            self._placed = self.size
            for column, row in enumerate(outcome.answer):
                self._blocks[self._block(column)][self._block(row)] += 1
        self._last, self._ending = None, outcome.status.capitalize()

    def scene(self) -> Scene:
        fullest = max(1, *map(max, self._blocks))
        shapes: list[Shape] = [Rect(0, 0, _BLOCKS, _BLOCKS, fill="board-light")]
        for x, counts in enumerate(self._blocks):
            for y, count in enumerate(counts):
                if count:
                    shade = round(0.1 + 0.7 * count / fullest, 2)
                    shapes.append(
                        Rect(x + 0.06, y + 0.06, 0.88, 0.88, 0.15, fill="black", opacity=shade)
                    )
        marks = [(column, self._rows[column], "bad") for column in self._attacked()]
        if self._last and self._last.subject is not None:
            kind, column, row = self._last
            marks.append((column, row, {"undo": "bad", "prune": "warn"}.get(kind, "good")))
        scale = _BLOCKS / self.size
        for column, row, colour in marks:
            centre = (column + 0.5) * scale, (row + 0.5) * scale
            shapes.append(Disc(*centre, 0.5, fill=colour, stroke="white", weight=0.12))
        caption = self._ending or (described(self._last) if self._last else "Ready")
        return Scene(_BLOCKS, _BLOCKS, tuple(shapes), caption=f"{caption}; {self._tally()}")

    def text(self) -> str:
        fullest = max(1, *map(max, self._blocks))
        shades = drawn(_BLOCKS, lambda x, y: "·░▒▓█"[-(-4 * self._blocks[x][y] // fullest)])
        return f"{shades}\n{self._tally()}"

    def _clear(self) -> None:
        self._rows = array("i", [_NONE]) * self.size
        self._on_line = array("h", [0]) * (5 * self.size)
        self._blocks = [[0] * _BLOCKS for _ in range(_BLOCKS)]
        self._clashes = []
        self._placed = self._attacks = 0

    def _lines(self, column: int, row: int) -> tuple[int, int, int]:
        return row, self.size + row + column, 4 * self.size + row - column

    def _block(self, line: int) -> int:
        return line * _BLOCKS // self.size

    def _count(self, column: int, row: int, change: int) -> int:
        """Add or lift a queen, and say how many others are in line with it."""
        others = 0
        for line in self._lines(column, row):
            others += self._on_line[line] - (change < 0)
            self._on_line[line] += change
        self._attacks += change * others
        self._placed += change
        self._blocks[self._block(column)][self._block(row)] += change
        return others

    def _attacked(self) -> list[int]:
        return [
            column
            for column in self._clashes
            if self._rows[column] != _NONE
            and any(self._on_line[line] > 1 for line in self._lines(column, self._rows[column]))
        ]

    def _tally(self) -> str:
        return f"placed {self._placed:,} of {self.size:,}, attacks {self._attacks:,}"
