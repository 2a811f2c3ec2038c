"""The endgame tables: how a position of up to four pieces is found in them, and what they say.

There is one byte for each way to fill the squares, seen from the side to move: 0 for a draw, or
one more than the plies to the end of the game. The mover wins if those plies are odd.
"""

from functools import cache
from itertools import accumulate
from math import comb
from typing import Any

import numpy as np
from numba import carray
from numpy.typing import NDArray

from plyground._bundled.native import stored
from plyground.kernel import PROBE, UNKNOWN, entry, leading_zeros, native, popcount, trailing_zeros
from plyground_plugins.games.checkers.kernel.rules import LAST_BIT, unpack

PIECES = 4
DRAW, IMPOSSIBLE = 0, 255

#: How many sets of squares there are of each size, and where the positions of each size begin.
SETS = tuple(comb(32, count) for count in range(PIECES + 1))
STARTS = tuple(accumulate((sets * 4**count for count, sets in enumerate(SETS)), initial=0))
SIZE = STARTS[-1]

_CHECKSUM = 0x8B291321
#: Added up over a set's first, second, ... bit, these give each set a number of its own.
_RANKS = np.array(
    [[comb(bit - bit // 9, nth + 1) for bit in range(LAST_BIT + 1)] for nth in range(PIECES)],
    dtype=np.int32,
)


@native("i8(i8, i8, i8, i8)", inline=True)
def index(own: int, rival: int, kings: int, turn: int) -> Any:
    """White's positions are turned round, and share the entries of Black's."""
    rest, count, rank, kinds = own | rival, 0, 0, 0
    while rest:
        bit = 63 - leading_zeros(rest) if turn else trailing_zeros(rest)
        rank += _RANKS[count, LAST_BIT - bit if turn else bit]
        kinds |= (2 * (rival >> bit & 1) + (kings >> bit & 1)) << 2 * count
        rest ^= 1 << bit
        count += 1
    return STARTS[count] + kinds * SETS[count] + rank


@entry(PROBE)
def probe(state: Any, tables: Any) -> Any:
    own, rival, kings, turn = unpack(state)
    if popcount(own | rival) > PIECES:
        return UNKNOWN
    value = np.int64(carray(tables, SIZE, np.uint8)[index(own, rival, kings, turn)])
    if value == DRAW:
        return 0
    return -value if value & 1 else value - 1


@cache
def tables() -> NDArray[np.uint8]:
    def compute() -> NDArray[np.uint8]:
        from plyground_plugins.games.checkers.kernel.retrograde import solve

        return solve()

    return stored("checkers endgame tables", _CHECKSUM, compute)
