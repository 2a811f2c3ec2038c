"""The picture of a search: guesses in green, steps back in red, and the candidates left."""

from collections.abc import Iterator, Mapping

from plyground import Disc, Rect, Scene, Shape, Step, Text
from plyground._bundled import short
from plyground.constraints import ConstraintDisplay, Model
from plyground_plugins.games.sudoku import drawing
from plyground_plugins.games.sudoku.grid import EMPTY, NAMES, Answer

_ENDINGS = {
    "one": "Solved, and no other solution is possible",
    "several": "There are several solutions; this is one",
}
#: The characters that a cell has for its candidates in a terminal of 80 columns.
_WIDE = 8


class SearchDisplay(ConstraintDisplay[Answer]):
    def __init__(self, model: Model, puzzle: str) -> None:
        super().__init__(model)
        self._clues = {name: int(m) for name, m in zip(NAMES, puzzle, strict=True) if m != EMPTY}
        #: The candidates that the last step ruled out.
        self._struck: set[tuple[str, int]] = set()

    def apply(self, step: Step) -> None:
        self._struck = set()
        if step.kind != "prune":
            super().apply(step)
            return
        for name, digit in step.value if step.subject is None else [step[1:]]:
            if digit in self.tracker.model.domains[name]:
                self._struck.add((name, digit))
                super().apply(Step("prune", name, digit))
        self.tracker.last = step

    def assignment(self, answer: Answer) -> Mapping[str, int]:
        return dict(zip(NAMES, map(int, answer.grids[0]), strict=True))

    def caption(self) -> str:
        if self.outcome:
            found = self.outcome.answer and self.outcome.answer.solutions
            return _ENDINGS[found] if found else super().caption()
        if len(self._struck) == 1:
            return "{} cannot be {}".format(*min(self._struck))
        if self.tracker.last and self.tracker.last.kind == "prune":
            return f"{len(self._struck)} candidates ruled out"
        return super().caption()

    def scene(self) -> Scene:
        conflicts = self.tracker.conflicts()
        cells = (shape for cell in range(81) for shape in self._cell(cell, conflicts))
        shapes = *drawing.PAPER, *cells, *drawing.RULING
        return Scene(drawing.SIDE, drawing.SIDE, shapes, caption=self.caption())

    def text(self) -> str:
        """A guess is in [brackets], one taken back in (parentheses), and `!` has no candidate."""
        if self.outcome:
            known = self._clues.get if self.outcome.answer is None else self._digit
            return drawing.grid_text([str(known(name) or EMPTY) for name in NAMES])
        return drawing.grid_text([*map(self._mark, NAMES)], _WIDE)

    def _mark(self, name: str) -> str:
        last, digit = self.tracker.last, self._digit(name)
        if last and last.kind == "undo" and last.subject == name:
            return f"({last.value})"
        if self._is_guess(name):
            return f"[{digit}]"
        left = "".join(map(str, self.tracker.domain(name))) or "!"
        return short(left, _WIDE - 1)

    def _is_guess(self, name: str) -> bool:
        return name in self.tracker.assignment and len(self.tracker.model.domains[name]) > 1

    def _digit(self, name: str) -> int | None:
        """The value that a cell was given, or the only one that it has left."""
        if name in self.tracker.assignment:
            return int(self.tracker.assignment[name])
        return self.tracker.domain(name)[0] if self.tracker.left(name) == 1 else None

    def _cell(self, cell: int, conflicts: set[str]) -> Iterator[Shape]:
        name, tracker, (x, y) = NAMES[cell], self.tracker, drawing.corner(cell)
        digit, last = self._digit(name), tracker.last
        if self.outcome and self.outcome.answer is None:
            digit = self._clues.get(name)
        if self.outcome or (name in self._clues and name not in conflicts and tracker.left(name)):
            if digit:
                yield from drawing.digit(cell, str(digit), name in self._clues)
        elif last and last.subject == name and last.kind != "prune" and last.value:
            yield Rect(x, y, 1, 1, fill="bad" if name in conflicts else tracker.highlight(name))
            yield Text(x + 0.5, y + 0.5, str(last.value), 0.62, "surface", bold=True)
        elif digit:
            is_broken = name in conflicts or not tracker.left(name)
            colour = "bad" if is_broken else "good" if self._is_guess(name) else "accent"
            is_new = any((name, each) in self._struck for each in range(1, 10))
            if colour != "accent" or is_new:
                yield Rect(x, y, 1, 1, fill=colour, opacity=0.18)
            yield Text(x + 0.5, y + 0.5, str(digit), 0.62, colour, bold=colour != "accent")
        else:
            yield from self._candidates(name, x, y)

    def _candidates(self, name: str, x: float, y: float) -> Iterator[Shape]:
        if not (left := self.tracker.domain(name)):
            yield Rect(x, y, 1, 1, fill="bad", opacity=0.3)
        for digit in range(1, 10):
            at = x + 0.2 + (digit - 1) % 3 * 0.3, y + 0.2 + (digit - 1) // 3 * 0.3
            if (name, digit) in self._struck:
                yield Disc(*at, 0.14, fill="warn", opacity=0.22)
                yield Text(*at, str(digit), 0.24, "warn", bold=True)
            elif digit in left:
                yield Text(*at, str(digit), 0.24, "muted")
