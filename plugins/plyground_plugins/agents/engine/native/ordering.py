"""Which move to try next. The sooner the best one comes, the less there is to search."""

from typing import Any, Final

import numpy as np

from plyground._bundled.native import calls
from plyground.kernel import native
from plyground_plugins.agents.engine.native.context import moves_at, priorities_at, state_at

# Priorities are unsigned, and 0 marks a move that has been tried.
_LEVEL: Final = 1 << 44
_KILLER: Final = 1 << 40
_HISTORY_CAP: Final = 1 << 14
#: What a move sinks to when another thread is already searching it.
PUT_OFF: Final = 1

BUSY_SLOTS: Final = 1 << 14
#: Below this depth, sharing out work costs more than it saves.
SHARING_DEPTH: Final = 4


@native(inline=True)
def rank(s: Any, ply: int, depth: int, side: int, count: int) -> None:
    """High in the tree by evaluation, and low down by what has cut off before."""
    kernel, state, child = s.kernel, state_at(s, ply), state_at(s, ply + 1)
    moves, priorities = calls.words_at(moves_at(s, ply)), priorities_at(s, ply)
    for index in range(count):
        move = moves[index]
        worth = int(s.history[side, np.int64(move) & 4095])
        if ply == 0:
            worth = 0  # the caller has put them in order
        elif depth >= s.sort_depth:
            calls.play(kernel.play, state, move, child)
            score = calls.evaluate(s.evaluate, child, s.weights)
            worth += 1024 * (score if calls.side(kernel.side, child) == side else -score)
        elif move == s.killers[ply]:
            worth = _KILLER >> 10
        priorities[index] = _LEVEL + worth * 1024 - index


@native(inline=True)
def next_index(s: Any, ply: int, count: int) -> int:
    """The best move that is left, or -1."""
    priorities = priorities_at(s, ply)
    best, top = -1, np.uint64(0)
    for index in range(count):
        if priorities[index] > top:
            best, top = index, priorities[index]
    return best


@native(inline=True)
def learn(s: Any, side: int, move: Any, reward: int) -> None:
    """Move a move's history towards the cap, more slowly as it gets there."""
    at = np.int64(move) & 4095
    s.history[side, at] += reward - s.history[side, at] * abs(reward) // _HISTORY_CAP


@native(inline=True)
def job_for(key: Any, move: Any, depth: int) -> Any:
    """A name for searching one move of one position, under which a thread marks itself busy."""
    return key ^ (move + np.uint64(depth << 40)) * np.uint64(0x9E3779B97F4A7C15)


@native(inline=True)
def busy_slot(s: Any, job: Any) -> Any:
    return calls.words_at(s.busy + 8 * (np.int64(job >> np.uint64(40)) & (BUSY_SLOTS - 1)))
