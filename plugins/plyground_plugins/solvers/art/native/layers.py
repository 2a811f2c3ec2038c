"""Scores a change to one polygon by looking at that polygon's pixels alone.

The polygons are visited from back to front. Each pixel keeps what lies under the polygon in hand,
the share of it that shows through those above, and the error without it. Nothing is drawn again.
"""

from typing import Any

import numpy as np
from numba import float32, int64, uint64

from plyground.kernel import native
from plyground_plugins.solvers.art.drawing import GRID

#: A pixel's numbers: the error by colour without the polygon in hand, and its length; the colours
#: under that polygon; and the share of it that shows.
ERROR, LENGTH, UNDER, SHOWS = 0, 3, 4, 7


@native(inline=True)
def row_from(y: int) -> int:
    """The first row of pixels whose centres are not above a corner."""
    return (y + GRID // 2 - 1) // GRID


@native()
def outline(polygon: Any, width: int, spans: Any) -> int:
    """Fill `spans` with the first and past-the-last pixel of each run inside, and count them."""
    corners, count = (len(polygon) - 4) // 2, 0
    top = bottom = polygon[5]
    for corner in range(1, corners):
        top, bottom = min(top, polygon[5 + 2 * corner]), max(bottom, polygon[5 + 2 * corner])
    for y in range(row_from(top), row_from(bottom)):
        first, centre, x0, y0 = count, y * GRID + GRID // 2, polygon[-2], polygon[-1]
        for corner in range(corners):
            x1, y1 = polygon[4 + 2 * corner], polygon[5 + 2 * corner]
            if (y0 <= centre) != (y1 <= centre):
                crossing = (x0 + (centre - y0) * (x1 - x0) / (y1 - y0)) / GRID
                pixel, place = y * width + int64(np.ceil(crossing - 0.5)), count
                while place > first and spans[place - 1] > pixel:
                    spans[place] = spans[place - 1]
                    place -= 1
                spans[place] = pixel
                count += 1
            x0, y0 = x1, y1
    return count


@native(inline=True)
def pixel_cost(paint: Any, state: Any, at: int) -> float:
    """What covering a pixel adds to its distance from the picture. Below 0 is good."""
    red, green, blue, opacity = paint
    weight = opacity * state[at, SHOWS]
    r = state[at, ERROR] - weight * (red - state[at, UNDER])
    g = state[at, ERROR + 1] - weight * (green - state[at, UNDER + 1])
    b = state[at, ERROR + 2] - weight * (blue - state[at, UNDER + 2])
    distance: float = np.sqrt(r * r + g * g + b * b) - state[at, LENGTH]
    return distance


@native(inline=True)
def paint_of(polygon: Any) -> Any:
    return float32(polygon[0]), float32(polygon[1]), float32(polygon[2]), float32(polygon[3] / 255)


@native()
def cost(polygon: Any, spans: Any, count: int, state: Any) -> float:
    paint, total = paint_of(polygon), 0.0
    for span in range(0, count, 2):
        for at in range(uint64(spans[span]), uint64(spans[span + 1])):
            total += pixel_cost(paint, state, at)
    return total


@native()
def fit_colour(polygon: Any, spans: Any, count: int, state: Any) -> None:
    """Give it the colour that leaves the least squared error."""
    opacity, red, green, blue, squares = polygon[3] / 255, 0.0, 0.0, 0.0, 1e-9
    for span in range(0, count, 2):
        for at in range(uint64(spans[span]), uint64(spans[span + 1])):
            weight = opacity * state[at, SHOWS]
            red += weight * (state[at, ERROR] + weight * state[at, UNDER])
            green += weight * (state[at, ERROR + 1] + weight * state[at, UNDER + 1])
            blue += weight * (state[at, ERROR + 2] + weight * state[at, UNDER + 2])
            squares += weight * weight
    for channel, total in enumerate((red, green, blue)):
        polygon[channel] = int64(min(255.0, max(0.0, total / squares)) + 0.5)


@native()
def begin(drawing: Any, picture: Any, ground: Any, spans: Any, state: Any, shows: Any) -> None:
    """Draw all the polygons, and stand behind the first. `shows` is SHOWS at full precision."""
    pixels = picture.reshape(-1, 3)
    shows[:] = 1
    for at in range(len(state)):
        for channel in range(3):
            state[at, ERROR + channel] = state[at, UNDER + channel] = ground[channel]
    for polygon in drawing:
        opacity = polygon[3] / 255
        for span in range(0, outline(polygon, picture.shape[1], spans), 2):
            for at in range(uint64(spans[span]), uint64(spans[span + 1])):
                shows[at] *= 1 - opacity
                for channel in range(3):
                    state[at, channel] += opacity * (polygon[channel] - state[at, channel])
    for at in range(len(state)):
        for channel in range(3):
            state[at, ERROR + channel] = pixels[at, channel] - state[at, channel]
        _settle(state, shows, at)


@native()
def lift(polygon: Any, spans: Any, count: int, state: Any, shows: Any) -> None:
    """Take the next polygon off the picture, and in hand."""
    opacity = polygon[3] / 255
    for span in range(0, count, 2):
        for at in range(uint64(spans[span]), uint64(spans[span + 1])):
            shows[at] /= 1 - opacity
            for channel in range(3):
                added = opacity * (polygon[channel] - state[at, UNDER + channel])
                state[at, ERROR + channel] += shows[at] * added
            _settle(state, shows, at)


@native()
def lay(polygon: Any, spans: Any, count: int, state: Any, shows: Any) -> None:
    """Put the polygon in hand back, where it lies under all that follow."""
    opacity = polygon[3] / 255
    for span in range(0, count, 2):
        for at in range(uint64(spans[span]), uint64(spans[span + 1])):
            for channel in range(3):
                added = opacity * (polygon[channel] - state[at, UNDER + channel])
                state[at, ERROR + channel] -= shows[at] * added
                state[at, UNDER + channel] += added
            _settle(state, shows, at)


@native(inline=True)
def _settle(state: Any, shows: Any, at: int) -> None:
    r, g, b = state[at, ERROR], state[at, ERROR + 1], state[at, ERROR + 2]
    state[at, LENGTH] = np.sqrt(r * r + g * g + b * b)
    state[at, SHOWS] = shows[at] if shows[at] > 1e-9 else 0  # tinier numbers are slow to multiply
