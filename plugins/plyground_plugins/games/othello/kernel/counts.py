"""The hand-written evaluations of `evaluations.py`, in native code."""

from typing import Any

from plyground.kernel import EVALUATE, UNIT, entry, native, popcount
from plyground_plugins.games.othello.kernel.rules import (
    C_SQUARES,
    CORNERS,
    EDGES,
    X_SQUARES,
    around,
)


@native(inline=True)
def _lead(state: Any, squares: Any) -> Any:
    return popcount(state[0] & squares) - popcount(state[1] & squares)


@entry(EVALUATE)
def discs(state: Any, _: Any) -> Any:
    return UNIT * (popcount(state[0]) - popcount(state[1]))


@entry(EVALUATE)
def weighted(state: Any, _: Any) -> Any:
    risky = around(CORNERS & ~(state[0] | state[1]))
    return UNIT * (
        30 * _lead(state, CORNERS)
        + 4 * _lead(state, EDGES & ~risky)
        + _lead(state, ~(CORNERS | EDGES | risky))
        - 6 * _lead(state, C_SQUARES & risky)
        - 12 * _lead(state, X_SQUARES & risky)
    )
