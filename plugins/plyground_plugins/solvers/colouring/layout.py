"""Where to draw the vertices of a graph that came without a picture."""

import numpy as np

from plyground_plugins.solvers.colouring.graph import Graph

_ROUNDS = 150

Point = tuple[float, float]


def spring_layout(graph: Graph, side: float, gap: float) -> list[Point]:
    """Fruchterman and Reingold's springs, in a square. Vertices end about `gap` apart or more."""
    count = len(graph.names)
    joined = np.zeros((count, count))
    for a, b in graph.edges():
        joined[a, b] = joined[b, a] = 1
    # Points are complex numbers, and they start on a sunflower's spiral.
    points = np.sqrt(np.arange(count) + 0.5) * np.exp(2.39996j * np.arange(count))
    for heat in np.linspace(1, 0.01, _ROUNDS):
        apart = points[:, None] - points
        distance = np.abs(apart) + 1e-6
        force = (apart * (1 / distance**2 - joined * distance / 2)).sum(axis=1) - 0.3 * points
        points = points + force * np.minimum(0.2, heat / (np.abs(force) + 1e-6))

    x, y = (
        (axis - axis.min()) / (np.ptp(axis) + 1e-6) * side for axis in (points.real, points.imag)
    )
    for _ in range(_ROUNDS):
        points = x + 1j * y
        apart = points[:, None] - points
        distance = np.abs(apart) + 1e-6
        points += (apart / distance * np.maximum(0, gap - distance)).sum(axis=1) / 3
        x, y = points.real.clip(0, side), points.imag.clip(0, side)
    return list(zip(x.round(3).tolist(), y.round(3).tolist(), strict=True))
