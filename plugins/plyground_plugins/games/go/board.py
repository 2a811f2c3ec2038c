"""A board's geometry. A set of points is an integer with a bit for each, in reading order.

Every row ends with a spare bit, so that no shift carries a point round the edge.
"""

from collections.abc import Iterator
from functools import cache
from itertools import compress

BLACK, WHITE = 0, 1
SIDES = ("Black", "White")
#: Each seat's letter in views and positions.
MARKS = ("X", "O")
PASS = "pass"
#: As in GTP, there is no I, and that limits a board to 25 lines.
COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"

_FLAGS = bytes.maketrans(b"01", b"\0\1")
_LETTERS = str.maketrans("012", ".XO")


class Board:
    def __init__(self, size: int) -> None:
        self.size, self.stride = size, size + 1
        #: By the number of its bit; the spare bits have no name.
        self.names = tuple(
            f"{COLUMNS[column]}{size - row}" if column < size else ""
            for row in range(size)
            for column in range(self.stride)
        )
        self.index = {name: at for at, name in enumerate(self.names) if name}
        self.everywhere = sum(1 << at for at in self.index.values())

    def named(self, points: int) -> list[str]:
        return list(compress(self.names, f"{points:b}"[::-1].encode().translate(_FLAGS)))

    def rows(self, black: int, white: int) -> list[str]:
        """From the top: `X` for black, `O` for white and `.` for neither."""
        digits = int(f"{black:b}", 16) + 2 * int(f"{white:b}", 16)
        letters = f"{digits:0{len(self.names)}x}"[::-1].translate(_LETTERS)
        return [letters[at : at + self.size] for at in range(0, len(letters), self.stride)]

    def stones(self, rows: list[str]) -> tuple[int, int]:
        """The reverse of `rows`."""
        letters = ".".join(rows)
        black, white = (
            sum(1 << at for at, letter in enumerate(letters) if letter == mark) for mark in MARKS
        )
        return black, white

    def beside(self, points: int) -> int:
        stride = self.stride
        return (points << 1 | points >> 1 | points << stride | points >> stride) & self.everywhere

    def spread(self, points: int, through: int) -> int:
        """Some points, and all that they reach through others."""
        while (grown := points | self.beside(points) & through) != points:
            points = grown
        return points

    def smothered(self, stones: int, empty: int) -> int:
        """The stones of one colour that have no liberty."""
        return stones ^ self.spread(self.beside(empty) & stones, stones)

    def captures(self, own: int, rival: int, stone: int) -> int:
        """The rival stones from which a new stone takes the last liberty."""
        empty, taken = self.everywhere ^ (own | rival | stone), 0
        for neighbour in each(self.beside(stone) & rival):
            taken |= self.enclosed(neighbour, rival, empty)
        return taken

    def enclosed(self, chain: int, stones: int, empty: int) -> int:
        """The whole chain of a stone if it has no liberty, and otherwise nothing."""
        while not (around := self.beside(chain)) & empty:
            if (grown := chain | around & stones) == chain:
                return chain
            chain = grown
        return 0

    def areas(self, black: int, white: int) -> tuple[int, int]:
        """Each colour's stones, with the empty points that reach no stone of the other."""
        empty = self.everywhere ^ (black | white)
        blacks, whites = self.spread(black, empty), self.spread(white, empty)
        return blacks & ~whites, whites & ~blacks


@cache
def board_of(size: int) -> Board:
    return Board(size)


def each(points: int) -> Iterator[int]:
    """The points of a set, each as a set of one."""
    while points:
        yield (lowest := points & -points)
        points ^= lowest
