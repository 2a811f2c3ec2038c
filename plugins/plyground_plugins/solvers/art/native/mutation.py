"""Tries random changes to a drawing's polygons, and keeps those that it can afford."""

from typing import Any

import numpy as np

from plyground.kernel import native
from plyground_plugins.solvers.art.drawing import BOLDEST, FAINTEST, FARTHEST, GRID
from plyground_plugins.solvers.art.native import layers, shapes
from plyground_plugins.solvers.art.native.layers import LENGTH

#: A new polygon is the best of this many, before its shape is worked on.
_CANDIDATES = 24
#: The share of the polygons, those that do least, whose place may be given to a new one.
_WEAKEST = 0.1
#: A new polygon has had no time to settle in, so it may do this many times the usual harm.
_FORGIVEN = 10


@native()
def mutate(
    drawing: Any, picture: Any, ground: Any, rate: float, tries: int, heat: float, seed: int
) -> float:
    """Give a share of the polygons so many tries each, in place, and return the fitness.

    A change that adds `heat` to the summed distance is kept about one time in three.
    """
    np.random.seed(seed)
    height, width = picture.shape[:2]
    state, shows = np.empty((height * width, 8), np.float32), np.empty(height * width)
    spans = np.empty(height * drawing.shape[1] // 2, np.int64)
    sums = np.empty((height, width + 1), np.float32)
    trial, rival = np.empty(drawing.shape[1], np.int32), np.empty(drawing.shape[1], np.int32)
    costs = np.zeros(len(drawing))
    layers.begin(drawing, picture, ground, spans, state, shows)
    for index, polygon in enumerate(drawing):
        count = layers.outline(polygon, width, spans)
        layers.lift(polygon, spans, count, state, shows)
        held = costs[index] = layers.cost(polygon, spans, count, state)
        if np.random.random() < rate:
            weaker = 0
            for earlier in range(index):
                weaker += costs[earlier] > held
            if weaker <= _WEAKEST * index:
                offered = _new_polygon(rival, trial, tries, spans, state, sums)
                if _is_afforded(offered - held, _FORGIVEN * heat):
                    _copy(rival, polygon)
            _repaint(polygon, trial, heat, width, spans, state)
            _reshape(polygon, trial, tries, heat, state, sums)
            count = layers.outline(polygon, width, spans)
        layers.lay(polygon, spans, count, state, shows)
    total = 0.0
    for at in range(len(state)):
        total += state[at, LENGTH]
    return float(1 - total / len(state) / FARTHEST)


@native()
def _repaint(polygon: Any, trial: Any, heat: float, width: int, spans: Any, state: Any) -> None:
    """Try another opacity, with the colour that suits it, and then a few other shades."""
    count = layers.outline(polygon, width, spans)
    held = layers.cost(polygon, spans, count, state)
    for turn in range(4):
        _copy(polygon, trial)
        if turn == 0:
            trial[3] = _near(trial[3], 20, FAINTEST, BOLDEST)
            layers.fit_colour(trial, spans, count, state)
        else:
            shade = _near(0, 2, -9, 9)
            for channel in range(3):
                trial[channel] = _near(trial[channel] + shade, 1.2, 0, 255)
            trial[3] = _near(trial[3], 2, FAINTEST, BOLDEST)
        offered = layers.cost(trial, spans, count, state)
        if _is_afforded(offered - held, heat):
            held = offered
            _copy(trial, polygon)


@native()
def _new_polygon(best: Any, trial: Any, tries: int, spans: Any, state: Any, sums: Any) -> float:
    """Find a good one from nothing, and return its cost."""
    height, width, least = sums.shape[0], sums.shape[1] - 1, np.inf
    for _ in range(_CANDIDATES):
        _begin_again(trial, width, height, state)
        if shapes.is_simple(trial):
            count = layers.outline(trial, width, spans)
            layers.fit_colour(trial, spans, count, state)
            offered = layers.cost(trial, spans, count, state)
            if offered < least:
                least = offered
                _copy(trial, best)
    for _ in range(0 if least == np.inf else 3):
        _reshape(best, trial, tries, 0.0, state, sums)
        count = layers.outline(best, width, spans)
        layers.fit_colour(best, spans, count, state)
        least = layers.cost(best, spans, count, state)
    return least


@native()
def _begin_again(polygon: Any, width: int, height: int, state: Any) -> None:
    """Put it around a pixel that is far from right."""
    at = np.random.randint(len(state))
    for _ in range(4):
        other = np.random.randint(len(state))
        at = other if state[other, LENGTH] > state[at, LENGTH] else at
    corners, turn = (len(polygon) - 4) // 2, np.random.random()
    radius = 2 + max(width, height) / 50 * np.exp(2.5 * np.random.random() ** 2)
    for corner in range(corners):
        angle = 2 * np.pi * (corner / corners + turn)
        x, y = at % width + radius * np.cos(angle), at // width + radius * np.sin(angle)
        polygon[4 + 2 * corner] = _near(GRID * x, GRID * radius / 3, 0, GRID * width)
        polygon[5 + 2 * corner] = _near(GRID * y, GRID * radius / 3, 0, GRID * height)
    polygon[3] = np.random.randint(80, BOLDEST)


@native()
def _reshape(polygon: Any, trial: Any, tries: int, heat: float, state: Any, sums: Any) -> None:
    """Move one corner at a time, within a margin around the polygon."""
    height, width = sums.shape[0], sums.shape[1] - 1
    margin, left, top, right, bottom = 2 + max(width, height) // 25, width, height, 0, 0
    for gene in range(4, len(polygon), 2):
        x, y = polygon[gene] // GRID, polygon[gene + 1] // GRID
        left, right = min(left, x - margin), max(right, x + margin)
        top, bottom = min(top, y - margin), max(bottom, y + margin)
    left, top, right, bottom = max(0, left), max(0, top), min(width, right), min(height, bottom)
    shapes.sum_rows(polygon, (left, top, right, bottom), state, sums)
    held, corners = shapes.cost_by_edges(polygon, sums), (len(polygon) - 4) // 2
    for _ in range(tries):
        _copy(polygon, trial)
        gene, dice = 4 + 2 * np.random.randint(corners), np.random.random()
        if dice < 0.2:
            gene = _move_to_another_edge(trial, gene, 4 + 2 * np.random.randint(corners - 1))
        reach = GRID * (0.4 + margin * np.random.random() ** 3)
        trial[gene] = _near(trial[gene], reach, GRID * left, GRID * right)
        trial[gene + 1] = _near(trial[gene + 1], reach, GRID * top, GRID * bottom)
        offered = shapes.cost_by_edges(trial, sums)
        if _is_afforded(offered - held, heat) and shapes.is_simple(trial):
            held = offered
            _copy(trial, polygon)


@native(inline=True)
def _move_to_another_edge(polygon: Any, old: int, new: int) -> int:
    """A corner that does little where it is may be of use elsewhere. Return where it now is."""
    end = len(polygon)
    for gene in range(old, end - 2):
        polygon[gene] = polygon[gene + 2]
    for gene in range(end - 1, new + 1, -1):
        polygon[gene] = polygon[gene - 2]
    before, share = new - 2 if new > 4 else end - 2, np.random.random()
    for axis in range(2):
        polygon[new + axis] += int(share * (polygon[before + axis] - polygon[new + axis]))
    return new


@native(inline=True)
def _is_afforded(harm: float, heat: float) -> bool:
    return harm <= 0 or (harm < 8 * heat and np.random.random() < np.exp(-harm / heat))


@native()
def _near(value: float, reach: float, least: int, most: int) -> int:
    """Two dice make a bell that is close enough, and quicker than a true one."""
    offset = (np.random.random() - np.random.random()) * 2.5 * reach
    return min(most, max(least, int(np.floor(value + offset + 0.5))))


@native(inline=True)
def _copy(source: Any, target: Any) -> None:
    """Assigning to a slice would take seconds longer to compile."""
    for index in range(len(source)):
        target[index] = source[index]
