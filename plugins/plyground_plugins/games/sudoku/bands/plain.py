"""The rules on Python's integers, for the server and the hints, which do without native code."""

from collections.abc import Iterator
from random import Random

from plyground_plugins.games.sudoku.bands.rules import LANES, Rules, place
from plyground_plugins.games.sudoku.grid import DIGITS, EMPTY


class TooHard(Exception):
    """A search used up the guesses that it was allowed."""


def _splat(bits: int, lanes: range = range(LANES)) -> int:
    return sum(bits << 32 * lane for lane in lanes)


#: For each turn, the lanes that move on without wrapping round.
_UNWRAPPED = {
    (by, group): sum(_splat(2**32 - 1, range(lane, LANES, group)) for lane in range(group - by))
    for by, group in [(1, 3), (2, 3), (3, LANES), (6, LANES), (9, LANES), (18, LANES)]
}


def _turn(board: int, by: int, group: int) -> int:
    early = board & _UNWRAPPED[by, group]
    return early << 32 * by | (board ^ early) >> 32 * (group - by)


_RULES = Rules(_splat, _turn)
#: For each cell, the bit of each digit.
_BITS = [
    {digit: 1 << 32 * (3 * at + band) + bit for at, digit in enumerate(DIGITS)}
    for band, bit in map(place, range(81))
]
_CANDIDATES = [sum(bits.values()) for bits in _BITS]
#: What each mark rules out in its own cell.
_STRUCK = [
    {EMPTY: 0} | {digit: every ^ bit for digit, bit in bits.items()}
    for bits, every in zip(_BITS, _CANDIDATES, strict=True)
]


def board_of(grid: str) -> int:
    board: int = _RULES.full ^ sum(map(dict.__getitem__, _STRUCK, grid))
    return board


def bit_of(cell: int, digit: str) -> int:
    return _BITS[cell][digit]


def rivals_of(cell: int, digit: str) -> int:
    """The bits of a cell's other digits."""
    return _STRUCK[cell][digit]


def settle(board: int, doubts: int = -1) -> int:
    """The board once the rules change nothing more, or 0 if they show that it has no solution.

    It stops sooner if all the candidates in `doubts` have gone.
    """
    while board & doubts:
        after, stranded = _RULES.sweep(board)
        if stranded:
            return 0
        if after == board:
            break
        board = after
    return board


def is_solved(board: int) -> bool:
    """Whether a settled board has one candidate in every cell."""
    return board.bit_count() == 81


def solutions(board: int, guesses: int = 10**9, rng: Random | None = None) -> Iterator[str]:
    """Every solution, in an order drawn from `rng` if there is one. It may raise `TooHard`."""
    stack = [board]
    while stack:
        if not (board := settle(stack.pop())):
            continue
        if is_solved(board):
            yield "".join(_digits(board, cell)[0] for cell in range(81))
            continue
        if (guesses := guesses - 1) < 0:
            raise TooHard
        counts = [(board & every).bit_count() for every in _CANDIDATES]
        cell = counts.index(min({*counts} - {1}))
        digits = _digits(board, cell)
        digit = rng.choice(digits) if rng else digits[0]
        stack += board ^ _BITS[cell][digit], board & ~_STRUCK[cell][digit]


def _digits(board: int, cell: int) -> list[str]:
    return [digit for digit, bit in _BITS[cell].items() if board & bit]
