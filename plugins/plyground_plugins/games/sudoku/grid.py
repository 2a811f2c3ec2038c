"""Cells and units. A grid is 81 characters in reading order, with `.` for an empty cell."""

from collections.abc import Iterator

from msgspec import Struct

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


class Answer(Struct, frozen=True):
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


_LOW = bytes.maketrans(b".123456789", bytes([0, 1, 2, 4, 8, 16, 32, 64, 128, 0]))
_HIGH = bytes(code == ord("9") for code in range(256))
_ROW_HEADS, _COLUMN_HEADS, _BOX_HEADS = (
    sum(0xFFFF << 16 * unit[0] for unit in units.values()) for units in (ROWS, COLUMNS, BOXES)
)


def has_clash(grid: str) -> bool:
    """Add up every unit at once, with sixteen bits for each cell and one of them set for its digit.

    A repeated digit carries, and a bit is lost.
    """
    wide = grid.encode("utf-16-le")
    low, high = wide.translate(_LOW), wide.translate(_HIGH)
    bits = int.from_bytes(low, "little") | int.from_bytes(high, "little") << 8
    across, down = _threes(bits, 1), _threes(bits, 9)
    rows, boxes = _threes(across, 3) & _ROW_HEADS, _threes(across, 9) & _BOX_HEADS
    columns = _threes(down, 27) & _COLUMN_HEADS
    return rows.bit_count() + columns.bit_count() + boxes.bit_count() < 3 * bits.bit_count()


def _threes(bits: int, step: int) -> int:
    return bits + (bits >> 16 * step) + (bits >> 32 * step)


def describe_clash(grid: str) -> tuple[int, str]:
    """The first cell that repeats a digit, and the fault in words."""
    unit, first, second = min(clashes(grid), key=lambda clash: clash[2])
    return second, f"{unit} has {grid[first]} twice, at {NAMES[first]} and {NAMES[second]}"
