"""What the numbers on a field say, and what follows from each of them alone."""

from collections.abc import Iterable
from typing import NamedTuple

from plyground_plugins.games.minesweeper.field import HIDDEN, Field

#: Some cells, and how many mines are among them.
Clue = tuple[int, int]

_AS_BITS = str.maketrans(HIDDEN + "012345678", "1" + "0" * 9)


class Knowledge(NamedTuple):
    """The hidden cells, sorted into three kinds."""

    safe: int
    mined: int
    unknown: int
    #: How many of the unknown cells are mines.
    left: int
    #: About unknown cells only.
    clues: frozenset[Clue]

    def given(self, *news: Clue) -> "Knowledge | None":
        """What is known with further clues, or None if one of them plainly cannot hold."""
        return self._settled([*news, *self.clues])

    def _settled(self, clues: Iterable[Clue]) -> "Knowledge | None":
        """Apply the two rules that every player knows, until neither has more to say."""
        safe, mined, unknown = 0, 0, self.unknown
        before = None
        while unknown != before:
            before, undecided = unknown, []
            for cells, count in clues:
                count -= (cells & mined).bit_count()
                cells &= unknown
                size = cells.bit_count()
                if 0 < count < size:
                    undecided.append((cells, count))
                    continue
                if count == 0:
                    safe |= cells
                elif count == size:
                    mined |= cells
                else:
                    return None
                unknown ^= cells
            clues = undecided
        left = self.left - mined.bit_count()
        return Knowledge(self.safe | safe, self.mined | mined, unknown, left, frozenset(clues))


def read(field: Field, shown: str) -> Knowledge:
    """What can be told at a glance from a field that is still in play."""
    hidden = int(shown.translate(_AS_BITS)[::-1], 2)
    clues = [
        (near, int(mark))
        for mark, around in zip(shown, field.around, strict=True)
        if mark > "0" and (near := around & hidden)
    ]
    known = Knowledge(0, 0, hidden, field.mines, frozenset()).given(*clues)
    if known is None:
        raise ValueError("the numbers on the field contradict each other")
    return known
