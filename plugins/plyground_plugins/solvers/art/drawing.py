"""A drawing, and what it looks like. This is the plain reference that the native code must match.

A drawing has a row for each polygon, from back to front: red, green, blue and opacity from 0 to
255, and then x and y of each corner, in quarters of a pixel. It lies on the picture's mean colour.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Drawing = NDArray[np.int32]
Pixels = NDArray[np.uint8]

#: The distance from black to white.
FARTHEST = 255 * math.sqrt(3)
#: Opacity stays below 255, so that a polygon can be taken off a picture again by division.
FAINTEST, BOLDEST = 12, 243
#: Corners have this many places to a pixel. On whole pixels, edges cannot settle where they should.
GRID = 4


class Moment(NamedTuple):
    generation: int
    fitness: float
    drawing: Drawing


class Work(NamedTuple):
    """Where a search has got to: all that is needed to show it, or to go on with it."""

    #: Best first.
    population: list[Drawing]
    #: Some of the best so far, oldest first. The last is `population[0]`.
    history: list[Moment]
    #: Each generation's random choices follow from this and its number.
    seed: int

    @property
    def best(self) -> Moment:
        return self.history[-1]


@dataclass(frozen=True, eq=False)
class Subject:
    pixels: Pixels
    polygons: int
    corners: int
    #: Work to go on with.
    begun: Work | None = None

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels.shape[1], self.pixels.shape[0]

    @cached_property
    def ground(self) -> NDArray[np.float64]:
        return np.asarray(self.pixels.mean(axis=(0, 1)).round())

    def allows(self, drawing: Drawing) -> bool:
        if drawing.shape != (self.polygons, 4 + 2 * self.corners):
            return False
        most = [255, 255, 255, BOLDEST, *[GRID * side for side in self.size] * self.corners]
        return bool((drawing >= 0).all() and (drawing <= most).all())

    def render(self, drawing: Drawing, zoom: float = 1) -> Pixels:
        """A pixel is inside a polygon if an odd number of its edges pass left of its centre."""
        width, height = (max(1, round(zoom * side)) for side in self.size)
        canvas = np.tile(self.ground, (height, width, 1))
        for polygon in drawing:
            corners = corners_of(polygon) * zoom
            left, top = corners.min(axis=0).astype(int)
            right, bottom = np.ceil(corners.max(axis=0)).astype(int)
            patch = canvas[top:bottom, left:right]
            ys, xs = np.ogrid[top : top + patch.shape[0], left : left + patch.shape[1]]
            inside = np.zeros(patch.shape[:2], bool)
            for (x0, y0), (x1, y1) in zip(corners, np.roll(corners, -1, axis=0), strict=True):
                if y0 != y1:
                    crossing = x0 + (ys + 0.5 - y0) * (x1 - x0) / (y1 - y0)
                    inside ^= ((y0 <= ys + 0.5) != (y1 <= ys + 0.5)) & (crossing <= xs + 0.5)
            patch[inside] += polygon[3] / 255 * (polygon[:3] - patch[inside])
        return canvas.round().astype(np.uint8)

    def fitness(self, drawing: Drawing) -> float:
        """1 less the mean distance in RGB from the picture, as a share of the largest."""
        errors = self.render(drawing).astype(float) - self.pixels
        return 1 - float(np.linalg.norm(errors, axis=2).mean()) / FARTHEST


def corners_of(polygon: Drawing) -> NDArray[np.float64]:
    """In pixels."""
    return polygon[4:].reshape(-1, 2) / GRID


def colour(rgb: NDArray[np.int32] | NDArray[np.float64]) -> str:
    return "#" + bytes(map(int, rgb[:3])).hex()
