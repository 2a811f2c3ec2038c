"""A small alpha-beta search, which orders moves for the endgame solver and plays in training."""

from typing import Any

from numba import int16, int64, types, uint64

from plyground.kernel import UNIT, native, trailing_zeros
from plyground_plugins.games.othello.kernel.lanes import placements
from plyground_plugins.games.othello.kernel.patterns import estimate
from plyground_plugins.games.othello.kernel.rules import ONE, PASS, after, margin

BEYOND = 10**6


@native(types.UniTuple(int64, 2)(uint64, uint64, int64, int64, int64, types.CPointer(int16)))
def lookahead(own: Any, rival: Any, depth: int, alpha: int, beta: int, weights: Any) -> Any:
    """The score, in hundredths of a disc, and the best move. The depth is at least 1."""
    legal = placements(own, rival)
    if not legal:
        if not placements(rival, own):
            return UNIT * margin(own, rival), PASS
        return -lookahead(rival, own, depth, -beta, -alpha, weights)[0], PASS

    best, move, left = -BEYOND, PASS, legal
    while left and (depth > 1 or best < beta):
        square = trailing_zeros(left)
        left &= left - ONE
        theirs, mine = after(own, rival, square)
        score = -estimate(theirs, mine, weights)
        if score > best:
            best, move = score, square
    if depth == 1:
        return best, move

    best, square = -BEYOND, move
    while legal and best < beta:
        legal ^= ONE << uint64(square)
        theirs, mine = after(own, rival, square)
        score = -lookahead(theirs, mine, depth - 1, -beta, -max(alpha, best), weights)[0]
        if score > best:
            best, move = score, square
        square = trailing_zeros(legal)
    return best, move
