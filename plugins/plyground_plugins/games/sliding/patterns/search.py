"""IDA* in native code. It keeps its own stack, so it can stop anywhere and go on later."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from plyground.kernel import native
from plyground_plugins.games.sliding.patterns.tables import Patterns

_DEPTH, _BOUND, _BEYOND, _NODES, _BACKTRACKS = range(5)
#: A frame of the stack: where the blank is, how many of its neighbours have been tried, the tile
#: that was moved to get here, and the estimates of the tray and of its reflection.
_BLANK, _TRIED, _MOVED, _PLAIN, _MIRRORED = range(5)
#: Far more moves than any puzzle of 49 cells needs.
_DEEPEST = 2048


class Descent:
    """The search of one puzzle, whose goal has the blank first."""

    def __init__(
        self, tiles: Sequence[int], adjacent: Sequence[Sequence[int]], patterns: Patterns
    ) -> None:
        self._tiles, self._patterns = np.array(tiles, np.int64), patterns
        self._adjacent = np.array([[*cells, -1, -1, -1][:5] for cells in adjacent], np.int64)
        self._indices = self._index(self._tiles)
        self._stack = np.zeros((_DEEPEST, 5), np.int64)
        self._stack[0, _BLANK] = tiles.index(0)
        self._stack[0, _PLAIN:] = patterns.values[self._indices].sum(axis=1)
        self._counts = np.array([0, self.estimate(tiles), _DEEPEST, 0, 0], np.int64)

    def estimate(self, tiles: Sequence[int]) -> int:
        return int(self._patterns.values[self._index(np.array(tiles))].sum(axis=1).max())

    def advance(self, steps: int) -> list[int] | None:
        """Search on, and give the tiles to move once they are found."""
        values, _, groups, weights, mirror = self._patterns
        position = self._tiles, self._indices, self._stack, self._counts
        if not _advance(*position, self._adjacent, values, groups, weights, mirror, steps):
            return None
        moves: list[int] = self._stack[1 : self._counts[_DEPTH] + 1, _MOVED].tolist()
        return moves

    @property
    def work(self) -> dict[str, int]:
        return {"nodes": int(self._counts[_NODES]), "backtracks": int(self._counts[_BACKTRACKS])}

    def _index(self, tiles: Any) -> Any:
        """Each group's entry for the tray, and in a second row for its reflection."""
        _, starts, groups, weights, mirror = self._patterns
        indices = np.array([starts, starts])
        np.add.at(indices[0], groups[tiles], weights[tiles] * np.arange(len(tiles)))
        np.add.at(indices[1], groups[mirror[tiles]], weights[mirror[tiles]] * mirror)
        return indices


@native()
def _advance(
    tiles: Any,
    indices: Any,
    stack: Any,
    counts: Any,
    adjacent: Any,
    values: Any,
    groups: Any,
    weights: Any,
    mirror: Any,
    steps: int,
) -> bool:
    depth = counts[_DEPTH]
    for _ in range(steps):
        blank = stack[depth, _BLANK]
        cell = adjacent[blank, stack[depth, _TRIED]]
        is_back = cell < 0
        if is_back and depth == 0:
            counts[_BOUND], counts[_BEYOND], stack[0, _TRIED] = counts[_BEYOND], _DEEPEST, 0
            continue
        if is_back:
            cell = stack[depth - 1, _BLANK]
        else:
            stack[depth, _TRIED] += 1
            if depth and cell == stack[depth - 1, _BLANK]:
                continue

        # One tile moves, so one group's index changes in each view.
        tile = tiles[cell]
        group, other = groups[tile], groups[mirror[tile]]
        index = indices[0, group] + (blank - cell) * weights[tile]
        reflected = indices[1, other] + (mirror[blank] - mirror[cell]) * weights[mirror[tile]]
        if is_back:
            counts[_BACKTRACKS] += 1
            depth -= 1
        else:
            counts[_NODES] += 1
            plain = stack[depth, _PLAIN] + values[index] - values[indices[0, group]]
            mirrored = stack[depth, _MIRRORED] + values[reflected] - values[indices[1, other]]
            total = depth + 1 + max(plain, mirrored)
            if total > counts[_BOUND]:
                counts[_BEYOND] = min(counts[_BEYOND], total)
                continue
            depth += 1
            stack[depth, _BLANK], stack[depth, _TRIED], stack[depth, _MOVED] = cell, 0, tile
            stack[depth, _PLAIN], stack[depth, _MIRRORED] = plain, mirrored
        tiles[blank], tiles[cell] = tile, 0
        indices[0, group], indices[1, other] = index, reflected
        if stack[depth, _PLAIN] == 0:
            break
    counts[_DEPTH] = depth
    return bool(stack[depth, _PLAIN] == 0)
