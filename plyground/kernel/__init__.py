"""Kernels: a game's rules as native functions, so that one compiled search serves every game.

Importing this imports Numba, so a game should do it only inside its `kernel()` method.
"""

from plyground.kernel import calls
from plyground.kernel.alarm import Alarm
from plyground.kernel.compiling import entry, native
from plyground.kernel.contract import (
    EVALUATE,
    HASH,
    IDLE,
    MOVES,
    OUTCOME,
    PLAY,
    PLAYOUT,
    POLICY,
    PRIORS,
    PROBE,
    QUIET,
    SIDE,
    UNIT,
    UNKNOWN,
    UNSETTLED,
    Evaluation,
    Kernel,
    Rave,
    Solution,
    Words,
)
from plyground.kernel.intrinsics import is_set, leading_zeros, popcount, prefetch, trailing_zeros
from plyground.kernel.storing import stored

__all__ = [
    "EVALUATE", "HASH", "IDLE", "MOVES", "OUTCOME", "PLAY", "PLAYOUT", "POLICY", "PRIORS",
    "PROBE", "QUIET", "SIDE", "UNIT", "UNKNOWN", "UNSETTLED", "Alarm", "Evaluation", "Kernel",
    "Rave", "Solution", "Words", "calls", "entry", "is_set", "leading_zeros", "native", "popcount",
    "prefetch", "stored", "trailing_zeros",
]  # fmt: skip
