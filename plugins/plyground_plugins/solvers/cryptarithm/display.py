"""The sum set out in columns, beside the digits that each letter has left."""

from collections.abc import Iterator, Mapping

from plyground import Line, Rect, Scene, Shape, Text
from plyground.constraints import ConstraintDisplay
from plyground_plugins.solvers.cryptarithm.equation import Equation, spelt
from plyground_plugins.solvers.cryptarithm.model import model_of

_MOST_ROWS = 9
_TILE = 1.4


def set_out(rows: list[tuple[str, str]], digits: Mapping[str, int]) -> str:
    width = max(len(word) for _, word in rows)
    return "\n".join(
        f"{symbol:2}{word:>{width}}    {symbol:2}{spelt(word, digits):>{width}}"
        for symbol, word in rows
    )


class Sum(ConstraintDisplay[dict[str, int]]):
    def __init__(self, equation: Equation) -> None:
        super().__init__(model_of(equation))
        rows = equation.rows()
        if len(rows) > _MOST_ROWS:
            rows = [*rows[: _MOST_ROWS - 3], ("…", ""), *rows[-2:]]
        self._rows = rows

    def scene(self) -> Scene:
        tracker, last = self.tracker, self.tracker.last
        right = 1.6 + _TILE * max(len(word) for _, word in self._rows)
        letters = tracker.model.domains
        height = max(_TILE * len(self._rows) + 1, 0.8 * len(letters) + 0.8)
        shapes: list[Shape] = []
        y = (height - _TILE * len(self._rows) - 0.2) / 2
        for symbol, word in self._rows:
            if symbol.startswith("="):
                shapes.append(Line(((0.4, y + 0.09), (right - 0.1, y + 0.09)), weight=0.06))
                symbol, y = symbol[1:], y + 0.3
            shapes.append(Text(0.85, y + _TILE / 2, symbol, 0.8, "muted"))
            for at, letter in enumerate(word, start=-len(word)):
                shapes += self._tile(letter, right + at * _TILE, y)
            y += _TILE

        conflicts = tracker.conflicts()
        for row, (letter, domain) in enumerate(letters.items()):
            y = (height - 0.8 * len(letters)) / 2 + 0.8 * row
            mark = "bad" if letter in conflicts else tracker.highlight(letter)
            shapes.append(Text(right + 0.9, y + 0.35, letter, 0.45, mark or "ink", bold=True))
            for digit in domain:
                x = right + 1.4 + 0.7 * digit
                chosen = tracker.assignment.get(letter) == digit
                if chosen or (last and last[1:] == (letter, digit)):
                    fill, ink, opacity = mark or "accent", "surface", 1.0
                else:
                    live = letter not in tracker.assignment and tracker.allows(letter, digit)
                    fill, ink, opacity = "surface", "ink", 1 if live else 0.15
                shapes.append(Rect(x, y, 0.62, 0.7, 0.12, fill=fill, opacity=opacity))
                shapes.append(Text(x + 0.31, y + 0.35, str(digit), 0.38, ink, opacity=opacity))
        return Scene(right + 8.8, height, tuple(shapes), caption=self.caption())

    def text(self) -> str:
        return f"{set_out(self._rows, self.tracker.assignment)}\n\n{super().text()}"

    def _tile(self, letter: str, x: float, y: float) -> Iterator[Shape]:
        side, digit = _TILE - 0.12, self.tracker.assignment.get(letter)
        mark = self.tracker.highlight(letter)
        yield Rect(
            x,
            y,
            side,
            side,
            0.18,
            fill="surface",
            stroke=mark or "line",
            weight=0.1 if mark else 0.03,
        )
        if digit is None:
            yield Text(x + side / 2, y + side / 2, letter, 0.75, "muted")
        else:
            yield Text(x + side / 2, y + side / 2, str(digit), 0.8, mark or "ink", bold=True)
            yield Text(x + 0.22, y + 0.24, letter, 0.26, "muted")
