"""The ways in which people solve a Sudoku, from the plainest to the most laborious."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from itertools import combinations, permutations
from operator import or_
from typing import NamedTuple, Self

from plyground_plugins.games.sudoku.grid import BOXES, COLUMNS, DIGITS, EMPTY, NAMES, PEERS, ROWS

#: A set of cells, with a bit for each.
Cells = int

_BOXES, _ROWS, _COLUMNS = (
    {name: sum(1 << cell for cell in unit) for name, unit in units.items()}
    for units in (BOXES, ROWS, COLUMNS)
)
_ALL = 2**81 - 1
_LINES = _ROWS | _COLUMNS
_UNITS = _BOXES | _LINES
_SEEN = [sum(1 << peer for peer in peers) for peers in PEERS]
_SIZES = {2: "pair", 3: "triple"}


class Finding(NamedTuple):
    """One deduction. It either fills a cell, or strikes digits from some."""

    technique: str
    why: str
    fills: tuple[int, str] | None = None
    strikes: tuple[tuple[str, Cells], ...] = ()


class Sheet:
    """A grid with every candidate pencilled in."""

    def __init__(self, grid: Iterable[str]) -> None:
        self.grid = [EMPTY] * 81
        #: For each digit, the empty cells where it may still go.
        self.places = dict.fromkeys(DIGITS, _ALL)
        #: And the cells that hold it.
        self.homes = dict.fromkeys(DIGITS, 0)
        for cell, mark in enumerate(grid):
            if mark != EMPTY:
                self.fill(cell, mark)

    def copy(self) -> Self:
        twin = type(self)(())
        twin.grid, twin.places = self.grid.copy(), self.places.copy()
        twin.homes = self.homes.copy()
        return twin

    def fill(self, cell: int, digit: str) -> None:
        self.grid[cell] = digit
        self.places = {each: cells & ~(1 << cell) for each, cells in self.places.items()}
        self.places[digit] &= ~_SEEN[cell]
        self.homes[digit] |= 1 << cell

    def follow(self, finding: Finding) -> None:
        if finding.fills:
            self.fill(*finding.fills)
        for digit, cells in finding.strikes:
            self.places[digit] &= ~cells

    def candidates(self, cell: int) -> str:
        return "".join(digit for digit, cells in self.places.items() if cells >> cell & 1)

    def striking(
        self, technique: str, why: str, digits: Iterable[str], cells: Cells
    ) -> Iterator[Finding]:
        """The finding that some digits are in none of some cells, if that is news."""
        if strikes := tuple((d, hit) for d in digits if (hit := self.places[d] & cells)):
            where = _cells(reduce(or_, (hit for _, hit in strikes)))
            what = _series([digit for digit, _ in strikes])
            yield Finding(technique, f"{why}, which rules {what} out of {where}", None, strikes)


Technique = Callable[[Sheet], Iterator[Finding]]


def hidden_singles(sheet: Sheet, in_lines: bool = True) -> Iterator[Finding]:
    for name, unit in (_UNITS if in_lines else _BOXES).items():
        for digit, cells in sheet.places.items():
            if (left := cells & unit).bit_count() == 1:
                why = f"{digit} fits nowhere else in {name}"
                yield Finding("hidden single", why, (left.bit_length() - 1, digit))


def naked_singles(sheet: Sheet) -> Iterator[Finding]:
    once = twice = 0
    for cells in sheet.places.values():
        once, twice = once | cells, twice | once & cells
    for cell in _each(once & ~twice):
        digit = sheet.candidates(cell)
        yield Finding("naked single", f"only {digit} is left for {NAMES[cell]}", (cell, digit))


def locked_candidates(sheet: Sheet) -> Iterator[Finding]:
    for technique, homes, others in ("pointing", _BOXES, _LINES), ("claiming", _LINES, _BOXES):
        for home, unit in homes.items():
            for digit, cells in sheet.places.items():
                for name, other in others.items() if cells & unit else ():
                    if not cells & unit & ~other:
                        why = f"in {home}, {digit} must be in {name}"
                        yield from sheet.striking(technique, why, digit, other & ~unit)


def subsets(sheet: Sheet) -> Iterator[Finding]:
    """Some cells of a unit have just as many digits between them, or the other way round."""
    for size, word in _SIZES.items():
        for name, unit in _UNITS.items():
            places = {digit: cells & unit for digit, cells in sheet.places.items() if cells & unit}
            for digits in combinations(places, size):
                rest = [digit for digit in places if digit not in digits]
                theirs = reduce(or_, map(places.__getitem__, digits))
                only_theirs = theirs & ~reduce(or_, map(places.__getitem__, rest), 0)
                if only_theirs.bit_count() == size:
                    why = f"in {name}, {_cells(only_theirs)} hold only {_series(digits)}"
                    yield from sheet.striking(f"naked {word}", why, digits, unit & ~only_theirs)
                if theirs.bit_count() == size:
                    why = f"in {name}, {_series(digits)} fit only {_cells(theirs)}"
                    yield from sheet.striking(f"hidden {word}", why, rest, theirs)


def fish(sheet: Sheet) -> Iterator[Finding]:
    """In some rows a digit fits just as many columns, or the other way round."""
    for size, technique in (2, "X-wing"), (3, "swordfish"):
        for lines, across in (_ROWS, _COLUMNS), (_COLUMNS, _ROWS):
            for digit, cells in sheet.places.items():
                few = [n for n, line in lines.items() if 0 < (cells & line).bit_count() <= size]
                for names in combinations(few, size):
                    base = sum(lines[name] for name in names)
                    crossed = [name for name, line in across.items() if cells & base & line]
                    if len(crossed) == size:
                        why = f"in {_series(names)}, {digit} fits only {_series(crossed)}"
                        cover = sum(across[name] for name in crossed)
                        yield from sheet.striking(technique, why, digit, cover & ~base)


def xy_wings(sheet: Sheet) -> Iterator[Finding]:
    pairs = {cell: both for cell in range(81) if len(both := sheet.candidates(cell)) == 2}
    for pivot, both in pairs.items():
        x, y = both[0], both[1]
        for one, other in permutations((peer for peer in PEERS[pivot] if peer in pairs), 2):
            z = pairs[one].replace(x, "")
            if len(z) == 1 and z != y and {*pairs[other]} == {y, z}:
                wings = f"{NAMES[one]} or {NAMES[other]}"
                why = f"{NAMES[pivot]} is {x} or {y}, so {wings} is {z}"
                yield from sheet.striking("XY-wing", why, z, _SEEN[one] & _SEEN[other])


def forcing_chains(sheet: Sheet) -> Iterator[Finding]:
    """Suppose a candidate, and follow singles to an impasse.

    Cells with two candidates come first. Their chains grow in step, so the shortest is told first.
    """
    for is_pair in True, False:
        cells = (cell for cell in range(81) if (len(sheet.candidates(cell)) == 2) == is_pair)
        chains = {(c, d): _chain(sheet.copy(), c, d) for c in cells for d in sheet.candidates(c)}
        while chains:
            for (cell, digit), chain in [*chains.items()]:
                if (ending := next(chain, "")) is not None:
                    del chains[cell, digit]
                if ending:
                    why = f"if {NAMES[cell]} were {digit}, {ending}"
                    yield from sheet.striking("forcing chain", why, digit, 1 << cell)


def _chain(sheet: Sheet, cell: int, digit: str) -> Iterator[str | None]:
    """None for each single that follows, and then the impasse in words, if there is one."""
    forced: list[str] = []
    sheet.fill(cell, digit)
    while not (impasse := next(_impasses(sheet), None)):
        single = next(naked_singles(sheet), None) or next(hidden_singles(sheet), None)
        if not (single and single.fills):
            return
        sheet.fill(*single.fills)
        forced.append(f"{NAMES[single.fills[0]]}={single.fills[1]}")
        yield None
    told = forced if len(forced) <= 8 else [*forced[:6], f"{len(forced) - 6} more singles"]
    yield (
        f"{_series(told)} would follow and leave {impasse}" if told else f"it would leave {impasse}"
    )


def _impasses(sheet: Sheet) -> Iterator[str]:
    possible = {digit: cells | sheet.homes[digit] for digit, cells in sheet.places.items()}
    for cell in _each(_ALL & ~reduce(or_, possible.values())):
        yield f"nothing for {NAMES[cell]}"
    for digit, cells in possible.items():
        yield from (
            f"no place for {digit} in {n}" for n, unit in _UNITS.items() if not cells & unit
        )


def _each(cells: Cells) -> Iterator[int]:
    while cells:
        yield (cells & -cells).bit_length() - 1
        cells &= cells - 1


def _cells(cells: Cells) -> str:
    return _series([NAMES[cell] for cell in _each(cells)])


def _series(words: Iterable[str]) -> str:
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last


TECHNIQUES: tuple[Technique, ...] = (
    hidden_singles,
    naked_singles,
    locked_candidates,
    subsets,
    fish,
    xy_wings,
    forcing_chains,
)
