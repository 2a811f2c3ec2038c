"""A kernel with every part, for a game in which seats do not alternate."""

import numba
import numpy as np

from plyground import kernel as k
from tests.plugins.agents.toys import Heap


@k.entry(k.MOVES)
def moves(state, out):
    out[0], out[1] = 1, 2
    return min(np.int64(state[0]), 2)


@k.entry(k.PLAY)
def play(state, move, child):
    child[0], child[1], child[2] = state[0] - move, state[1] ^ (move & np.uint64(1)), state[1]


@k.entry(k.SIDE)
def side(state):
    return state[1]


@k.entry(k.OUTCOME)
def outcome(state):
    return 1 if state[1] == state[2] else -1


@k.entry(k.HASH)
def key(state):
    return (state[0] * np.uint64(2) + state[1]) * np.uint64(0x9E3779B97F4A7C15)


@k.entry(k.EVALUATE)
def weight(state, weights):
    return numba.carray(weights, 1, np.int64)[0]


@k.entry(k.PROBE)
def probe(state, tables):
    return numba.carray(tables, 100, np.int64)[state[0]] if state[0] else k.UNKNOWN


def tables():
    """The mover wins by taking two each time, and then the last one if there is one."""
    return (np.arange(100) + 1) // 2


def solve(state, hint, alarm, threads):
    return k.Solution(1, [min(int(state[0]), 2)], 1), 1


KERNEL = k.Kernel(
    words=3,
    most_moves=2,
    moves=moves,
    play=play,
    side=side,
    outcome=outcome,
    hash=key,
    encode=tuple,
    spell=lambda state, move: str(move),
    evaluations={"level": lambda: k.Evaluation(weight, np.array([0]))},
    probe=probe,
    tables=tables,
    solve=solve,
    solve_seconds=lambda state: 0,
)


class NativeHeap(Heap):
    def kernel(self):
        return KERNEL
