"""The rules in native code.

A state is three words: the discs of the side to move, those of the other, and the seat to move.
A move is the number of its square, or `PASS`.
"""

from typing import Any

import numpy as np
from numba import uint64

from plyground.kernel import (
    HASH,
    MOVES,
    OUTCOME,
    PLAY,
    POLICY,
    SIDE,
    UNKNOWN,
    entry,
    native,
    popcount,
    trailing_zeros,
)
from plyground_plugins.games.othello.kernel.lanes import flips, placements

PASS = 64
ONE = np.uint64(1)
CORNERS = np.uint64(0x8100000000000081)
EDGES = np.uint64(0x7E8181818181817E)
#: The squares that touch a corner: along an edge, and along a diagonal.
C_SQUARES = np.uint64(0x4281000000008142)
X_SQUARES = np.uint64(0x0042000000004200)
_NOT_A, _NOT_H = np.uint64(0xFEFEFEFEFEFEFEFE), np.uint64(0x7F7F7F7F7F7F7F7F)


@native(inline=True)
def around(discs: Any) -> Any:
    """These squares and all that touch them."""
    wide = discs | discs << 1 & _NOT_A | discs >> 1 & _NOT_H
    return wide | wide << 8 | wide >> 8


@native(inline=True)
def after(own: Any, rival: Any, square: Any) -> Any:
    """The discs of the next side to move, and those of this one, once it has played a square."""
    flipped = flips(own, rival, square)
    return rival ^ flipped, own | flipped | ONE << uint64(square)


@native(inline=True)
def margin(own: Any, rival: Any) -> Any:
    """The result of a finished game, in which the empty squares go to the winner."""
    lead = popcount(own) - popcount(rival)
    return lead + np.sign(lead) * popcount(~(own | rival))


@native(inline=True)
def mix(own: Any, rival: Any) -> Any:
    key = (own ^ own >> 31) * uint64(0x9E3779B97F4A7C15)
    key = (key ^ key >> 29) + (rival ^ rival >> 33) * uint64(0xBF58476D1CE4E5B9)
    key = (key ^ key >> 32) * uint64(0x94D049BB133111EB)
    return key ^ key >> 29


@native(inline=True)
def pick(squares: Any, random: Any) -> Any:
    """One of the squares, chosen evenly by the high half of 64 random bits."""
    for _ in range((random >> 32) * uint64(popcount(squares)) >> 32):
        squares &= squares - ONE
    return trailing_zeros(squares)


@entry(MOVES)
def moves(state: Any, out: Any) -> int:
    own, rival = state[0], state[1]
    legal = placements(own, rival)
    if not legal:
        out[0] = PASS
        return 1 if placements(rival, own) else 0
    count = 0
    risky = around(CORNERS & ~(own | rival)) & ~CORNERS
    for group in legal & CORNERS, legal & ~(CORNERS | risky), legal & risky:
        while group:
            out[count] = trailing_zeros(group)
            count += 1
            group &= group - ONE
    return count


@entry(PLAY)
def play(state: Any, move: Any, child: Any) -> None:
    own, rival = state[0], state[1]
    child[0], child[1] = (rival, own) if move == uint64(PASS) else after(own, rival, move)
    child[2] = state[2] ^ ONE


@entry(SIDE)
def side(state: Any) -> Any:
    return state[2]


@entry(OUTCOME)
def outcome(state: Any) -> Any:
    return margin(state[0], state[1])


@entry(HASH)
def key(state: Any) -> Any:
    return mix(state[0], state[1]) ^ state[2]


@entry(POLICY)
def policy(state: Any, random: Any) -> Any:
    """A corner if there is one, and a square beside an empty corner only as a last resort."""
    own, rival = state[0], state[1]
    legal = placements(own, rival)
    if not legal:
        return PASS if placements(rival, own) else UNKNOWN
    safe = legal & ~around(CORNERS & ~(own | rival))
    return pick(legal & CORNERS or safe or legal, random)
