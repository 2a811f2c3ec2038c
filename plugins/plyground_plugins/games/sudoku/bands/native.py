"""The search in native code. It keeps its own stack, so it can stop anywhere and go on later."""

from typing import Any

import numpy as np

from plyground import BadInput
from plyground.kernel import native, popcount, trailing_zeros
from plyground_plugins.games.sudoku.bands.lanes import CHANGED, SETTLED, WIDTH, sweep
from plyground_plugins.games.sudoku.bands.rules import BAND, LANES, place
from plyground_plugins.games.sudoku.grid import PEERS

#: The depth, and the solutions, guesses and dead ends so far.
Counts = tuple[int, int, int, int]

_PLACES = np.array([place(cell) for cell in range(81)])
_PEERS = np.zeros((3, 32, 3), np.int64)
for _cell, _peers in enumerate(PEERS):
    for _band, _bit in map(place, _peers):
        _PEERS[(*place(_cell), _band)] |= 1 << _bit


class Search:
    """`boards[depth]` is the board in hand. Those below it are the guesses' alternatives."""

    def __init__(self) -> None:
        spare = np.zeros(83 * WIDTH, np.uint32)
        start = -spare.ctypes.data % 64 // 4  # a vector that straddles cache lines is slow to store
        self._boards = spare[start : start + 82 * WIDTH].reshape(82, WIDTH)
        self._solutions = bytearray(2 * 81)
        self.depth, self.found, self.guesses, self.dead_ends = 0, 0, 0, 0

    def begin(self, puzzle: str, sweeps: int) -> bool:
        """Set out a puzzle and `advance`, in one call, since each call costs many sweeps."""
        if len(cells := puzzle.encode()) != 81:  # native code checks no bounds
            raise BadInput("a Sudoku has 81 cells")
        counts: Counts = _begin(self._boards, self._solutions, cells, sweeps)
        self.depth, self.found, self.guesses, self.dead_ends = counts
        return self.depth < 0 or self.found == 2

    def advance(self, sweeps: int) -> bool:
        """Search on. Tell whether it is over: at a second solution, or with nothing left to try."""
        before = self.depth, self.found, self.guesses, self.dead_ends
        counts: Counts = _advance(self._boards, self._solutions, before, sweeps)
        self.depth, self.found, self.guesses, self.dead_ends = counts
        return self.depth < 0 or self.found == 2

    def solutions(self) -> tuple[str, ...]:
        both = self._solutions.decode()
        return (both[:81], both[81:])[: self.found]

    def candidates(self, at: int) -> set[tuple[int, int]]:
        """Each cell and digit that a board of the stack allows."""
        lanes = self._boards[at].tolist()
        return {
            (cell, digit + 1)
            for cell, (band, bit) in enumerate(_PLACES.tolist())
            for digit in range(9)
            if lanes[3 * digit + band] >> bit & 1
        }


@native(inline=True)
def _strike(boards: Any, at: int, lane: int, bits: int) -> None:
    boards[at, lane] &= ~bits
    if lane < WIDTH - LANES:
        boards[at, lane + LANES] &= ~bits


@native(inline=True)
def _write(boards: Any, at: int, band: int, bit: int, digit: int) -> None:
    for other in range(9):
        _strike(boards, at, 3 * other + band, (other != digit) << bit)


@native()
def _begin(boards: Any, solutions: Any, puzzle: bytes, sweeps: int) -> Any:
    boards[0, :LANES] = 0
    for cell in range(81):
        digit = np.int64(puzzle[cell]) - 49
        if 0 <= digit < 9:
            boards[0, 3 * digit + _PLACES[cell, 0]] |= 1 << _PLACES[cell, 1]
    for band in range(3):
        clues = 0
        for lane in range(band, LANES, 3):
            clues |= boards[0, lane]
        for lane in range(band, LANES, 3):
            boards[0, lane] |= BAND ^ clues
    for lane in range(LANES, WIDTH):
        boards[0, lane] = boards[0, lane - LANES]
    zero = np.int64(0)  # a literal would have the search compiled a second time
    return _advance(boards, solutions, (zero, zero, zero, zero), sweeps)


@native(inline=True)
def _tally(boards: Any, at: int, band: int) -> tuple[Any, Any]:
    """The cells of a band that have several candidates, and those that have just two."""
    once = twice = thrice = np.int64(0)
    for digit in range(9):
        places = np.int64(boards[at, 3 * digit + band])
        thrice |= twice & places
        twice |= once & places
        once |= places
    return twice, twice & ~thrice


@native(inline=True)
def _choose(boards: Any, at: int) -> int:
    """The cell to guess at, as `32 * band + bit`, or -1 if the board is solved.

    Of the cells with fewest candidates, the one that sees most open cells settles most.
    """
    top, a = _tally(boards, at, 0)
    middle, b = _tally(boards, at, 1)
    bottom, c = _tally(boards, at, 2)
    has_pairs = a | b | c != 0
    best = -1
    for band, cells in enumerate((a, b, c) if has_pairs else (top, middle, bottom)):
        while cells:
            bit = trailing_zeros(cells)
            cells &= cells - 1
            peers = _PEERS[band, bit]
            worth = popcount(peers[0] & top | (peers[1] & middle) << 32)
            worth += popcount(peers[2] & bottom)
            if not has_pairs:
                for digit in range(9):
                    worth += 32 * (~np.int64(boards[at, 3 * digit + band]) >> bit & 1)
            best = max(best, worth << 7 | 32 * band + bit)
    return best & 127 if best >= 0 else -1


@native(inline=True)
def _record(boards: Any, at: int, solutions: Any, start: int) -> None:
    for lane in range(LANES):
        places = np.int64(boards[at, lane])
        for _ in range(3):
            bit = trailing_zeros(places)
            solutions[start + lane % 3 * 27 + bit - bit // 10] = 49 + lane // 3
            places &= places - 1


@native()
def _advance(boards: Any, solutions: Any, counts: Counts, sweeps: int) -> Counts:
    top, found, guesses, dead_ends = counts
    address = np.int64(boards.ctypes.data)
    while sweeps and top >= 0 and found < 2:
        sweeps -= 1
        result = sweep(address + 4 * WIDTH * top)
        if result == CHANGED:
            continue
        cell = _choose(boards, top) if result == SETTLED else -1
        if result != SETTLED:
            dead_ends += 1
            top -= 1
        elif cell < 0:
            _record(boards, top, solutions, 81 * found)
            found += 1
            top -= 1
        else:
            band, bit, digit = cell >> 5, cell & 31, 0
            while not boards[top, 3 * digit + band] >> bit & 1:
                digit += 1
            for lane in range(WIDTH):
                boards[top + 1, lane] = boards[top, lane]
            _strike(boards, top, 3 * digit + band, 1 << bit)
            top += 1
            _write(boards, top, band, bit, digit)
            guesses += 1
    return top, found, guesses, dead_ends
