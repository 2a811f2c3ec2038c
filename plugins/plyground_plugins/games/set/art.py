"""The faces of the cards, one unit wide and 1.4 high."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from plyground import Line, Polygon, Text
from plyground_plugins.games.set.cards import FACES

Outline = tuple[tuple[float, float], ...]

_REACH, _HALF_HEIGHT, _PITCH = 0.33, 0.14, 0.36


def _oval() -> Outline:
    angles = [math.pi * (step / 8 - 0.5) for step in range(9)]
    radius, straight = _HALF_HEIGHT - 0.01, _REACH - _HALF_HEIGHT
    end = [(straight + radius * math.cos(a), radius * math.sin(a)) for a in angles]
    return (*end, *((-x, -y) for x, y in end))


def _squiggle() -> Outline:
    """A blunt ellipse, bent along a wave."""
    angles = [math.tau * step / 36 for step in range(36)]
    blunt = [(math.cos(a), math.sin(a) * (1 + 0.55 * math.cos(a) ** 2)) for a in angles]
    return tuple((0.97 * _REACH * x, 0.09 * y + 0.06 * math.sin(3.7 * x)) for x, y in blunt)


_OUTLINES = {
    "diamond": ((-_REACH, 0), (0, -_HALF_HEIGHT), (_REACH, 0), (0, _HALF_HEIGHT)),
    "oval": _oval(),
    "squiggle": _squiggle(),
}


def _stripes(outline: Outline) -> Iterator[Outline]:
    edges = list(pairwise((*outline, outline[0])))
    for x in (0.056 * (step + 0.5) for step in range(-5, 5)):
        yield tuple(
            (x, y0 + (y1 - y0) * (x - x0) / (x1 - x0))
            for (x0, y0), (x1, y1) in edges
            if (x0 < x) != (x1 < x)
        )


def _lowered(points: Outline, drop: float) -> Outline:
    return tuple((round(x, 3), round(y + drop, 3)) for x, y in points)


@cache
def art(card: str) -> tuple[Line | Polygon | Text, ...]:
    """The colour is also spelt by its initial, for players who cannot tell red from green."""
    number, colour, shading, shape = FACES[card]
    outline, fill = _OUTLINES[shape], colour if shading == "solid" else None
    parts: list[Line | Polygon | Text] = [
        Text(-0.385, -0.585, colour[0].upper(), 0.14, colour, bold=True),
        Text(0.44, 0.61, card, 0.09, "grey", align="right"),
    ]
    for drop in (_PITCH * (row - (number - 1) / 2) for row in range(number)):
        if shading == "striped":
            parts += [Line(_lowered(ends, drop), colour, 0.014) for ends in _stripes(outline)]
        parts.append(Polygon(_lowered(outline, drop), fill=fill, stroke=colour, weight=0.028))
    return tuple(parts)
