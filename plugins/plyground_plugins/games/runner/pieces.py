"""The obstacles that seeded levels are made of, each of which also appears mirrored.

A piece begins and ends on ground, and what is in its lowest row goes on to the bottom of the level.
The tests search every piece for a way across. A change here needs a new `version` of the game.
"""

from typing import NamedTuple

from plyground_plugins.games.runner.level import AIR, GROUND

_EASY = """
.oo.   .ooo.   ..o..   ...oo   ..ooo..   .ooo.   ..ooo..   .......oo
....   .....   .o.o.   .....   .......   .....   .......   .........
....   .....   .....   .....   ..===..   .....   .......   ......###
....   .....   ..%..   ..###   .......   ..^..   ...b...   ...######
#..#   #...#   #####   #####   #######   #####   #######   #########
"""
_MEDIUM = """
.......   ........   ..oo..   ....oo   ...........   ...ooo...   ..o.o..   ....ooo....
..ooo..   ..oooo..   ......   ......   ....ooo....   .........   .......   ...........
.......   ........   ..%%..   ......   ...........   .........   ...w...   ...........
...h...   ........   ..%%..   ....##   ....===....   %...b...%   .......   ...b...b...
#######   ##....##   ######   #...##   #.........#   #########   #######   ###########

...oo...   .oo..oo.   .....oo..   ..ooo..   ..oo.......
........   ........   .........   .......   ...........
........   ........   .....%%..   .......   ..........#
........   ........   ..%..%%..   .......   .....h....#
...^^...   ........   ..%..%%..   ..^^^..   ..#########
########   #..##..#   #########   #######   ###########
"""
_HARD = """
.........   ...oo...   .o...o...o.   .....oo.....   ..o...o..   ......oo...   ....oo....
...ooo...   ........   ...........   ............   .........   ...........   ..........
.........   ........   ...........   ............   ....w....   ......==...   ....%%....
.........   ....w...   ...........   ......b.....   .........   ...........   ....%%....
.........   ........   ...........   ....=====...   .........   ..==.......   .^..%%..^.
##.....##   ##....##   #...#..#..#   #..........#   ##..#..##   #.........#   ##########

....oo.....   ...o...o...   .....ooo
...........   ...........   ........
...........   ......w....   ......##
..h..%..h..   ..^^....^^.   ......##
###########   ###########   ##...###
"""


class Piece(NamedTuple):
    #: From left to right, each from the bottom up.
    columns: tuple[str, ...]

    @property
    def entry(self) -> int:
        """The height of the ground at its left end."""
        return self.columns[0].count(GROUND)

    @property
    def exit(self) -> int:
        return self.columns[-1].count(GROUND)


def _pieces(sheet: str) -> tuple[Piece, ...]:
    found = []
    for shelf in sheet.strip().split("\n\n"):
        for rows in zip(*(line.split() for line in shelf.splitlines()), strict=True):
            upright = zip(*reversed(rows), strict=True)
            columns = tuple("".join(column).rstrip(AIR) for column in upright)
            found += [Piece(columns), Piece(columns[::-1])]
    return tuple(found)


#: For each difficulty. A piece that is listed twice is twice as likely.
PIECES = {
    "easy": _pieces(_EASY),
    "medium": _pieces(_EASY) + 2 * _pieces(_MEDIUM),
    "hard": _pieces(_MEDIUM) + 2 * _pieces(_HARD),
}
