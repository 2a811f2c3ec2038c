"""All that one thread's search works with, as a record that is passed by a single pointer."""

from typing import Any, Final

import numba
import numpy as np

from plyground._bundled.native import calls
from plyground.kernel import native

MAX_PLY: Final = 128
#: How many positions from before the root are kept for finding repetitions.
MAX_EARLIER: Final = 256
MAX_ROOT_MOVES: Final = 1024

#: A finished game scores WON + margin * MARGIN - plies, so more is better, and then sooner.
WON: Final = 1 << 21
MARGIN: Final = 1 << 10
INFINITY: Final = 1 << 24

_NUMBERS = (
    *("evaluate", "weights", "tables", "probcut", "reductions", "sort_depth"),
    *("table", "mask", "age", "busy"),  # the transposition table, and what other threads are on
    *("frames", "stride"),  # for each ply: a state, its moves and their priorities
    *("alarm", "halt", "node_limit", "stopped", "nodes"),
    "guesses",  # counts the scores that rest on an estimate; if it stands still, a result is proved
    *("earlier", "root_count", "root_best", "root_score", "wide"),
)
CONTEXT = np.dtype(
    [
        ("kernel", calls.ADDRESSES),
        *((name, np.int64) for name in _NUMBERS),
        ("keys", np.uint64, MAX_EARLIER + MAX_PLY),
        ("lengths", np.int64, MAX_PLY + 1),
        ("killers", np.uint64, MAX_PLY),
        ("history", np.int32, (2, 4096)),
        ("lines", np.uint64, (MAX_PLY + 1, MAX_PLY)),
        *((f"root_{name}", np.int64, MAX_ROOT_MOVES) for name in ("bonus", "scores", "nodes")),
    ],
    align=True,
)
#: The signature that `search` and `quiesce` share: context, ply, depth, alpha, beta.
SEARCH = numba.int64(numba.from_dtype(CONTEXT), *[numba.int64] * 4)


@native(inline=True)
def state_at(s: Any, ply: int) -> Any:
    return s.frames + ply * s.stride


@native(inline=True)
def moves_at(s: Any, ply: int) -> Any:
    return state_at(s, ply) + 8 * s.kernel.words


@native(inline=True)
def priorities_at(s: Any, ply: int) -> Any:
    return calls.words_at(moves_at(s, ply) + 8 * s.kernel.most_moves)


@native(inline=True)
def final_score(outcome: int, ply: int) -> int:
    size = WON + abs(outcome) * MARGIN - min(ply, MARGIN - 1)
    return size if outcome > 0 else -size if outcome < 0 else 0
