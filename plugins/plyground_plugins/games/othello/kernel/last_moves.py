"""The last few moves of a game, where bare speed pays better than any table or sorting.

Margins are even, so an odd `bar` splits them in two. A search here only tells on which side of
the bar the true margin lies, and gives a bound on it: a least value above, a greatest below.
"""

from typing import Any

import numpy as np
from numba import int64, types, uint64

from plyground.kernel import native, popcount, trailing_zeros
from plyground_plugins.games.othello.kernel.lanes import BACK_RAYS, RAYS, flips, placements
from plyground_plugins.games.othello.kernel.rules import CORNERS, ONE, after, margin

#: Below every margin, and below the bar under the lowest.
WORST = -66
_QUADRANTS = tuple(np.uint64(0x0F0F0F0F << shift) for shift in (0, 4, 32, 36))
#: For each square and line, the discs that a move there might turn: not those at the line's ends.
_REACH = (RAYS | BACK_RAYS) & np.array(
    [0x7E7E7E7E7E7E7E7E, 0x007E7E7E7E7E7E00, 0x00FFFFFFFFFFFF00, 0x007E7E7E7E7E7E00], np.uint64
)


@native(inline=True)
def odd_quadrants(empty: Any) -> Any:
    """Where moving first also tends to mean moving last."""
    odd = uint64(0)
    for quadrant in _QUADRANTS:
        odd |= quadrant * uint64(popcount(empty & quadrant) & 1)
    return odd


@native(int64(uint64, uint64))
def _stable(own: Any, rival: Any) -> Any:
    """How many of the rival's discs can never be turned, at the least.

    Such a disc has, along each of the four lines, no empty square or a neighbour of its kind.
    """
    row = rising = column = falling = uint64(0)
    empty = ~(own | rival)
    while empty:
        square = uint64(trailing_zeros(empty))
        empty &= empty - ONE
        row, rising = row | _REACH[square, 0], rising | _REACH[square, 1]
        column, falling = column | _REACH[square, 2], falling | _REACH[square, 3]
    stable = uint64(0)
    while True:
        exposed = row & ~(stable << 1 | stable >> 1) | rising & ~(stable << 7 | stable >> 7)
        exposed |= column & ~(stable << 8 | stable >> 8) | falling & ~(stable << 9 | stable >> 9)
        if rival & ~exposed == stable:
            return popcount(stable)
        stable = rival & ~exposed


@native(inline=True)
def ceiling(own: Any, rival: Any, bar: int, empties: int) -> Any:
    """The most that can be won. It is worked out only if it may well fall short of the bar."""
    if bar > 2 * empties and bar > 64 - 2 * popcount(rival):
        return 64 - 2 * _stable(own, rival)
    return 64


@native(inline=True)
def _last_one(own: Any, rival: Any, square: Any) -> Any:
    lead = 2 * popcount(own) - 63
    flipped = flips(own, rival, square)
    if flipped:
        return lead + 2 * popcount(flipped) + 1
    flipped = flips(rival, own, square)
    if flipped:
        return lead - 2 * popcount(flipped) - 1
    return lead + np.sign(lead)


@native(inline=True)
def _either(own: Any, rival: Any, bar: int, first: Any, second: Any) -> Any:
    """The better of the last two squares; `WORST` if neither can be played."""
    best = WORST
    flipped = flips(own, rival, first)
    if flipped:
        best = -_last_one(rival ^ flipped, own | flipped | ONE << uint64(first), second)
        if best > bar:
            return best
    flipped = flips(own, rival, second)
    if flipped:
        best = max(best, -_last_one(rival ^ flipped, own | flipped | ONE << uint64(second), first))
    return best


@native(inline=True)
def _last_two(own: Any, rival: Any, bar: int) -> Any:
    empty = ~(own | rival)
    first, second = trailing_zeros(empty), trailing_zeros(empty & empty - ONE)
    best = _either(own, rival, bar, first, second)
    if best != WORST:
        return best
    best = _either(rival, own, -bar, first, second)
    if best != WORST:
        return -best
    return margin(own, rival)


@native(types.UniTuple(int64, 2)(uint64, uint64, int64, int64))
def last_moves(own: Any, rival: Any, bar: int, empties: int) -> Any:
    """A bound on the margin, and the nodes that it took."""
    most = ceiling(own, rival, bar, empties) if empties > 3 else 64
    if most < bar:
        return most, 1
    legal = placements(own, rival)
    if not legal:
        if not placements(rival, own):
            return margin(own, rival), 1
        score, nodes = last_moves(rival, own, -bar, empties)
        return -score, nodes + 1

    odd = odd_quadrants(~(own | rival))
    best, nodes = WORST, 1
    while legal and best < bar:
        likeliest = legal & odd or legal
        square = trailing_zeros(likeliest & CORNERS or likeliest)
        legal ^= ONE << uint64(square)
        theirs, mine = after(own, rival, square)
        if empties == 3:
            score, below = _last_two(theirs, mine, -bar), 2
        else:
            score, below = last_moves(theirs, mine, -bar, empties - 1)
        best, nodes = max(best, -score), nodes + below
    return best, nodes
