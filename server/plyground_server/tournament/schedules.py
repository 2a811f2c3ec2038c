"""The rounds of a round robin and of a gauntlet, which are all known from the start."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb

Table = tuple[int, ...]
Round = tuple[Table, ...]


def round_robin(field: Sequence[int], seats: int) -> list[Round]:
    """Every set of entrants meets once."""
    if seats == 2:
        return list(_circle(field))
    tables = combinations(field, seats)
    return [tuple(turned(table, index) for index, table in enumerate(tables))]


def gauntlet(challengers: Sequence[int], rest: Sequence[int], seats: int) -> list[Round]:
    """Each challenger meets every set of the rest once, and each begins with a different one."""
    sets = list(combinations(rest, seats - 1))
    return [
        tuple(
            turned((challenger, *sets[(index + offset) % len(sets)]), index)
            for offset, challenger in enumerate(challengers)
        )
        for index in range(len(sets))
    ]


def pairings(entrants: int, challengers: int, seats: int) -> int:
    """How many tables those make, without making them. A round robin has no challengers."""
    if challengers:
        return challengers * comb(max(0, entrants - challengers), seats - 1)
    return comb(entrants, seats)


def turned(table: Table, by: int) -> Table:
    return table[by % len(table) :] + table[: by % len(table)]


def _circle(field: Sequence[int]) -> Iterator[Round]:
    """Berger's tables: nobody has one seat three times running, or much more than the other."""
    ring = list(field)
    pivot = None if len(ring) % 2 else ring.pop()
    half = len(ring) // 2
    for index in range(len(ring)):
        tables: list[Table] = list(zip(ring[1 : half + 1], ring[:half:-1], strict=True))
        # Whoever heads the ring meets the pivot or, in an odd field, has the round off.
        yield tuple(([] if pivot is None else [turned((ring[0], pivot), index)]) + tables)
        ring = ring[half + 1 :] + ring[: half + 1]
