"""For each group of tiles, the fewest moves of those tiles that bring them home from any places.

No move is counted in two groups, so the groups' values add up to a lower bound. Here the goal has
the blank first, so tile `n` belongs in cell `n`. A group's index has a digit for each tile's cell.
"""

import sys
from collections.abc import Callable, Iterator
from math import perm
from threading import Event
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from plyground._bundled.native import stored
from plyground.kernel import native, trailing_zeros

_FIFTEEN = (4, 5, 8, 9, 12, 13), (6, 7, 10, 11, 14, 15), (1, 2, 3)
_FIFTEEN_CHECKSUM = 0xD728565A
#: Other shapes get groups of this many entries at most, which take too little time to be stored.
_SMALL = 2**19
#: Entries to look through between two looks at whether the tables are still wanted.
_STRETCH = 2**21


class Cancelled(Exception):
    """The tables were no longer wanted before they were finished."""


class Patterns(NamedTuple):
    #: Every group's table, end to end.
    values: NDArray[np.uint8]
    #: Where each group's table begins.
    starts: NDArray[np.int64]
    #: For each tile, its group and the worth of its digit.
    groups: NDArray[np.int64]
    weights: NDArray[np.int64]
    #: Each cell or tile as reflected in the diagonal of a square tray, which gives a second bound.
    mirror: NDArray[np.int64]


_made: dict[tuple[int, int], Patterns] = {}


def patterns(cells: int, width: int, cancelled: Event) -> Patterns:
    if (cells, width) not in _made:
        _made[cells, width] = _patterns(cells, width, cancelled)
    return _made[cells, width]


def _patterns(cells: int, width: int, cancelled: Event) -> Patterns:
    is_fifteen = (cells, width) == (16, 4)
    partition = _FIFTEEN if is_fifteen else tuple(_strips(cells, width))

    def compute() -> NDArray[np.uint8]:
        total = sum(perm(cells, len(group)) for group in partition)
        tell = _progress(total) if is_fifteen else lambda _: None
        return np.concatenate([_table(group, cells, width, cancelled, tell) for group in partition])

    name = "fifteen-puzzle pattern databases"
    values = stored(name, _FIFTEEN_CHECKSUM, compute) if is_fifteen else compute()
    values.flags.writeable = False  # or the search would be compiled for each kind of array
    groups, weights = np.zeros(cells, np.int64), np.zeros(cells, np.int64)
    for number, group in enumerate(partition):
        groups[[*group]], weights[[*group]] = number, cells ** np.arange(len(group))
    starts = np.cumsum([0, *(cells ** len(group) for group in partition[:-1])], dtype=np.int64)
    mirror = np.arange(cells, dtype=np.int64)
    if cells == width * width:
        mirror = mirror.reshape(width, width).T.flatten()
    return Patterns(values, starts, groups, weights, mirror)


def _strips(cells: int, width: int) -> Iterator[tuple[int, ...]]:
    """Groups of neighbours, which get in each other's way most, taken down pairs of columns."""
    size = max(size for size in range(1, 6) if cells**size <= _SMALL)
    tiles = sorted(range(1, cells), key=lambda tile: tile % width // 2)
    return (tuple(tiles[at : at + size]) for at in range(0, cells - 1, size))


def _progress(total: int) -> Callable[[int], None]:
    done = 0

    def tell(more: int) -> None:
        nonlocal done
        before, done = 10 * done // total, done + more
        if (tenths := 10 * done // total) > before:
            print(f"{10 * tenths}%", end=" " if done < total else "\n", file=sys.stderr, flush=True)

    return tell


def _table(
    group: tuple[int, ...], cells: int, width: int, cancelled: Event, tell: Callable[[int], None]
) -> NDArray[np.uint8]:
    """Breadth first from the goal. An entry of a layer is the cells where the blank may be."""
    size, kind = cells ** len(group), np.uint16 if cells <= 16 else np.int64
    table, seen = np.zeros(size, np.uint8), np.zeros(size, kind)
    layer, following = np.zeros(size, kind), np.zeros(size, kind)
    layer[sum(tile * cells**at for at, tile in enumerate(group))] = 1
    depth = 0
    while layer.any():
        for start in range(0, size, _STRETCH):
            if cancelled.is_set():
                raise Cancelled
            span, shape = (start, min(size, start + _STRETCH)), (cells, width, len(group))
            tell(_expand(table, seen, layer, following, depth, span, shape))
        layer, following, depth = following, layer, depth + 1
    return table


@native()
def _expand(
    table: Any, seen: Any, layer: Any, following: Any, depth: int, span: Any, shape: Any
) -> int:
    """Move a part of a layer on into the following one. Count the entries first reached."""
    cells, width, count = shape
    every, left = (1 << cells) - 1, 0
    for cell in range(0, cells, width):
        left |= 1 << cell
    places, reached = np.zeros(count, np.int64), 0
    for index in range(span[0], span[1]):
        if not layer[index]:
            continue
        region, layer[index] = np.int64(layer[index] & ~seen[index]), 0
        if not region:
            continue
        free, digits = every, np.uint32(index)
        for at in range(count):
            places[at] = digits % np.uint32(cells)
            digits = np.uint32(digits // np.uint32(cells))
            free ^= 1 << places[at]
        before = np.int64(0)
        while region != before:  # the other tiles move for nothing, so the blank roams
            before = region
            region |= _around(region, left, width) & free
        if not seen[index]:
            table[index], reached = depth, reached + 1
        seen[index] |= region
        weight = 1
        for place in places:
            targets = _around(1 << place, left, width) & region
            while targets:
                following[index + (trailing_zeros(targets) - place) * weight] |= 1 << place
                targets &= targets - 1
            weight *= cells
    return reached


@native(inline=True)
def _around(cells: int, left: int, width: int) -> int:
    return cells << width | cells >> width | (cells & ~left) >> 1 | cells << 1 & ~left
