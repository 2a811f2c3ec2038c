"""Counts leaves with a game's kernel."""

from typing import Any

import numba
import numpy as np

from plyground._bundled.native import calls
from plyground.kernel import Kernel, native

_SIGNATURE = numba.int64(numba.from_dtype(calls.ADDRESSES), *[numba.int64] * 4)


def count_natively(kernel: Kernel, state: Any, depth: int) -> int | None:
    """The leaves under an unfinished state, or None if some line may end early in a draw."""
    frames = np.empty((depth + 1, kernel.words + kernel.most_moves), dtype=np.uint64)
    frames[0, : kernel.words] = kernel.pack(state)
    earlier = (np.array(words, dtype=np.uint64) for words in kernel.earlier(state))
    past = [kernel.call(kernel.hash, words) for words in earlier]
    keys = np.array(past + [0] * depth, dtype=np.uint64)
    leaves: int = _count(
        calls.addresses(kernel), frames.ctypes.data, keys.ctypes.data, len(past), depth
    )
    return None if leaves < 0 else leaves


@native(inline=True)
def _may_be_drawn(kernel: Any, state: int, keys: Any, ply: int) -> bool:
    idle = calls.idle(kernel.idle, state)
    keys[ply] = calls.hash(kernel.hash, state)
    for before in range(max(ply - idle, 0), ply):
        if keys[before] == keys[ply]:
            return True
    return bool(0 < kernel.idle_limit <= idle)


@native(_SIGNATURE)
def _count(kernel: Any, state: int, keys: int, ply: int, depth: int) -> Any:
    """A state is followed in memory by room for its moves, and then for its child."""
    if kernel.idle and _may_be_drawn(kernel, state, calls.words_at(keys), ply):
        return -1
    moves = state + 8 * kernel.words
    child = moves + 8 * kernel.most_moves
    count = calls.moves(kernel.moves, state, moves)
    if depth == 1 or count == 0:
        return max(count, 1)
    total = 0
    for index in range(count):
        calls.play(kernel.play, state, calls.words_at(moves)[index], child)
        leaves = _count(kernel, child, keys, ply + 1, depth - 1)
        if leaves < 0:
            return -1
        total += leaves
    return total
