"""The geometry of a Sudoku. A grid is 81 characters in reading order, with `.` for an empty cell."""

from collections.abc import Iterator
from typing import NamedTuple

EMPTY = "."
DIGITS = "123456789"

NAMES = tuple(f"r{row}c{column}" for row in DIGITS for column in DIGITS)
CELLS = {name: cell for cell, name in enumerate(NAMES)}

ROWS = {f"row {n + 1}": tuple(range(9 * n, 9 * n + 9)) for n in range(9)}
COLUMNS = {f"column {n + 1}": tuple(range(n, 81, 9)) for n in range(9)}
BOXES = {
    f"box {n + 1}": tuple(cell for cell in range(81) if cell // 27 * 3 + cell % 9 // 3 == n)
    for n in range(9)
}
UNITS = ROWS | COLUMNS | BOXES
#: For each cell, the twenty others that it shares a unit with.
PEERS = tuple(
    tuple(sorted({peer for unit in UNITS.values() if cell in unit for peer in unit} - {cell}))
    for cell in range(81)
)


class Answer(NamedTuple):
    #: A solution, and another as the proof that there are several.
    grids: tuple[str, ...]
    #: Whether the search went on to its end, and so found all that there are.
    exhausted: bool

    @property
    def solutions(self) -> str | None:
        return "several" if len(self.grids) > 1 else "one" if self.exhausted else None


def clashes(grid: str) -> Iterator[tuple[str, int, int]]:
    """Each repeat of a digit: the unit's name, the earlier cell and the later one."""
    for name, unit in UNITS.items():
        seen: dict[str, int] = {}
        for cell in unit:
            if grid[cell] != EMPTY and seen.setdefault(grid[cell], cell) != cell:
                yield name, seen[grid[cell]], cell


def written(grid: str, cell: int, mark: str) -> str:
    return grid[:cell] + mark + grid[cell + 1 :]


#: For each cell and mark, a bit for that digit in each of the cell's three units.
_CLAIMS = [
    {EMPTY: 0} | {digit: units << 27 * at for at, digit in enumerate(DIGITS)}
    for cell in range(81)
    for units in [sum(1 << n for n, unit in enumerate(UNITS.values()) if cell in unit)]
]


def has_clash(grid: str) -> bool:
    """Quicker than `clashes`: two claims to one bit carry, and leave the sum short of ones."""
    claims: int = sum(map(dict.__getitem__, _CLAIMS, grid))
    return claims.bit_count() < 3 * (81 - grid.count(EMPTY))


def describe_clash(grid: str) -> tuple[int, str]:
    """The first cell that repeats a digit, and the fault in words."""
    unit, first, second = min(clashes(grid), key=lambda clash: clash[2])
    return second, f"{unit} has {grid[first]} twice, at {NAMES[first]} and {NAMES[second]}"
