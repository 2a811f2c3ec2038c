"""The transposition table, which threads share without locks.

A bucket is two entries: one keeps the deepest result and one the newest. An entry is its data, and
its key XOR its data, so one that two threads wrote at once matches no key.
"""

from typing import Any, Final

import numpy as np

from plyground._bundled.native import calls
from plyground.kernel import native
from plyground_plugins.agents.engine.native.context import INFINITY, WON

BUCKET_BYTES: Final = 32
#: The bits of a bound. An exact score has both.
LOWER, UPPER = 1, 2
#: The depth of a result that no deeper search can change.
PROVED: Final = 255
NO_MOVE: Final = 0xFFF

# data: score (26 bits) | depth (8) | age (8) | index of the best move (12) | bound (2)


@native(inline=True)
def bucket_for(s: Any, key: Any) -> Any:
    return s.table + (np.int64(key) & s.mask) * BUCKET_BYTES


@native(inline=True)
def look_up(s: Any, key: Any) -> Any:
    """An entry's data, or 0."""
    bucket = calls.words_at(bucket_for(s, key))
    for at in (0, 2):
        data = bucket[at]
        if bucket[at + 1] ^ data == key:
            return np.int64(data)
    return 0


@native(inline=True)
def bound_of(data: int) -> int:
    return data & 3


@native(inline=True)
def move_of(data: int) -> int:
    return (data >> 2) & NO_MOVE if data else NO_MOVE


@native(inline=True)
def depth_of(data: int) -> int:
    return (data >> 22) & 0xFF


@native(inline=True)
def score_of(data: int, ply: int) -> Any:
    return _shifted((data >> 30) - INFINITY, -ply)


@native(inline=True)
def _shifted(score: int, plies: int) -> int:
    """The distance to the end of a game is stored from the position, and not from the root."""
    return score + plies if score >= WON else score - plies if score <= -WON else score


@native(inline=True)
def store(s: Any, key: Any, ply: int, depth: int, score: int, bound: int, move: int) -> None:
    bucket = calls.words_at(bucket_for(s, key))
    kept = np.int64(bucket[0])
    gives_way = (kept >> 14) & 0xFF != s.age or depth >= depth_of(kept)
    at = 0 if gives_way or bucket[0] ^ bucket[1] == key else 2
    packed = (_shifted(score, ply) + INFINITY) << 30 | depth << 22 | s.age << 14 | move << 2 | bound
    bucket[at], bucket[at + 1] = np.uint64(packed), np.uint64(packed) ^ key
