"""Whether a grid solves a puzzle. It shares no code with the solvers, but keeps their pace."""

import sys
from collections.abc import Callable
from functools import cache

from plyground_plugins.games.sudoku.grid import describe_clash

_RIGHT, _MALFORMED, _CHANGED, _REPEATED = range(4)
_ONE = ord("1")


def fault(puzzle: str, grid: str) -> str | None:
    # Loading Numba takes a second, which only a solver that has done so already can earn back.
    judge = _compiled() if "numba" in sys.modules else _judge
    if (verdict := judge(puzzle.encode(), grid.encode())) == _RIGHT:
        return None
    if verdict == _MALFORMED:
        return "a solution must be 81 digits from 1 to 9"
    return "it changes a clue" if verdict == _CHANGED else describe_clash(grid)[1]


def _judge(puzzle: bytes, grid: bytes) -> int:
    if len(puzzle) != 81 or len(grid) != 81:
        return _MALFORMED
    for cell in range(81):
        if not _ONE <= grid[cell] < _ONE + 9:
            return _MALFORMED
        if _ONE <= puzzle[cell] < _ONE + 9 and puzzle[cell] != grid[cell]:
            return _CHANGED
    for n in range(9):
        row = column = box = 0  # a bit for each digit that it has
        for at in range(9):
            row |= 1 << grid[9 * n + at] - _ONE
            column |= 1 << grid[9 * at + n] - _ONE
            box |= 1 << grid[n // 3 * 27 + n % 3 * 3 + at // 3 * 9 + at % 3] - _ONE
        if row & column & box != 0b111_111_111:
            return _REPEATED
    return _RIGHT


@cache
def _compiled() -> Callable[[bytes, bytes], int]:
    from plyground.kernel import native

    compiled: Callable[[bytes, bytes], int] = native()(_judge)
    return compiled
