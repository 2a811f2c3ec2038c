"""What the eight points around an empty one say about playing there.

The good shapes are those of MoGo (Gelly, Wang, Munos and Teytaud, 2006): hane, cut and edge play.
"""

from itertools import product
from typing import Final

import numpy as np
from numpy.typing import NDArray

from plyground_plugins.games.go.kernel.layout import BLACK, BORDER, BOTH, EMPTY, WHITE

#: A pattern has two bits for each of these steps across and down, the first lowest.
_AROUND = (0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)

#: The bits of a pattern's traits. `EYE` and `NOOK` are multiplied by the colour that has it.
#: A nook may be part of a small eye space: the rival is not beside it, nor is it in an empty 2x2.
OPEN_SIDES: Final = 7
EYE: Final = 8
GOOD_SHAPE: Final = 32
NOOK: Final = 64

#: X and O are the colours, either way round, and x and o are anything else. # is the border.
_GOOD = (
    "XOX ... ???",  # a hane that encloses
    "XO. ... ?.?",  # a hane that leaves no cut
    "XO? X.. ?.?",  # a turn round the head
    "XO? O.o ?o?",  # a cut that is not protected
    "XO? O.X ???",  # a cut that has been peeped at
    "?X? O.O ooo",  # a push between two stones
    "X.? O.? ###",  # on the edge: a chase
    "OX? X.O ###",  # a block against a cut
    "?X? x.O ###",  # a block against a link
    "?XO x.x ###",  # a descent
    "?OX X.O ###",  # a cut
)


def _traits() -> NDArray[np.uint8]:
    patterns = np.arange(4**8)
    around = np.array([patterns >> 2 * index & 3 for index in range(8)], dtype=np.uint8)
    sides, corners = around[:4], around[4:]
    traits = (sides == EMPTY).sum(axis=0)
    vacant = sides == EMPTY
    narrow = ~(vacant & np.roll(vacant, -1, axis=0) & (corners == EMPTY)).any(axis=0)
    for colour in BLACK, WHITE:
        traits[narrow & vacant.any(axis=0) & (sides != BOTH - colour).all(axis=0)] |= NOOK * colour
        walled = ((sides == colour) | (sides == BORDER)).all(axis=0)
        flaws = (corners == BOTH - colour).sum(axis=0) + (corners == BORDER).any(axis=0)
        traits[walled & (flaws < 2)] |= EYE * colour
    by_point = traits.reshape((4,) * 8).T
    both = 1, -1
    for shape, colour, across, down, turned in product(_GOOD, (BLACK, WHITE), both, both, both):
        rows, anything = shape.split(), {EMPTY, BLACK, WHITE, BORDER}
        meaning = {"X": {colour}, "O": {BOTH - colour}, ".": {EMPTY}, "#": {BORDER}, "?": anything}
        meaning |= {"x": anything - {colour}, "o": anything - {BOTH - colour}}
        steps = ((x * across, y * down)[::turned] for x, y in _AROUND)
        by_point[np.ix_(*(list(meaning[rows[y + 1][x + 1]]) for x, y in steps))] |= GOOD_SHAPE
    return np.array(traits, dtype=np.uint8)


TRAITS = _traits()
