"""Rules out candidates for every digit and cell at once, with bit operations and no branches.

A board is 27 lanes of 32 bits: lane `3 * digit + band` holds the places left for that digit in that
band of three rows. Each row takes ten bits, of which the top one is a guard that stays clear. A
triad is the three cells that a box shares with a row or a column.

The rules work on any type with the usual operators. `plain` gives them Python's integers, and
`native` the processor's vectors.
"""

from collections.abc import Callable
from typing import Any

LANES = 27
#: Multiply a row by this to copy it to all three.
ROWS = 1 | 1 << 10 | 1 << 20
BAND = 0o777 * ROWS


def place(cell: int) -> tuple[int, int]:
    """The band of a cell, and the number of its bit there."""
    return cell // 27, cell % 27 // 9 * 10 + cell % 9


class Rules:
    """`splat(bits)` fills every lane. `turn(board, by, group)` moves each lane `by` places on,
    round its own `group` of neighbouring lanes.
    """

    def __init__(self, splat: Callable[[int], Any], turn: Callable[[Any, int, int], Any]) -> None:
        self._turn = turn
        self.full, self._row = splat(BAND), splat(0o777)
        self._ones, self._guards = splat(ROWS), splat(ROWS << 9)
        self._triads = splat(0o111 * ROWS)
        # Each takes fields to the place of the next: a mask and a shift, and again for the last.
        self._rows = splat(0o777 | 0o777 << 10), 10, splat(0o777 << 20), 20
        self._boxes = splat(0o077 * ROWS), 3, splat(0o700 * ROWS), 6
        self._columns = splat(0o333), 1, splat(0o444), 2

    def sweep(self, board: Any) -> tuple[Any, Any]:
        """The board after every rule has had a turn, and the cells that had no candidate left."""
        anothers = self.of_other_digits(board)
        stranded = self.full ^ (board | anothers)
        board = self._naked_singles(board, board ^ (board & anothers))
        return self._hidden_singles(self._lock_columns(self._lock_rows(board))), stranded

    def of_other_digits(self, board: Any) -> Any:
        """In each digit's lanes, the cells that any of the other eight has."""
        two = self._turn(board, 3, LANES) | self._turn(board, 6, LANES)
        three = board | two
        return two | self._turn(three, 9, LANES) | self._turn(three, 18, LANES)

    def _naked_singles(self, board: Any, singles: Any) -> Any:
        """A digit that is a cell's last leaves the rest of its row. Locking does the remainder."""
        singles |= self._guards
        first = singles ^ (singles & (singles - self._ones))
        without = first & self._guards
        return board & (first | (without - (without >> 9)))

    def _hidden_singles(self, board: Any) -> Any:
        """A digit's last place in a row is no other's. Locking brings boxes and columns to this."""
        further = board & ((board | self._guards) - self._ones)
        single = self._guards ^ ((further + self.full) & self._guards)
        taken = self.of_other_digits(board & (single - (single >> 9)))
        return board ^ (board & taken)

    def _lock_rows(self, board: Any) -> Any:
        """A triad may keep a digit only if the band's other rows can have it in the other boxes."""
        triads = (board | board >> 1 | board >> 2) & self._triads
        one = _next(triads, *self._rows)
        kept = _matched(one, _next(one, *self._rows), self._boxes)
        return board & ((kept << 3) - kept)

    def _lock_columns(self, board: Any) -> Any:
        """The same for columns, whose other boxes are in the other two bands."""
        triads = (board | board >> 10 | board >> 20) & self._row
        kept = _matched(self._turn(triads, 1, 3), self._turn(triads, 2, 3), self._columns)
        return board & (kept | kept << 10 | kept << 20)


def _matched(one: Any, other: Any, fields: tuple[Any, int, Any, int]) -> Any:
    """Of three fields, those whose two fellows can be shared out between `one` and `other`."""
    return _next(one & _next(other, *fields) | other & _next(one, *fields), *fields)


def _next(bits: Any, early: Any, up: int, last: Any, down: int) -> Any:
    return (bits & early) << up | (bits & last) >> down
