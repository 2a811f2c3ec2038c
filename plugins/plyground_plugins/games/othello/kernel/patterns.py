"""The learned evaluation: a sum of weights, one for what stands in each of 46 groups of squares.

A group's content, read as a number in base 3, picks its weight. Groups of one shape share their
weights, as do mirror images, so that a turned board scores the same. Two more weights are picked
by the number of moves that each side has. Every weight varies with the stage of the game.
"""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from llvmlite import ir
from numba import int16, types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from plyground.kernel import EVALUATE, entry, native, popcount
from plyground_plugins.games.othello.board import SQUARES
from plyground_plugins.games.othello.kernel.lanes import load_row, placements

#: Made by `training/othello.py`.
SHIPPED = Path(__file__).with_name("patterns.npz")
#: A stage lasts four moves. The last of the game is number 0.
STAGES = 16

_SHAPES = (
    "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
    "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6",
    "d1 e2 f3 g4 h5",
    "e1 f2 g3 h4",
)
_MOST_MOVES = 31


def _images(shape: str) -> list[list[int]]:
    """A shape's squares under each of the board's eight symmetries, itself first."""
    board = np.arange(64).reshape(8, 8)
    squares = [SQUARES.index(name) for name in shape.split()]
    turned = [np.rot90(side, turns) for side in (board, board.T) for turns in range(4)]
    return [each.ravel()[squares].tolist() for each in turned]


_SIZES = [3 ** len(shape.split()) for shape in _SHAPES]
#: Where each shape's weights start within a stage, and then where those for mobility do.
*_STARTS, _MOBILITY = np.cumsum([0, *_SIZES]).tolist()
_GROUPS = [
    (start, squares)
    for start, shape in zip(_STARTS, _SHAPES, strict=True)
    for squares in {frozenset(image): image for image in _images(shape)}.values()
]
_GROUP_STARTS = np.array([start for start, _ in _GROUPS])
_GROUP_COUNT = len(_GROUPS)
#: How many weights a position picks, and how many a stage has.
FEATURES = _GROUP_COUNT + 2
STAGE_SIZE = _MOBILITY + 4 * (_MOST_MOVES + 1)


def _digits() -> NDArray[np.uint16]:
    """What each half row of discs, by its number and its four bits, adds to every group."""
    powers = np.zeros((64, FEATURES), dtype=np.uint16)
    for group, (_, squares) in enumerate(_GROUPS):
        powers[squares, group] = 3 ** np.arange(len(squares))
    bits = np.arange(16)[:, None] >> np.arange(4) & 1
    return np.concatenate(bits @ powers.reshape(16, 4, FEATURES)).astype(np.uint16)


def _contents(_: Any, own: Any, rival: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        digits, word = _digits(), ir.IntType(64)
        total = ir.VectorType(ir.IntType(16), FEATURES)(None)
        for discs in arguments:  # the first side's discs are doubled by the second pass
            total = builder.add(total, total)
            for half in range(16):
                bits = builder.and_(builder.lshr(discs, word(4 * half)), word(15))
                row = builder.add(bits, word(16 * half))
                total = builder.add(total, load_row(builder, "othello.digits", digits, row))
        stored = cgutils.alloca_once_value(builder, total)
        return builder.bitcast(stored, ir.IntType(16).as_pointer())

    return types.CPointer(types.uint16)(types.uint64, types.uint64), build


def _weights_at(_: Any, address: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        convert = builder.bitcast if address == types.voidptr else builder.inttoptr
        return convert(arguments[0], ir.IntType(16).as_pointer())

    return types.CPointer(int16)(address), build


#: contents(own, rival): every group's number, all summed at once in one wide vector.
contents: Any = intrinsic(_contents)
weights_at: Any = intrinsic(_weights_at)


@native(inline=True)
def stage(own: Any, rival: Any) -> Any:
    return popcount(~(own | rival)) >> 2


@native(inline=True)
def _mobility(own: Any, rival: Any) -> Any:
    """The places of the two weights for mobility. They also tell who will have the last move."""
    start = _MOBILITY + (popcount(own | rival) & 1)
    mine = min(popcount(placements(own, rival)), _MOST_MOVES)
    theirs = min(popcount(placements(rival, own)), _MOST_MOVES)
    return start + 4 * mine, start + 4 * theirs + 2


@native()
def features(own: Any, rival: Any, out: Any) -> None:
    """Write the places, within its stage, of the weights that a position picks."""
    numbers = contents(own, rival)
    for group in range(_GROUP_COUNT):
        out[group] = _GROUP_STARTS[group] + numbers[group]
    out[_GROUP_COUNT], out[_GROUP_COUNT + 1] = _mobility(own, rival)


@native(types.int64(types.uint64, types.uint64, types.CPointer(int16)))
def estimate(own: Any, rival: Any, weights: Any) -> Any:
    """The final margin to be expected, in hundredths of a disc."""
    start = stage(own, rival) * STAGE_SIZE
    numbers = contents(own, rival)
    mine, theirs = _mobility(own, rival)
    total = weights[start + mine] + weights[start + theirs]
    for group in range(_GROUP_COUNT):
        total += weights[start + _GROUP_STARTS[group] + numbers[group]]
    return total


@entry(EVALUATE)
def evaluate(state: Any, weights: Any) -> Any:
    return estimate(state[0], state[1], weights_at(weights))


@cache
def shared() -> NDArray[np.intp]:
    """For each place in a stage, which of the distinct weights it holds: mirror images share."""
    lowest = np.arange(STAGE_SIZE)
    for start, size, shape in zip(_STARTS, _SIZES, _SHAPES, strict=True):
        squares, *images = _images(shape)
        places = lowest[start : start + size]
        for image in images:
            if set(image) == set(squares):
                order = [squares.index(square) for square in image]
                mirrored = places.reshape([3] * len(order), order="F").transpose(order)
                places[:] = np.minimum(places, mirrored.ravel(order="F"))
    return np.unique(lowest, return_inverse=True)[1]


def spread(distinct: NDArray[Any]) -> NDArray[np.int16]:
    """The table that `estimate` reads, from each stage's distinct weights."""
    return np.ascontiguousarray(distinct.astype(np.int16).take(shared(), axis=1))


def save(distinct: NDArray[np.int16], path: Path) -> None:
    """A weight changes little from one stage to the next, so the changes compress better."""
    with path.open("wb") as file:
        np.savez_compressed(file, changes=np.diff(distinct, axis=0, prepend=np.int16(0)))


@cache
def load(path: Path = SHIPPED) -> NDArray[np.int16]:
    with np.load(path) as stored:
        return spread(stored["changes"].cumsum(axis=0))
