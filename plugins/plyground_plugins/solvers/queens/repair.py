"""Min-conflicts for queens alone. A count for each line tells at once how a square is attacked.

The greedy start matters most: it leaves a few dozen queens under attack, however large the board.
"""

from collections.abc import Generator, Iterator
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from plyground import Attempt, Outcome, Step

Indices = NDArray[np.int32]

#: The greedy start ends when this many deals in a row have placed no queen.
_FRUITLESS_DEALS = 40
_REPAIRS_BEFORE_RESTART = 2000
#: The occupied rows that a repair looks at.
_SAMPLE = 500


class Placement:
    """Queens, and how many stand on each row and diagonal."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.columns = np.arange(size, dtype=np.int32)
        self.rows = np.zeros(size, np.int32)
        self.across, self.rising, self.falling = np.zeros((3, 2 * size), np.int16)

    def put(self, column: Indices | int, row: Indices | int, change: int = 1) -> None:
        """Add a queen, or several that share no line. A change of -1 lifts one."""
        self.rows[column] = row
        self.across[row] += change
        self.rising[row + column] += change
        self.falling[row - column + self.size] += change

    def on_lines(self, column: Indices | int, row: Indices) -> NDArray[np.int16]:
        """For each of some squares, the queens on the three lines through it."""
        diagonals = self.rising[row + column] + self.falling[row - column + self.size]
        total: NDArray[np.int16] = self.across[row] + diagonals
        return total

    def attacked(self, columns: Indices) -> Indices:
        attacked: Indices = columns[self.on_lines(columns, self.rows[columns]) > 3]
        return attacked

    def in_line_with(self, column: int) -> Iterator[int]:
        """The queens on each of a queen's lines that she does not have to herself."""
        row = self.rows[column]
        if self.across[row] > 1:
            yield from np.flatnonzero(self.rows == row).tolist()
        if self.rising[row + column] > 1:
            yield from np.flatnonzero(self.rows + self.columns == row + column).tolist()
        if self.falling[row - column + self.size] > 1:
            yield from np.flatnonzero(self.rows - self.columns == row - column).tolist()


def place_queens(
    attempt: Attempt[int], most_repairs: int
) -> Generator[Step, None, Outcome[list[int]]]:
    size, counters = attempt.instance, attempt.counters
    counters.update(repairs=0)
    if size < 4 and not any(map(_peaceful, permutations(range(size)))):
        return Outcome("none")  # repairs could never prove it, but there are six ways at most
    rng = np.random.default_rng(attempt.rng.getrandbits(64))
    while True:
        board = Placement(size)
        for placed in _deal(board, rng):
            if attempt.expired():
                return Outcome("gave up")
            if attempt.watched:
                yield from (Step("improve", int(each), int(board.rows[each])) for each in placed)

        attacked, empty = board.attacked(board.columns), np.empty(0, np.int32)
        for _ in range(min(_REPAIRS_BEFORE_RESTART, 10 * size)):
            if not len(attacked):
                return Outcome("solved", board.rows.tolist())
            if attempt.expired() or counters["repairs"] >= most_repairs:
                return Outcome("gave up")
            column = int(rng.choice(attacked))
            board.put(column, was := int(board.rows[column]), -1)
            # Only an empty row can be free of attack, and a sample soon finds one attacked once.
            sample = board.columns if size <= _SAMPLE else rng.integers(size, size=_SAMPLE)
            rows = np.setdiff1d(np.append(empty, sample), was)  # to stay would be to stall
            attackers = board.on_lines(column, rows)
            board.put(column, row := int(rng.choice(rows[attackers == attackers.min()])))
            empty = np.append(empty, was)
            empty = empty[board.across[empty] == 0]
            attacked = board.attacked(np.unique([*attacked, *board.in_line_with(column)]))
            counters["repairs"] += 1
            if attempt.watched:
                yield Step("improve", column, row)
        counters["restarts"] += 1
        if attempt.watched:
            yield Step("improve")


def _deal(board: Placement, rng: np.random.Generator) -> Iterator[Indices]:
    """Deal the empty rows to the empty columns again and again, and keep the queens that are safe.

    Yields the columns as they are filled. The few that never find a safe row take what is left.
    """
    size = board.size
    columns, rows = board.columns, board.columns.copy()
    claims = np.zeros(2 * size, np.int32)
    fruitless = 0
    while len(columns) and fruitless < _FRUITLESS_DEALS:
        rng.shuffle(rows)
        safe = np.arange(len(columns), dtype=np.int32)
        for counts, lines in (board.rising, rows + columns), (board.falling, rows - columns + size):
            safe = safe[counts[lines[safe]] == 0]
            claims[lines[safe]] = safe  # of several on one diagonal, one claim is left standing
            safe = safe[claims[lines[safe]] == safe]
        board.put(columns[safe], rows[safe])
        yield columns[safe]
        fruitless = 0 if len(safe) else fruitless + 1
        columns, rows = np.delete(columns, safe), np.delete(rows, safe)
    for column, row in zip(columns.tolist(), rows.tolist(), strict=True):
        board.put(column, row)
    yield columns


def _peaceful(rows: tuple[int, ...]) -> bool:
    return all(abs(rows[a] - rows[b]) != a - b for a in range(len(rows)) for b in range(a))
