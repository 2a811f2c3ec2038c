"""A level: its tiles, and the enemies that live in it.

Lengths are whole 48ths of a tile, from the top left, so that every machine agrees.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

TILE, ROWS = 48, 12
TICKS_A_SECOND = 24
#: The least and the most columns. A run has a second for each.
NARROWEST, WIDEST = 24, 400

AIR, GROUND, WALL, PLATFORM, THORNS, COIN, START, FLAG = ".#%=^o@F"
SOLID = GROUND + WALL
ENEMIES = {"b": "beetle", "h": "hedgehog", "w": "wasp"}
#: Every enemy goes to the end of its beat and back in this many ticks, whatever the runner does.
CYCLE = 96
#: Tiles that an enemy strays from where it is drawn in the level.
_RANGE = 2


class Enemy(NamedTuple):
    """It goes between two points, which give its middle and its feet. `x0` is at most `x1`."""

    id: int
    kind: str
    x0: int
    y0: int
    x1: int
    y1: int
    phase: int

    def place(self, tick: int) -> tuple[int, int]:
        half = CYCLE // 2
        way = half - abs((tick + self.phase) % CYCLE - half)
        return (
            self.x0 + (self.x1 - self.x0) * way // half,
            self.y0 + (self.y1 - self.y0) * way // half,
        )


class Column(NamedTuple):
    """A column's tiles as masks, with a bit for each row from the top."""

    solid: int
    floor: int
    thorns: int
    coins: int
    #: The enemies whose beats come within a tile of it.
    enemies: tuple[Enemy, ...] = ()


#: What lies beyond either end. It reaches above the top, too.
EDGE = Column(solid=-1, floor=-1, thorns=0, coins=0)


class Level(Struct, frozen=True):
    #: The number of a seeded level, or the packed tiles of one that was written by hand.
    name: int | str
    #: Without the start and the enemies.
    rows: tuple[str, ...]
    enemies: tuple[Enemy, ...]
    #: The column to reach.
    flag: int
    #: Ends with an `EDGE`, which serves as column -1 too.
    columns: tuple[Column, ...]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def ticks(self) -> int:
        return self.width * TICKS_A_SECOND


def cell(column: int, row: int) -> int:
    """The id of a coin or an enemy, by where the level has it."""
    return column * ROWS + row


def find(rows: Sequence[str], marks: Iterable[str]) -> Iterator[tuple[int, int]]:
    """The column and row of each of some marks."""
    for mark in marks:
        for row, line in enumerate(rows):
            column = -1
            while (column := line.find(mark, column + 1)) >= 0:
                yield column, row


def build(name: int | str, rows: Sequence[str]) -> Level:
    """The level that `ROWS` equally long rows of marks describe."""
    enemies = tuple(_enemy(rows, *place) for place in sorted(find(rows, ENEMIES)))
    bare = str.maketrans(dict.fromkeys([START, *ENEMIES], AIR))
    tiles = tuple(row.translate(bare) for row in rows)
    return Level(name, tiles, enemies, next(find(rows, FLAG))[0], columns_of(tiles, enemies))


def columns_of(rows: Sequence[str], enemies: Iterable[Enemy], left: int = 0) -> tuple[Column, ...]:
    """The columns of some rows that begin at column `left`, with an edge all round them."""
    columns = [EDGE] * left + [_column(marks) for marks in zip(*rows, strict=True)]
    for enemy in enemies:
        for at in range(max(0, enemy.x0 // TILE - 1), min(len(columns), enemy.x1 // TILE + 2)):
            columns[at] = columns[at]._replace(enemies=(*columns[at].enemies, enemy))
    return (*columns, EDGE)


@lru_cache(maxsize=1024)
def _column(marks: tuple[str, ...]) -> Column:
    def mask(wanted: str) -> int:
        return sum(1 << row for row, mark in enumerate(marks) if mark in wanted)

    return Column(mask(SOLID), mask(SOLID + PLATFORM), mask(THORNS), mask(COIN))


def _enemy(rows: Sequence[str], column: int, row: int) -> Enemy:
    """A wasp flies up and down, and the others walk to and fro, as far as there is room."""
    kind = ENEMIES[rows[row][column]]
    flies = kind == "wasp"

    def has_room(across: int, down: int) -> bool:
        if not (0 <= across < len(rows[0]) and 0 <= down < ROWS):
            return False
        is_borne = flies or (down + 1 < ROWS and rows[down + 1][across] in SOLID + PLATFORM)
        return is_borne and rows[down][across] not in SOLID + THORNS

    def end(way: int) -> tuple[int, int]:
        across, down = column, row
        for _ in range(_RANGE):
            further = (across, down + way) if flies else (across + way, down)
            if has_room(*further):
                across, down = further
        return across * TILE + TILE // 2, (down + 1) * TILE

    return Enemy(cell(column, row), kind, *end(-1), *end(1), phase=column * 17 % CYCLE)
