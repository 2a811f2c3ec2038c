"""A board small enough to show every queen, every attack and every square ruled out."""

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations

from plyground import Disc, Grid, Line, Polygon, Rect, Scene, Shape, Sprite, Step
from plyground.constraints import ConstraintDisplay

_TIPS = ((-0.33, -0.19), (-0.17, -0.28), (0, -0.32), (0.17, -0.28), (0.33, -0.19))
_DIPS = ((-0.15, 0.02), (-0.06, -0.02), (0.06, -0.02), (0.15, 0.02), (0.21, 0.2))
_OUTLINE = ((-0.21, 0.2), *(point for pair in zip(_TIPS, _DIPS, strict=True) for point in pair))
_CROWN: tuple[Polygon | Disc | Rect, ...] = (
    Polygon(_OUTLINE, fill="black"),
    *(Disc(x, y, 0.055, fill="black") for x, y in _TIPS),
    Rect(-0.26, 0.24, 0.52, 0.1, 0.04, fill="black"),
)


def drawn(size: int, mark: Callable[[int, int], str]) -> str:
    return "\n".join(" ".join(mark(column, row) for column in range(size)) for row in range(size))


def described(step: Step) -> str:
    kind, column, row = step
    if column is None:
        return "Start afresh"
    verb = {"try": "Try", "undo": "Take back", "prune": "Rule out", "improve": "Move to"}[kind]
    return f"{verb} row {row:,} in column {column:,}"


class Board(ConstraintDisplay[list[int]]):
    def assignment(self, answer: list[int]) -> Mapping[int, int]:
        return dict(enumerate(answer))

    def caption(self) -> str:
        if self.tracker.last is None:
            return super().caption()
        attacked = len(self.tracker.conflicts())
        return described(self.tracker.last) + f"; {attacked} under attack" * bool(attacked)

    def scene(self) -> Scene:
        size, queens = len(self.tracker.model.domains), self.tracker.assignment
        shapes: list[Shape] = [Grid(0, 0, size, size, alternate="board-dark"), *self._ruled_out()]
        for column in self.tracker.conflicts():
            shapes.append(Disc(column + 0.5, queens[column] + 0.5, 0.46, fill="bad", opacity=0.55))
        if (last := self.tracker.last) and last.subject is not None:
            colour = self.tracker.highlight(last.subject)
            shapes.append(Rect(last.subject, last.value, 1, 1, fill=colour, opacity=0.85))
        for (a, row_a), (b, row_b) in combinations(queens.items(), 2):
            if abs(row_a - row_b) in (0, abs(a - b)):
                ends = (a + 0.5, row_a + 0.5), (b + 0.5, row_b + 0.5)
                shapes.append(Line(ends, "bad", 0.08))
        for column, row in queens.items():
            shapes.append(Sprite(column + 0.5, row + 0.5, "queen", id=f"queen{column}"))
        return Scene(size, size, tuple(shapes), art={"queen": _CROWN}, caption=self.caption())

    def text(self) -> str:
        tracker, conflicts = self.tracker, self.tracker.conflicts()

        def mark(column: int, row: int) -> str:
            if tracker.assignment.get(column) == row:
                return "!" if column in conflicts else "Q"
            return "·" if column in tracker.assignment or tracker.allows(column, row) else "x"

        return drawn(len(tracker.model.domains), mark)

    def _ruled_out(self) -> Iterator[Shape]:
        tracker = self.tracker
        for column, rows in tracker.model.domains.items():
            if column not in tracker.assignment:
                shade = "black" if tracker.left(column) else "bad"
                for row in rows:
                    if not tracker.allows(column, row):
                        yield Rect(column, row, 1, 1, fill=shade, opacity=0.55)
