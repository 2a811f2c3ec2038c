"""A linear evaluation: every way to fill each of 32 patterns has a weight.

In fact it has two, for a full board and an empty one, which are blended by the pieces left.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numba import carray
from numpy.typing import NDArray

from plyground.kernel import EVALUATE, Evaluation, entry, popcount
from plyground_plugins.games.checkers.board import BIT, place
from plyground_plugins.games.checkers.kernel.features import (
    ALWAYS,
    BITS,
    FEATURES,
    OWN_KING,
    OWN_MAN,
    RIVAL_KING,
    RIVAL_MAN,
    THREAT,
    add_features,
    baseline,
    laid_out,
)
from plyground_plugins.games.checkers.kernel.lanes import lane, loader
from plyground_plugins.games.checkers.kernel.rules import unpack
from plyground_plugins.games.checkers.kernel.written import judge

FULL_BOARD = 24
#: A weight counts in this part of a score's unit.
GRAIN = 8

_MEN, _PIECES = (OWN_MAN, RIVAL_MAN), (OWN_MAN, OWN_KING, RIVAL_MAN, RIVAL_KING)
_PLACES = {bit.bit_length() - 1: place(square) for square, bit in BIT.items()}

#: How many ways there are to fill a pattern, and what each feature adds to the number of the way.
_Pattern = tuple[int, dict[int, int]]


def _contents(bits: list[int], kinds: tuple[int, ...]) -> _Pattern:
    base = len(kinds) + 1
    return base ** len(bits), {
        kind * BITS + bit: digit * base**power
        for power, bit in enumerate(bits)
        for digit, kind in enumerate(kinds, 1)
    }


def _counts(kinds: tuple[int, ...]) -> _Pattern:
    digits = {kind * BITS + bit: 13**power for power, kind in enumerate(kinds) for bit in _PLACES}
    return 13 ** len(kinds), digits


def _within(left: int, top: int, width: int, height: int) -> list[int]:
    return [
        bit for bit, (x, y) in _PLACES.items() if 0 <= x - left < width and 0 <= y - top < height
    ]


def _patterns() -> Iterator[_Pattern]:
    for top in 0, 2, 4:
        for left in 0, 2, 4:
            yield _contents(_within(left, top, 4, 4), _MEN)
    for top in 0, 6:
        yield _contents(_within(0, top, 8, 2), _MEN)
    for x, y in _PLACES.values():
        if 0 < x < 7 and 0 < y < 7:
            yield _contents(_within(x - 1, y - 1, 3, 3), _PIECES)
    yield _counts(_PIECES)
    yield _counts((THREAT,))
    # The lead in rows advanced; twelve men can have come 60 between them.
    advance = {OWN_MAN * BITS + bit: y for bit, (_, y) in _PLACES.items()}
    advance |= {RIVAL_MAN * BITS + bit: y - 7 for bit, (_, y) in _PLACES.items()}
    yield 121, advance | {ALWAYS: 60}


_SIZES, _ADDENDS = zip(*_patterns(), strict=True)
PATTERNS, WAYS = len(_SIZES), sum(_SIZES)
#: Where each pattern's weights begin, and what each feature adds to that.
STARTS = np.cumsum((0, *_SIZES[:-1]))
DIGITS = np.array([[each.get(at, 0) for each in _ADDENDS] for at in range(FEATURES)], np.int16)

_WEIGHTS_AT = FEATURES * PATTERNS
_load = loader(PATTERNS)


@entry(EVALUATE)
def evaluate(state: Any, weights: Any) -> Any:
    own, rival, kings, turn = unpack(state)
    if own | rival == kings:  # a hunt is about distance, which small patterns only blur
        return judge(own, rival, kings, turn)
    ways = _load(weights, ALWAYS * PATTERNS)
    ways = add_features(ways, weights, PATTERNS, own, rival, kings, turn)
    table = carray(weights, _WEIGHTS_AT + 2 * WAYS, np.int16)
    full = empty = 0
    for pattern in range(PATTERNS):
        at = _WEIGHTS_AT + 2 * (STARTS[pattern] + lane(ways, pattern))
        full += table[np.uint64(at)]
        empty += table[np.uint64(at + 1)]
    pieces = popcount(own | rival)
    blend = full * pieces + empty * (FULL_BOARD - pieces)
    return baseline(own, rival, kings) + blend // (FULL_BOARD * GRAIN)


def evaluation(learned: Mapping[str, NDArray[Any]]) -> Evaluation:
    return Evaluation(evaluate, laid_out(DIGITS, learned["weights"]))
