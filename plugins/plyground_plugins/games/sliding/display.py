"""The picture of a search: the tray as the solver has it, the path there, and what it reckons."""

from collections.abc import Iterator

from plyground import Display, Outcome, Rect, Scene, Shape, Step, Text
from plyground_plugins.games.sliding import drawing
from plyground_plugins.games.sliding.board import Tiles, Tray, slid
from plyground_plugins.solvers.paths import Moves

_COLOURS = {"try": "good", "undo": "bad", "prune": "warn", "improve": "accent"}
_BRACKETS = {"try": "[]", "undo": "()", "prune": "!!", "improve": "[]"}
_ENDINGS = {"none": "No moves can put these tiles in order", "gave up": "Gave up"}
_ACROSS, _MOST_SHOWN = 8, 40


class SearchDisplay(Display[Moves]):
    def __init__(self, tray: Tray, goal: Tiles) -> None:
        self._start, self._goal = tray, goal
        self._tiles, self._path = tray.tiles, list[int]()
        #: The estimate after each move of the path, where the search has one.
        self._estimates: list[int | None] = [None]
        self._facts: dict[str, int] = {}
        self._last: Step | None = None
        self._caption = "Ready"

    def apply(self, step: Step) -> None:
        kind, tile, value = self._last = step
        if kind == "try":
            self._tiles, self._caption = slid(self._tiles, tile), f"Slide {tile}"
            self._path.append(tile)
            self._estimates.append(value)
        elif kind == "undo":
            self._tiles, self._caption = slid(self._tiles, tile), f"Take back {tile}"
            del self._path[-1], self._estimates[-1]
        elif kind == "prune":
            self._caption = f"Not {tile}: that way takes at least {value} moves"
        elif tile == "bound":
            self._facts, self._estimates = {"Bound": value}, [self._estimates[0] or value]
            self._caption = f"Look for a path of {drawing.counted(value)}"
        else:
            self._tiles, self._path = tuple(value["state"]), list(value["path"])
            self._facts, self._estimates = {"Frontier": value["frontier"]}, [value["estimate"]]
            self._caption = f"Go on from a tray {drawing.counted(len(self._path))} from the start"

    def finish(self, outcome: Outcome[Moves]) -> None:
        self._last, self._facts, self._estimates = None, {}, [None]
        self._path = list(outcome.answer or ())
        self._tiles = self._start.tiles if outcome.answer is None else self._goal
        self._caption = (
            _ENDINGS.get(outcome.status) or f"Solved in {drawing.counted(len(self._path))}"
        )

    def scene(self) -> Scene:
        cells, width = len(self._tiles), self._start.width
        lit = {tile: _COLOURS[kind] for tile, kind in self._touched().items()}
        sprites, art = drawing.tiles_of(self._tiles, width, self._goal, lit)
        left, height = width + 2 * drawing.RIM, cells // width + 2 * drawing.RIM
        unit = height / 11.5
        shapes = *drawing.frame(cells, width), *sprites, *self._panel(left + 0.7 * unit, unit)
        return Scene(left + 9 * unit, height, shapes, art=dict(art), caption=self._caption)

    def text(self) -> str:
        """A tile slid is in [brackets], one taken back in (parentheses), one ruled out in !!."""
        marks = {tile: _BRACKETS[kind] for tile, kind in self._touched().items()}
        figures = ", ".join(
            f"{name.lower()} {number:,}" for name, number in self._figures().items()
        )
        path = "… " * (len(self._path) > 20) + " ".join(map(str, self._path[-20:]))
        tray = drawing.tray_text(self._tiles, self._start.width, marks)
        return f"{tray}\n{figures.capitalize()}\nPath: {path}".rstrip()

    def _touched(self) -> dict[int, str]:
        if self._last is None or self._last.subject == "bound":
            return {}
        tiles = self._path[-1:] if self._last.subject is None else [self._last.subject]
        return dict.fromkeys(tiles, self._last.kind)

    def _figures(self) -> dict[str, int]:
        estimate = self._estimates[-1]
        ahead = {} if estimate is None else {"At least to go": estimate}
        return {"Moves made": len(self._path)} | ahead | self._facts

    def _panel(self, x: float, unit: float) -> Iterator[Shape]:
        for row, (name, number) in enumerate(self._figures().items()):
            y = (0.9 + 1.25 * row) * unit
            yield Text(x, y, name, 0.56 * unit, "muted", align="left")
            yield Text(
                x + 7.9 * unit, y, f"{number:,}", 0.8 * unit, "ink", align="right", bold=True
            )
        shown = self._path[-_MOST_SHOWN:]
        title = "Path" if shown == self._path else f"The last {_MOST_SHOWN} moves"
        yield Text(x, 5.3 * unit, title, 0.56 * unit, "muted", align="left")
        for at, tile in enumerate(shown):
            left, top = x + at % _ACROSS * unit, (6.1 + at // _ACROSS) * unit
            is_new = at == len(shown) - 1 and self._last is not None and self._last.kind == "try"
            fill, ink = ("good", "surface") if is_new else ("surface", "ink")
            yield Rect(left, top, 0.9 * unit, 0.9 * unit, 0.2 * unit, fill=fill)
            yield Text(left + 0.45 * unit, top + 0.45 * unit, str(tile), 0.5 * unit, ink)
