"""A line plot."""

import math
from collections.abc import Callable, Mapping, Sequence

from plyground_clients.gui.ui.box import Box
from plyground_clients.gui.ui.controls import Control, Pointer, Ui
from plyground_clients.gui.ui.shapes import Point


def plot(
    ui: Ui,
    box: Box,
    label: str,
    points: Sequence[Point],
    *,
    span: tuple[float, float] | None = None,
    axis: bool = True,
    marked: int | None = None,
    dots: Mapping[int, str] | None = None,
    on_pick: Callable[[int], object] | None = None,
) -> int | None:
    """Plot points in order of x, and return the index of the one under the mouse.

    `span` fixes the range of y. `axis` writes its values at the left. The `marked` point gets a
    dot, `dots` gives others a small one of some colour, and a click or a drag calls `on_pick` with
    an index.
    """
    if not points:
        return None
    xs, ys = zip(*points, strict=True)
    ticks = _ticks(*(span or (min(ys), max(ys))))
    low, high = span if span and span[0] < span[1] else (ticks[0], ticks[-1])
    area = box.inset(6, 8)
    labels = area.cut_left(max(ui.width(f"{t:g}", 11) for t in ticks), 10) if axis else None

    def place(x: float, y: float) -> Point:
        across = (x - xs[0]) / (xs[-1] - xs[0]) if xs[-1] > xs[0] else 0.5
        up = (min(max(y, low), high) - low) / (high - low)
        return area.x + across * area.w, area.bottom - up * area.h

    for tick in (t for t in ticks if low <= t <= high and (axis or t == 0)):
        level = place(xs[0], tick)[1]
        ui.rule(Box(area.x, level, area.w, 1))
        if labels:
            line = Box(labels.x, level - 8, labels.w, 16)
            ui.text(line, f"{tick:g}", "muted", size=11, align="right")
    path = [place(x, y) for x, y in points]
    ui.line(path, "muted" if dots else "accent")
    for dotted, colour in (dots or {}).items():
        ui.disc(path[dotted], 3, colour)

    def nearest(x: float) -> int:
        return min(range(len(path)), key=lambda index: abs(path[index][0] - x))

    def pick(pointer: Pointer) -> None:
        if on_pick:
            on_pick(nearest(pointer.x))

    control = ui.add(Control(label, box, on_pointer=pick, focusable=False))
    pointed = nearest(ui.mouse[0]) if control.hovered else None
    for index in {marked, pointed}:
        if index is not None:
            ui.disc(path[index], 6, "surface")
            ui.disc(path[index], 4, "accent" if index == marked else "ink")
    return pointed


def _ticks(low: float, high: float) -> list[float]:
    """A few round numbers that reach from below `low` to above `high`."""
    if high <= low:
        low, high = low - 1, low + 1
    unit = 10 ** math.floor(math.log10((high - low) / 4))
    step = next(unit * n for n in (1, 2, 5, 10) if unit * n * 4 >= (high - low) * 0.999)
    return [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]
