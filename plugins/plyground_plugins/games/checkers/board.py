"""Positions as bitboards, and the moves between them.

Squares are numbered from Black's side. One bit is left unused after every eight squares, so that a
diagonal step is always a shift by 4 or 5, and a step off the edge lands on no square.

    squares              bits
      1   2   3   4        0   1   2   3
    5   6   7   8        4   5   6   7  (8)
      9  10  11  12        9  10  11  12
    ...                  ...
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

from msgspec import Struct

BLACK, WHITE = 0, 1
SIDES = ("Black", "White")
BIT = {square: 1 << (square - 1 + (square - 1) // 8) for square in range(1, 33)}
SQUARE = {bit: square for square, bit in BIT.items()}


def mask(squares: Iterable[int]) -> int:
    return sum(BIT[square] for square in set(squares))


def squares(pieces: int) -> Iterator[int]:
    """The squares of a bitboard, lowest first."""
    while pieces:
        lowest = pieces & -pieces
        yield SQUARE[lowest]
        pieces ^= lowest


def place(square: int) -> tuple[int, int]:
    """A square's column and row, from the top left of a diagram with Black at the top."""
    row, at = divmod(square - 1, 4)
    return 2 * at + 1 - row % 2, row


BOARD = mask(BIT)
#: Where each seat's men are crowned.
FAR_ROW = (mask(range(29, 33)), mask(range(1, 5)))


class Position(Struct, frozen=True):
    """The pieces as bitboards, with the kings of both colours in one, and the seat to move."""

    black: int
    white: int
    kings: int
    turn: int


START = Position(mask(range(1, 13)), mask(range(21, 33)), 0, BLACK)


class Path(NamedTuple):
    """What a written move does. A king that jumps in a circle ends on its origin."""

    squares: tuple[int, ...]
    origin: int
    target: int
    captured: int


@lru_cache(maxsize=4096)
def path(move: str) -> Path:
    visited = tuple(map(int, re.split("[-x]", move)))
    bits = [BIT[square] for square in visited]
    # The bit midway between two others is their geometric mean.
    captured = sum(isqrt(a * b) for a, b in pairwise(bits)) if "x" in move else 0
    return Path(visited, bits[0], bits[-1], captured)


def _diagonals(shifts: tuple[int, ...]) -> dict[int, list[tuple[int, int]]]:
    """For each square, the nearest two bits along each direction; 0 is off the board."""

    def step(bit: int, shift: int) -> int:
        return BOARD & (bit << shift if shift > 0 else bit >> -shift)

    return {
        square: [(step(bit, shift), step(step(bit, shift), shift)) for shift in shifts]
        for square, bit in BIT.items()
    }


_MAN = (_diagonals((4, 5)), _diagonals((-5, -4)))
_KING = _diagonals((-5, -4, 4, 5))


def mobile(position: Position) -> tuple[int, int]:
    """The mover's pieces that can jump, and those that can step."""
    black, white, kings = position.black, position.white, position.kings
    empty = BOARD ^ black ^ white
    if position.turn == BLACK:
        down, up, rival = black, black & kings, white
    else:
        down, up, rival = white & kings, white, black
    jumpers = down & ((rival >> 4 & empty >> 8) | (rival >> 5 & empty >> 10))
    jumpers |= up & ((rival << 4 & empty << 8) | (rival << 5 & empty << 10))
    steppers = (down & (empty >> 4 | empty >> 5)) | (up & (empty << 4 | empty << 5))
    return jumpers, steppers


def moves(position: Position) -> list[str]:
    """The legal moves: the jumps if there are any, otherwise the steps."""
    jumpers, steppers = mobile(position)
    empty = BOARD ^ position.black ^ position.white
    rival = position.white if position.turn == BLACK else position.black
    found: list[str] = []
    for square in squares(jumpers or steppers):
        diagonals = _KING if BIT[square] & position.kings else _MAN[position.turn]
        if jumpers:
            found += _jumps(square, diagonals, rival, empty | BIT[square])
        else:
            found += [f"{square}-{SQUARE[near]}" for near, _ in diagonals[square] if near & empty]
    return found


def _jumps(
    square: int, diagonals: dict[int, list[tuple[int, int]]], rival: int, empty: int
) -> list[str]:
    """Every way to jump on from a square until no jump is left.

    A man has no diagonal onward from the far row, so a crowning ends the move.
    """
    onward = [
        f"{square}x{rest}"
        for near, far in diagonals[square]
        if near & rival and far & empty
        for rest in _jumps(SQUARE[far], diagonals, rival ^ near, empty)
    ]
    return onward or [str(square)]


def after(position: Position, move: Path) -> Position:
    _, origin, target, captured = move
    moved = origin ^ target
    kings = position.kings & ~captured
    kings ^= moved if origin & kings else target & FAR_ROW[position.turn]
    if position.turn == BLACK:
        return Position(position.black ^ moved, position.white ^ captured, kings, WHITE)
    return Position(position.black ^ captured, position.white ^ moved, kings, BLACK)
