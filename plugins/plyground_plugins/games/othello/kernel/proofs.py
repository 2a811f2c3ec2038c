"""The endgame solver's hash table: what has been proven about each position.

An entry is two words: the proof, and the position's key mixed with it. Threads share the table
without locks, because an entry that two of them wrote at once matches no key. A bucket has two
entries; the first is kept for the position with more empty squares.
"""

from typing import Any

import numpy as np
from numba import int64, uint64

from plyground._bundled.native import calls, prefetch
from plyground.kernel import Words, native
from plyground_plugins.games.othello.kernel.last_moves import WORST
from plyground_plugins.games.othello.kernel.rules import PASS

_BUCKET_BYTES = 32


def new_table(bits: int) -> Words:
    """An empty table of `2 ** bits` buckets, none of which straddles two cache lines."""
    words = np.zeros((4 << bits) + 4, dtype=np.uint64)
    start = -words.ctypes.data % _BUCKET_BYTES // 8
    return words[start : start + (4 << bits)]


@native(inline=True)
def _bucket(job: Any, key: Any) -> Any:
    return job.table + _BUCKET_BYTES * (int64(key) & job.buckets - 1)


@native(inline=True)
def expect(job: Any, key: Any) -> None:
    prefetch(_bucket(job, key))


@native(inline=True)
def recall(job: Any, key: Any) -> Any:
    """The least and the greatest that the margin can be, and the move to try first."""
    bucket = calls.words_at(_bucket(job, key))
    for at in 0, 2:
        proof = bucket[at]
        if proof ^ bucket[at + 1] == key:
            fields = int64(proof)
            return (fields & 255) + WORST, (fields >> 8 & 255) + WORST, fields >> 16 & 255
    return WORST, 64, PASS


@native(inline=True)
def record(job: Any, key: Any, empties: int, least: int, most: int, move: int) -> None:
    bucket = calls.words_at(_bucket(job, key))
    at = 2
    if empties >= int64(bucket[0] >> 24):
        at = 0
        if bucket[0] ^ bucket[1] != key:
            bucket[2], bucket[3] = bucket[0], bucket[1]
    proof = uint64(least - WORST | most - WORST << 8 | move << 16 | empties << 24)
    bucket[at], bucket[at + 1] = proof, proof ^ key
