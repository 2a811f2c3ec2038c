"""How native code holds Go: a small encoded state, and a board of chains to play out on.

Points are numbered in reading order inside a border, and one column of border serves both sides.
"""

from collections.abc import Callable
from typing import Any, Final

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from plyground.kernel import native
from plyground_plugins.games.go.board import COLUMNS

Compiler = Callable[[Callable[..., Any]], Any]

#: What is on a point. A colour is its seat plus 1, and its rival is `BOTH` less the colour.
EMPTY: Final = 0
BLACK: Final = 1
WHITE: Final = 2
BOTH: Final = 3
BORDER: Final = 3
#: A move is its point. Point 0 is on the border, so it also stands for no point and no chain.
PASS: Final = 0
MOST_POINTS: Final = (len(COLUMNS) + 2) * (len(COLUMNS) + 1) + 1

_SITUATION = [
    *((name, np.int64) for name in ("stride", "points", "mover", "passes")),
    ("ko", np.int64),  # the point that may not be retaken at once
    ("last", np.int64),
    ("previous", np.int64),  # the move before the last
    ("komi", np.int64),  # in half points
]
#: An encoded state is this, and then a byte for each point.
SITUATION = np.dtype(_SITUATION, align=True)
HEAD_WORDS: Final = SITUATION.itemsize // 8

POINT = np.dtype(
    [
        ("colour", np.int16),
        ("pattern", np.uint16),  # the colours of the eight points around
        ("chain", np.int16),  # the stone that stands for the chain
        ("next", np.int16),  # in a ring of the chain's stones
        # Of the chain that this stone stands for. The sum of its liberties and that of their
        # squares name them all when there are no more than two.
        ("stones", np.int16),
        ("liberties", np.int32),
        ("sum", np.int32),
        ("squares", np.int32),
        # Entry N of each of the board's three lists is kept at point N.
        ("vacancy", np.int16),
        ("atari", np.int16),
        ("offer", np.int16),
        ("place", np.int16),  # among the vacancies
        ("listed", np.int16),  # whether among the ataris
    ],
    align=True,
)
#: A board is this, and then its points.
BOARD = np.dtype(
    [
        *_SITUATION,
        *((name, np.int64) for name in ("vacancies", "ataris", "offers")),
        ("balance", np.int64),  # black stones less white ones
        ("random", np.uint64),
    ],
    align=True,
)

_SITUATION_TYPE, _POINT_TYPE, _BOARD_TYPE = map(numba.from_dtype, (SITUATION, POINT, BOARD))
_I8, _I64 = ir.IntType(8), ir.IntType(64)


#: For a long function with one caller. Numba would compile it alone, and again in each above it.
merged: Compiler = numba.njit(inline="always")


def on_board(numbers: int, *, inline: bool = False) -> Compiler:
    """Compile a function of a board and some whole numbers, once for all widths of number."""
    return native((_BOARD_TYPE, *[types.int64] * numbers), inline=inline)


def _beyond(context: Any, builder: Any, pointer: Any, offset: Any, kind: Any) -> Any:
    start = builder.bitcast(pointer, _I8.as_pointer())
    return builder.bitcast(builder.gep(start, [offset]), context.get_value_type(kind))


def _part(offset: int, kind: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _beyond(context, builder, arguments[0], _I64(offset), kind)

    return intrinsic(lambda _, whole: (kind(whole), build))


def _on_stack(size: int, kind: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        room = cgutils.alloca_once(builder, _I64, size=size // 8 + 1)
        return builder.bitcast(room, context.get_value_type(kind))

    return intrinsic(lambda _: (kind(), build))


def _point_offset(builder: Any, point: Any) -> Any:
    return builder.add(builder.mul(point, _I64(POINT.itemsize)), _I64(BOARD.itemsize))


def _at(_: Any, board: Any, point: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        offset = _point_offset(builder, arguments[1])
        return _beyond(context, builder, arguments[0], offset, _POINT_TYPE)

    return _POINT_TYPE(board, types.int64), build


def _copy(_: Any, target: Any, source: Any, points: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        cgutils.raw_memcpy(builder, *arguments[:2], _point_offset(builder, arguments[2]), 1)

    return types.void(target, source, types.int64), build


#: situation(state) and colours(state): the two parts of an encoded state.
situation: Any = _part(0, _SITUATION_TYPE)
colours: Any = _part(SITUATION.itemsize, types.CPointer(types.int8))
#: at(board, point): its record, to read or change.
at: Any = intrinsic(_at)
#: copy(target, source, points): make one board the same as another.
copy: Any = intrinsic(_copy)
#: Each gives room that lasts until its caller returns, and is not cleared. Threads share none.
new_board: Any = _on_stack(BOARD.itemsize + MOST_POINTS * POINT.itemsize, _BOARD_TYPE)
new_numbers: Any = _on_stack(2 * MOST_POINTS, types.CPointer(types.int16))
