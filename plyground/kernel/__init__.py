"""Kernels: a game's rules as native functions, so that one compiled search serves every game.

Importing this imports Numba, so a game should do it only inside its `kernel()` method.
"""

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
from plyground.kernel.intrinsics import is_set, leading_zeros, popcount, trailing_zeros

__all__ = [
    "EVALUATE", "HASH", "IDLE", "MOVES", "OUTCOME", "PLAY", "PLAYOUT", "POLICY", "PRIORS",
    "PROBE", "QUIET", "SIDE", "UNIT", "UNKNOWN", "UNSETTLED", "Alarm", "Evaluation", "Kernel",
    "Rave", "Solution", "Words", "entry", "is_set", "leading_zeros", "native", "popcount",
    "trailing_zeros",
]  # fmt: skip
