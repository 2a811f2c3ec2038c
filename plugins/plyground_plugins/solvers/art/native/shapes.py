"""Scores a polygon's shape from its edges alone, while its colour stays the same.

With running sums of the cost along each row, the cost inside is the sum at the right edge less
that at the left. That holds only if no edges cross, so polygons are kept that way.
"""

from typing import Any

from numba import int64, uint64

from plyground.kernel import native
from plyground_plugins.solvers.art.drawing import GRID
from plyground_plugins.solvers.art.native.layers import paint_of, pixel_cost, row_from


@native()
def sum_rows(polygon: Any, window: Any, state: Any, sums: Any) -> None:
    left, top, right, bottom = window
    paint, width = paint_of(polygon), sums.shape[1] - 1
    for y in range(top, bottom):
        sums[y, left] = total = 0.0
        for x in range(uint64(left), uint64(right)):
            total += pixel_cost(paint, state, uint64(y * width) + x)
            sums[y, x + uint64(1)] = total


@native()
def cost_by_edges(polygon: Any, sums: Any) -> float:
    """The polygon must lie in the window that was summed."""
    total, area, x0, y0 = 0.0, 0, polygon[-2], polygon[-1]
    for gene in range(4, len(polygon), 2):
        x1, y1 = polygon[gene], polygon[gene + 1]
        area += (x0 + x1) * (y1 - y0)
        if y0 != y1:
            slope, edge = (x1 - x0) / (y1 - y0), 0.0
            top, bottom = row_from(min(y0, y1)), row_from(max(y0, y1))
            x = (x0 + slope * (top * GRID + GRID // 2 - y0)) / GRID + 0.499999
            for y in range(uint64(top), uint64(bottom)):
                edge += sums[y, uint64(int64(x))]
                x += slope
            total += edge if y0 < y1 else -edge
        x0, y0 = x1, y1
    return total if area > 0 else -total


@native()
def is_simple(polygon: Any) -> bool:
    """Whether no edge so much as touches another, besides its neighbours."""
    end = len(polygon)
    for a in range(4, end - 4, 2):
        for c in range(a + 4, end - 2 * (a == 4), 2):
            b, d = a + 2, c + 2 if c + 2 < end else 4
            if _straddles(polygon, a, b, c, d) and _straddles(polygon, c, d, a, b):
                return False
    return True


@native(inline=True)
def _straddles(polygon: Any, a: int, b: int, c: int, d: int) -> bool:
    """Whether corners c and d are not both clear on one side of the line through a and b."""
    x, y = polygon[a], polygon[a + 1]
    dx, dy = polygon[b] - x, polygon[b + 1] - y
    first = dx * (polygon[c + 1] - y) - dy * (polygon[c] - x)
    return bool(first * (dx * (polygon[d + 1] - y) - dy * (polygon[d] - x)) <= 0)
