"""A minefield's geometry, and what is shown of it.

Cells are numbered along the rows, and a set of cells is an int with a bit for each.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

HIDDEN, MINE, BLAST = ".", "*", "X"


@dataclass(frozen=True)
class Field:
    columns: int
    rows: int
    mines: int

    @cached_property
    def names(self) -> tuple[str, ...]:
        """A row's letter and a column's number, such as `c12`."""
        columns = range(1, self.columns + 1)
        return tuple(f"{row}{column}" for row in ascii_lowercase[: self.rows] for column in columns)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {name: cell for cell, name in enumerate(self.names)}

    @cached_property
    def around(self) -> tuple[int, ...]:
        """Each cell's neighbours."""
        return tuple(
            sum(
                1 << y * self.columns + x
                for y in range(max(row - 1, 0), min(row + 2, self.rows))
                for x in range(max(column - 1, 0), min(column + 2, self.columns))
                if (y, x) != (row, column)
            )
            for row in range(self.rows)
            for column in range(self.columns)
        )

    def opened(self, shown: str, mines: int, cell: int) -> str:
        """What a click leaves shown. A blank opens its neighbours, and the end shows the mines."""
        marks, waiting = list(shown), [cell]
        if mines >> cell & 1:
            marks[cell] = BLAST
        while waiting:
            if marks[at := waiting.pop()] == HIDDEN:
                marks[at] = str((self.around[at] & mines).bit_count())
                if marks[at] == "0":
                    waiting += cells(self.around[at])
        shown = "".join(marks)
        is_over = marks[cell] == BLAST or marks.count(HIDDEN) == self.mines
        return with_mines(shown, mines) if is_over else shown


LEVELS = {
    "beginner": Field(9, 9, 10),
    "intermediate": Field(16, 16, 40),
    "expert": Field(30, 16, 99),
}


def with_mines(shown: str, mines: int) -> str:
    """What is shown once the game is over."""
    marks = enumerate(shown)
    return "".join(MINE if mark == HIDDEN and mines >> at & 1 else mark for at, mark in marks)


def cells(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
