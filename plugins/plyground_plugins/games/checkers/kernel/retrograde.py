"""Computes the endgame tables by working back from the positions that are lost at once.

Captures lead to smaller tables, which are finished first. The rest is settled in order of
distance: a position is won once one move leads to a loss, and lost once every move leads to a win.
"""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plyground._bundled.native import calls
from plyground.kernel import native
from plyground_plugins.games.checkers.board import BIT, BLACK, BOARD, FAR_ROW, WHITE
from plyground_plugins.games.checkers.kernel import rules
from plyground_plugins.games.checkers.kernel.endings import (
    DRAW,
    IMPOSSIBLE,
    PIECES,
    SIZE,
    STARTS,
    index,
)
from plyground_plugins.games.checkers.kernel.rules import MOST_MOVES, WORDS, jumpers, unpack


def solve() -> NDArray[np.uint8]:
    values = np.full(SIZE, IMPOSSIBLE, np.uint8)
    #: For a position that is still open, how many of its steps are not yet known to lose.
    hopes = np.zeros(SIZE, np.uint8)
    for count in range(1, PIECES + 1):
        sets = np.array(sorted(map(sum, combinations(BIT.values(), count))), np.int64)
        part = values[STARTS[count] : STARTS[count + 1]]
        _begin(values, hopes, sets, count, rules.moves.address, rules.play.address)
        value, longest = 1, int(part[part != IMPOSSIBLE].max())
        while value <= longest:
            if _spread(values, hopes, sets, np.flatnonzero(part == value), value):
                longest = max(longest, value + 1)
            value += 1
    return values


@native(inline=True)
def _position(sets: Any, at: int) -> tuple[int, int, int]:
    """Black's pieces, White's and the kings, for an entry of the table that holds these sets."""
    kinds, rank = divmod(at, len(sets))
    rest, white, kings = sets[rank], 0, 0
    while rest:
        piece = rest & -rest
        white |= piece * (kinds >> 1 & 1)
        kings |= piece * (kinds & 1)
        rest ^= piece
        kinds >>= 2
    return sets[rank] ^ white, white, kings


@native(inline=True)
def _worth(value: int) -> int:
    """Orders values for the mover: a quick win, a slow win, a draw, a slow loss, a quick loss."""
    if value == DRAW:
        return 0
    return value - IMPOSSIBLE if value & 1 else IMPOSSIBLE - value


@native()
def _begin(values: Any, hopes: Any, sets: Any, count: int, moves: int, play: int) -> None:
    """Settle the positions that have a capture or no move, and count the steps of the others."""
    state, child = np.zeros(WORDS, np.int64), np.zeros(WORDS, np.int64)
    legal = np.zeros(MOST_MOVES, np.uint64)
    for at in range(STARTS[count], STARTS[count + 1]):
        black, white, kings = _position(sets, at - STARTS[count])
        if (black & FAR_ROW[BLACK] | white & FAR_ROW[WHITE]) & ~kings:
            continue
        state[0], state[1], state[2] = black, white, kings
        choices = calls.moves(moves, state.ctypes.data, legal.ctypes.data)
        if choices and not jumpers(black, white, kings, state[3]):
            values[at], hopes[at] = DRAW, choices
            continue
        best = 1
        for choice in range(choices):
            calls.play(play, state.ctypes.data, legal[choice], child.ctypes.data)
            reply = np.int64(values[index(*unpack(child))])
            value = reply + (reply != DRAW)
            best = value if _worth(value) > _worth(best) else best
        values[at] = best


@native(inline=True)
def _learn(values: Any, hopes: Any, at: int, reply: int) -> bool:
    """Tell a position the value that one of its steps leads to. Is it settled by that?"""
    if not hopes[at]:
        return False
    hopes[at] = 0 if reply & 1 else hopes[at] - 1
    if not hopes[at]:
        values[at] = reply + 1
    return not hopes[at]


@native()
def _spread(values: Any, hopes: Any, sets: Any, entries: Any, value: int) -> int:
    """Take back each step of White's that leads to one of these, and count what that settles."""
    settled = 0
    for at in entries:
        black, white, kings = _position(sets, at)
        rest = white
        while rest:
            piece = rest & -rest
            rest ^= piece
            for origin in piece << 4, piece << 5, piece >> 4, piece >> 5:
                if not origin & (BOARD ^ black ^ white):
                    continue
                before, others = white ^ piece ^ origin, kings & ~piece
                if piece & kings:
                    as_king = index(before, black, others | origin, WHITE)
                    settled += _learn(values, hopes, as_king, value)
                if origin > piece and (piece & FAR_ROW[WHITE] or not piece & kings):
                    settled += _learn(values, hopes, index(before, black, others, WHITE), value)
    return settled
