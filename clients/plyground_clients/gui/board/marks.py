"""What the window adds to a scene, as further shapes. Each mark has a form of its own, so that none
is told by colour alone."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from plyground.scene import Disc, Line, Point, Polygon, Rect, Scene, Shape, Spot, Text
from plyground_clients.gui.board.entry import Entry, holds
from plyground_clients.gui.board.motion import THINGS

#: With more targets than this, dots would say nothing and hide the board.
_MOST_DOTS = 32


class Idea(NamedTuple):
    """A move to draw on the board: a hint, or one that a bot weighed."""

    move: str
    label: str = ""
    strong: bool = False
    #: A way to draw instead of the move, as a thought gives it.
    path: tuple[Point, ...] = ()


def picks_and_flags(entry: Entry) -> Iterator[Shape]:
    for name in entry.picked:
        yield from _picked(entry.spots[name], entry.any_order)
    for name in sorted(entry.flags & entry.spots.keys()):
        yield from _flag(entry.spots[name])


def targets(entry: Entry) -> Iterator[Shape]:
    """A corner on each piece that can move, a ring round one that can be hit, and dots."""
    names = entry.targets.difference(entry.scene.flaggable)
    if entry.any_order or not 0 < len(names) <= _MOST_DOTS:
        return
    movable = set() if entry.picked else entry.leads_on()
    things = [(s.x, s.y) for s in entry.scene.shapes if s.id and isinstance(s, THINGS)]
    for spot in map(entry.spots.__getitem__, sorted(names)):
        is_taken = any(holds(spot, point) for point in things)
        if spot.name in movable or (is_taken and not entry.picked):
            yield _corner(spot)
        elif is_taken and spot.name not in entry.picked:
            side = _side(spot)
            yield Disc(*spot.centre, 0.44 * side, stroke="accent", weight=0.07 * side)
        else:
            yield _dot(spot, entry.scene, bool(entry.picked))


def hover(spot: Spot) -> Iterator[Shape]:
    yield _over(spot, 0.02, fill="accent", opacity=0.16)


def cursor(spot: Spot) -> Iterator[Shape]:
    """Brackets, light on dark, which show on any board."""
    arm, inset = 0.24 * _side(spot), 0.05 * _side(spot)
    for colour, weight in ("black", 0.1), ("white", 0.05):
        for x, dx in (spot.x + inset, arm), (spot.x + spot.width - inset, -arm):
            for y, dy in (spot.y + inset, arm), (spot.y + spot.height - inset, -arm):
                yield Line(((x + dx, y), (x, y), (x, y + dy)), colour, weight * _side(spot))


def last_move(scene: Scene, move: str) -> Iterator[Shape]:
    """For a game that does not mark it itself. Frames round a selection would look like picks."""
    is_marked = any(getattr(shape, "fill", None) == "last" for shape in scene.shapes)
    if not is_marked and "+" not in move:
        for spot in scene.trace(move):
            yield _over(spot, 0.02, stroke="last")


def ideas(scene: Scene, shown: Sequence[Idea]) -> Iterator[Shape]:
    """An arrow for a move that goes somewhere, and a ring or frames for one that does not."""
    labels: dict[str, list[Shape]] = {}
    for idea in sorted(shown, key=lambda idea: idea.strong):
        spots, opacity = scene.trace(idea.move), 0.9 if idea.strong else 0.5
        if idea.path:
            yield from _path(scene, idea)
        if not spots:
            continue
        if len(spots) == 1:
            side = _side(spots[0])
            weight = side * (0.09 if idea.strong else 0.05)
            # The rim sets the ring off from a board that is as dark as it is, such as felt.
            for colour, width in ("white", weight + 0.04 * side), ("accent", weight):
                yield Disc(*spots[0].centre, 0.4 * side, stroke=colour, weight=width, opacity=0.9)
        elif "+" in idea.move:
            yield from (_over(spot, -0.03, stroke="accent", opacity=opacity) for spot in spots)
        else:
            yield from _arrow(spots, idea, opacity)
        if idea.label and (idea.strong or spots[-1].name not in labels):
            labels[spots[-1].name] = list(_label(spots[-1], idea))
    for label in labels.values():
        yield from label


def _path(scene: Scene, idea: Idea) -> Iterator[Shape]:
    """Dots, which show the pace too, and a ring at the end."""
    (left, top), size = scene.origin, min(scene.width, scene.height) / 150
    *way, end = [(x - left, y - top) for x, y in idea.path]
    for point in way:
        yield Disc(*point, size, fill="accent", stroke="white", weight=size / 3)
    yield Disc(*end, 2.5 * size, stroke="accent", weight=size)


def _side(spot: Spot) -> float:
    return min(spot.width, spot.height)


def _over(
    spot: Spot, inset: float, fill: str | None = None, stroke: str | None = None, opacity: float = 1
) -> Rect:
    side = _side(spot)
    gap = inset * side
    box = spot.x + gap, spot.y + gap, spot.width - 2 * gap, spot.height - 2 * gap
    return Rect(*box, 0.1 * side, fill=fill, stroke=stroke, weight=0.05 * side, opacity=opacity)


def _picked(spot: Spot, ticked: bool) -> Iterator[Shape]:
    yield _over(spot, 0 if ticked else 0.03, stroke="gold" if ticked else "accent")
    if ticked:
        side = _side(spot)
        x, y = spot.x + spot.width - 0.1 * side, spot.y + 0.1 * side
        yield Disc(x, y, 0.14 * side, fill="gold")
        tick = (-0.06, 0.0), (-0.015, 0.05), (0.065, -0.05)
        yield Line(tuple((x + dx * side, y + dy * side) for dx, dy in tick), "black", 0.035 * side)


def _dot(spot: Spot, scene: Scene, chosen: bool) -> Disc:
    side = _side(spot)
    if chosen:
        return Disc(*spot.centre, 0.14 * side, fill="accent", stroke="white", weight=0.025 * side)
    return Disc(*spot.centre, min(0.11 * side, scene.width / 70), fill="ink", opacity=0.4)


def _corner(spot: Spot) -> Polygon:
    x, y, leg = spot.x + spot.width, spot.y, 0.2 * _side(spot)
    return Polygon(((x, y), (x, y + leg), (x - leg, y)), fill="accent", opacity=0.85)


def _flag(spot: Spot) -> Iterator[Shape]:
    (x, y), side = spot.centre, _side(spot)
    pole, top = x - 0.14 * side, y - 0.28 * side
    cloth = (pole, top), (pole + 0.42 * side, top + 0.16 * side), (pole, top + 0.32 * side)
    yield Polygon(cloth, fill="bad")
    yield Line(((pole, top), (pole, y + 0.28 * side)), "ink", 0.07 * side)


def _arrow(spots: Sequence[Spot], idea: Idea, opacity: float) -> Iterator[Shape]:
    *_, (x0, y0), (x, y) = points = [spot.centre for spot in spots]
    if not (length := math.hypot(x - x0, y - y0)):
        return
    weight = _side(spots[-1]) * (0.13 if idea.strong else 0.08)
    dx, dy = (x - x0) / length * weight, (y - y0) / length * weight
    short = 0.24 * _side(spots[-1]) / weight if idea.label else 0  # the label sits at the tip
    x, y = x - short * dx, y - short * dy
    bx, by = x - 2.4 * dx, y - 2.4 * dy
    yield Line((*points[:-1], (bx - dx / 2, by - dy / 2)), "accent", weight, opacity=opacity)
    head = (x, y), (bx - 1.5 * dy, by + 1.5 * dx), (bx + 1.5 * dy, by - 1.5 * dx)
    yield Polygon(head, fill="accent", opacity=opacity)


def _label(spot: Spot, idea: Idea) -> Iterator[Shape]:
    (x, y), side = spot.centre, _side(spot)
    size = side * min(0.2, 1.35 / len(idea.label))
    width, height = size * (0.6 * len(idea.label) + 0.8), 1.5 * size
    fill, ink = ("accent", "surface") if idea.strong else ("surface", "ink")
    yield Rect(x - width / 2, y - height / 2, width, height, height / 2, fill=fill, opacity=0.95)
    yield Text(x, y, idea.label, size, ink, bold=idea.strong)
