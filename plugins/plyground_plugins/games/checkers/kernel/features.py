"""What the learned evaluations see: the board from the mover's side, as if that were Black's.

A feature is a kind of piece on a bit. Both evaluations begin by adding up one row of numbers for
each feature that is present, and both learn only a correction to `baseline`.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from plyground.kernel import native, popcount, trailing_zeros
from plyground_plugins.games.checkers.kernel.lanes import add_row
from plyground_plugins.games.checkers.kernel.rules import LAST_BIT, jumpers
from plyground_plugins.games.checkers.kernel.written import distance, lead

#: A threat is a rival piece that could jump, were it the rival's move.
KINDS = OWN_MAN, OWN_KING, RIVAL_MAN, RIVAL_KING, THREAT = range(5)
BITS = LAST_BIT + 1
#: One more feature, which is always present, comes last.
ALWAYS = len(KINDS) * BITS
FEATURES = ALWAYS + 1

_CROWN, _STEP = 30, 2


@native(inline=True)
def baseline(own: int, rival: int, kings: int) -> Any:
    """Material, and a pull on the stronger side's kings toward their prey."""
    score, more = lead(own, rival, kings, _CROWN), popcount(own) - popcount(rival)
    if more > 0:
        return score - _STEP * distance(own & kings, rival)
    return score + _STEP * distance(rival & kings, own) if more else score


@native(inline=True)
def add_features(
    total: Any, rows: Any, width: int, own: int, rival: int, kings: int, turn: int
) -> Any:
    first, way = LAST_BIT * turn, 1 - 2 * turn
    pieces = own | rival
    while pieces:
        bit = trailing_zeros(pieces)
        kind = 2 * (rival >> bit & 1) + (kings >> bit & 1)
        total = add_row(total, rows, (kind * BITS + first + way * bit) * width)
        pieces &= pieces - 1
    pieces = jumpers(rival, own, kings, 1 - turn)
    while pieces:
        total = add_row(total, rows, (THREAT * BITS + first + way * trailing_zeros(pieces)) * width)
        pieces &= pieces - 1
    return total


def laid_out(*parts: NDArray[Any]) -> NDArray[np.int16]:
    """Arrays end to end, beginning on a cache line so that no vector straddles two."""
    size = sum(part.size for part in parts)
    spare = np.zeros(size + 32, np.int16)
    aligned = spare[-spare.ctypes.data % 64 // 2 :][:size]
    aligned[:] = np.concatenate([part.ravel() for part in parts])
    return aligned
