"""Sudoku as text and as a scene."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from plyground import Disc, Grid, Line, Pad, Polygon, Rect, Scene, Shape, Spot, Text
from plyground_plugins.games.sudoku.grid import DIGITS, EMPTY, NAMES, UNITS, clashes

_MARGIN = 0.5
SIDE = 9 + 2 * _MARGIN
#: What lies under the cells, and what lies over them.
PAPER: tuple[Shape, ...] = (
    Rect(_MARGIN, _MARGIN, 9, 9, fill="surface"),
    *(Text(_MARGIN + n + 0.5, 0.25, str(n + 1), 0.24, "muted") for n in range(9)),
    *(Text(0.25, _MARGIN + n + 0.5, str(n + 1), 0.24, "muted") for n in range(9)),
)
RULING: tuple[Shape, ...] = (
    Grid(_MARGIN, _MARGIN, 9, 9, fill=None, stroke="line", weight=0.02),
    Grid(_MARGIN, _MARGIN, 3, 3, cell=3, fill=None, stroke="muted", weight=0.05),
)

_GROUPS = tuple(tuple(NAMES[cell] for cell in unit) for unit in UNITS.values())
_KEYS_AT, _TOOLS_AT, _BARS_AT, _BAR = 9.8, 10.95, 11.85, 0.5
_KEYS = tuple(Spot(d, _MARGIN + n + 0.04, _KEYS_AT, 0.92) for n, d in enumerate(DIGITS))
_TOOLS = (
    Spot("pencil", _MARGIN + 0.04, _TOOLS_AT, 4.42, 0.72),
    Spot("erase", _MARGIN + 4.54, _TOOLS_AT, 4.42, 0.72),
)


class View(NamedTuple):
    puzzle: str
    #: Whose grid it is.
    seat: int | None
    grid: str
    #: How many cells each seat has still to fill.
    left: Sequence[int]
    #: Known once the game is over.
    solution: str | None


def corner(cell: int) -> tuple[float, float]:
    return _MARGIN + cell % 9, _MARGIN + cell // 9


def pad(puzzle: str, grid: str) -> Pad:
    cells = list(zip(NAMES, puzzle, grid, strict=True))
    return Pad(
        tuple(DIGITS),
        empty=tuple(name for name, _, mark in cells if mark == EMPTY),
        written=tuple(name for name, clue, mark in cells if mark != clue),
        fixed=tuple(name for name, clue, _ in cells if clue != EMPTY),
        groups=_GROUPS,
    )


@cache
def _frame(width: int) -> str:
    """The text of a grid, with a place to format for each cell."""
    rule, places = "  +" + f"{'---' * width}+" * 3, "|" + (f"{{:^{width}}}" * 3 + "|") * 3
    lines = [f"  {places.replace('|', ' ').format(*DIGITS)}".rstrip(), rule]
    for row in range(1, 10):
        lines += [f"{row} {places}"] + [rule] * (row % 3 == 0)
    return "\n".join(lines)


def grid_text(marks: Sequence[str], width: int = 3) -> str:
    """A grid from a mark for each cell, of up to `width` characters."""
    return _frame(width).format(*marks)


def text(view: View, sides: Sequence[str]) -> str:
    """An entry is in parentheses, and one that is seen to be wrong between exclamation marks."""
    faults = _faults(view)
    marks = [
        mark if mark == clue else f"!{mark}!" if cell in faults else f"({mark})"
        for cell, (clue, mark) in enumerate(zip(view.puzzle, view.grid, strict=True))
    ]
    race = [f"{side}: {left} to go" for side, left in zip(sides, view.left, strict=True)]
    return "\n".join([grid_text(marks), *(race if len(race) > 1 else ()), _caption(view, sides)])


def scene(view: View, sides: Sequence[str], playing: bool) -> Scene:
    shapes = [*PAPER, *_cells(view), *RULING, *_buttons(view.grid, playing)]
    bars = (len(sides) + 1) // 2 if len(sides) > 1 else 0
    for seat, side in enumerate(sides if bars else ()):
        shapes += _progress(view, seat, side)
    cells = tuple(Spot(name, *corner(cell), 1, 1) for cell, name in enumerate(NAMES))
    return Scene(
        SIDE,
        _BARS_AT + _BAR * bars,
        tuple(shapes),
        cells + _KEYS + _TOOLS if playing else cells,
        caption=_caption(view, sides),
        pad=pad(view.puzzle, view.grid) if playing else None,
    )


def cover() -> Scene:
    marks = "53.", "6.2", ".98"
    digits = (
        Text(x + 0.7, y + 0.7, mark, 0.66, "accent" if mark == "2" else "ink", bold=mark != "2")
        for y, row in enumerate(marks)
        for x, mark in enumerate(row)
        if mark != EMPTY
    )
    grid = Grid(0.2, 0.2, 3, 3, fill="surface", stroke="line")
    return Scene(3.4, 3.4, (grid, Rect(0.2, 0.2, 3, 3, stroke="muted", weight=0.07), *digits))


def digit(cell: int, mark: str, is_clue: bool, colour: str | None = None) -> Iterator[Shape]:
    x, y = corner(cell)
    ink = colour or ("ink" if is_clue else "accent")
    yield Text(x + 0.5, y + 0.5, mark, 0.62, ink, bold=is_clue)


def _faults(view: View) -> set[int]:
    """While play goes on, only what the player could see for themselves."""
    if view.solution:
        return {at for at, mark in enumerate(view.grid) if mark not in (EMPTY, view.solution[at])}
    return {cell for _, *both in clashes(view.grid) for cell in both}


def _cells(view: View) -> Iterator[Shape]:
    faults = _faults(view)
    for cell, (clue, mark) in enumerate(zip(view.puzzle, view.grid, strict=True)):
        x, y = corner(cell)
        if cell in faults:
            yield Rect(x, y, 1, 1, fill="bad", opacity=0.14)
            yield Polygon(((x + 0.76, y + 1), (x + 1, y + 0.76), (x + 1, y + 1)), fill="bad")
        if mark != EMPTY:
            yield from digit(cell, mark, mark == clue, "bad" if cell in faults else None)
        elif view.solution:
            yield Text(x + 0.5, y + 0.5, view.solution[cell], 0.62, "muted", opacity=0.45)


def _buttons(grid: str, playing: bool) -> Iterator[Shape]:
    """They stay, faded, when there is no move, so that the picture keeps its shape."""
    opacity = 1 if playing else 0.35
    for spot in *_KEYS, *_TOOLS:
        box = spot.x, spot.y, spot.width, spot.height
        yield Rect(*box, 0.14, fill="surface", stroke="line", weight=0.02, opacity=opacity)
    for spot in _KEYS:
        (x, y), left = spot.centre, 9 - grid.count(spot.name)
        yield Text(x, y - 0.11, spot.name, 0.54, "accent" if left > 0 else "line", opacity=opacity)
        if left > 0:
            yield Text(x, y + 0.31, str(left), 0.24, "muted", opacity=opacity)
    for spot, label in zip(_TOOLS, ("Pencil marks", "Erase"), strict=True):
        yield Text(*spot.centre, label, 0.32, opacity=opacity)


def _progress(view: View, seat: int, side: str) -> Iterator[Shape]:
    x, y = _MARGIN + 0.04 + seat % 2 * 4.5, _BARS_AT + seat // 2 * _BAR + 0.22
    done = 1 - view.left[seat] / view.puzzle.count(EMPTY)
    yield Disc(x + 0.1, y, 0.09, fill=f"seat{seat}")
    yield Text(x + 0.3, y, side, 0.26, align="left", bold=seat == view.seat)
    yield Line(((x + 1.6, y), (x + 3.75, y)), "line", 0.16)
    if done:
        yield Line(((x + 1.6, y), (x + 1.6 + 2.15 * done, y)), f"seat{seat}", 0.16)
    yield Text(x + 4.25, y, str(view.left[seat]), 0.26, "muted", align="right")


def _caption(view: View, sides: Sequence[str]) -> str:
    if view.solution is not None:
        if view.grid == view.solution:
            return "Solved" if len(sides) == 1 else f"Solved by {sides[view.seat or 0]}"
        return "Not solved"
    if view.seat is None:
        return "The entries are hidden until the race is over"
    for unit, first, _ in clashes(view.grid):
        return f"{unit.capitalize()} has {view.grid[first]} twice"
    return f"Cells to go: {view.left[view.seat]}"
