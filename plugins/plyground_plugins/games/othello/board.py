"""Discs as bitboards: bit 0 is a1 at the top left, bit 7 is h1 and bit 63 is h8."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Self

from msgspec import Struct

BLACK, WHITE = 0, 1
SIDES = ("Black", "White")
#: Each seat's letter in views and positions.
MARKS = ("X", "O")
PASS = "pass"
SQUARES = tuple(column + row for row in "12345678" for column in "abcdefgh")
BIT = {square: 1 << at for at, square in enumerate(SQUARES)}

_LETTERS = str.maketrans("012", "-XO")
_BOARD = (1 << 64) - 1
_INNER_COLUMNS = 0x7E7E7E7E7E7E7E7E
#: Each line's shift, with the discs that can be flipped along it. Leaving out columns a and h
#: stops a run from wrapping round the edge.
LINES = ((1, _INNER_COLUMNS), (7, _INNER_COLUMNS), (8, _BOARD), (9, _INNER_COLUMNS))


class State(Struct, frozen=True):
    #: The discs of the seat to move, and those of the other.
    own: int
    rival: int
    turn: int
    last: str | None = None

    def discs(self, seat: int) -> int:
        return self.own if seat == self.turn else self.rival

    def letters(self) -> str:
        """The squares from a1 to h8: `X` for black, `O` for white, `-` for none."""
        # Reading binary as hexadecimal gives each square a digit, with no loop over the squares.
        black, white = int(f"{self.discs(BLACK):b}", 16), int(f"{self.discs(WHITE):b}", 16)
        return f"{black + 2 * white:064x}"[::-1].translate(_LETTERS)

    @classmethod
    def from_letters(cls, board: str, mark: str, last: str | None = None) -> Self:
        turn = MARKS.index(mark)
        discs = [sum(1 << at for at, disc in enumerate(board) if disc == side) for side in MARKS]
        return cls(discs[turn], discs[1 - turn], turn, last)


START = State(BIT["d5"] | BIT["e4"], BIT["d4"] | BIT["e5"], BLACK)


def squares(discs: int) -> Iterator[str]:
    """The squares of a bitboard, in reading order."""
    while discs:
        lowest = discs & -discs
        yield SQUARES[lowest.bit_length() - 1]
        discs ^= lowest


@lru_cache(maxsize=1024)  # `movers` and then `moves` ask about the same board
def placements(own: int, rival: int) -> int:
    """The empty squares that lie beyond a run of rival discs, seen from one's own."""
    beyond = 0
    for shift, flippable in LINES:
        between = rival & flippable
        run = own << shift & between
        while run:
            beyond |= run << shift
            run = run << shift & between
        run = own >> shift & between
        while run:
            beyond |= run >> shift
            run = run >> shift & between
    return beyond & (_BOARD ^ own ^ rival)


def flips(own: int, rival: int, placed: int) -> int:
    """The rival discs that a new disc encloses."""
    flipped = 0
    for shift, flippable in LINES:
        between = rival & flippable
        run, end = 0, placed << shift
        while end & between:
            run, end = run | end, end << shift
        if end & own:
            flipped |= run
        run, end = 0, placed >> shift
        while end & between:
            run, end = run | end, end >> shift
        if end & own:
            flipped |= run
    return flipped


def over(state: State) -> bool:
    return not (placements(state.own, state.rival) or placements(state.rival, state.own))
