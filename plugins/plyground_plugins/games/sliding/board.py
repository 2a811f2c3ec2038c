"""A tray of numbered tiles in reading order, with 0 for the blank."""

from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

Tiles = tuple[int, ...]
Goal = Literal["blank-last", "blank-first"]

MOST_CELLS = 49


class Tray(NamedTuple):
    tiles: Tiles
    width: int


def goal_of(cells: int, goal: Goal = "blank-last") -> Tiles:
    return tuple(range(cells)) if goal == "blank-first" else (*range(1, cells), 0)


def at_home(tiles: Tiles) -> int:
    return sum(tile == cell for cell, tile in enumerate(tiles, start=1))


@cache
def adjacent(cells: int, width: int) -> tuple[tuple[int, ...], ...]:
    """For each cell, those that share a side with it."""
    return tuple(
        tuple(other for other in range(cells) if distance(cell, other, width) == 1)
        for cell in range(cells)
    )


def distance(cell: int, other: int, width: int) -> int:
    return abs(cell // width - other // width) + abs(cell % width - other % width)


def slid(tiles: Tiles, tile: int) -> Tiles:
    after = list(tiles)
    after[tiles.index(0)], after[tiles.index(tile)] = tile, 0
    return tuple(after)


def neighbours(tiles: Tiles, width: int) -> Iterator[tuple[int, Tiles]]:
    for cell in adjacent(len(tiles), width)[tiles.index(0)]:
        yield tiles[cell], slid(tiles, tiles[cell])


def is_solvable(tiles: Tiles, width: int, goal: Tiles) -> bool:
    """Each move is one swap and one step of the blank, so both counts are odd or both even."""
    homes = [goal.index(tile) for tile in tiles]
    swaps = sum(later < home for at, home in enumerate(homes) for later in homes[at:])
    return swaps % 2 == distance(tiles.index(0), goal.index(0), width) % 2
