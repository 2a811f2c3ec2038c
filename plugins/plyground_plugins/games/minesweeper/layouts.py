"""Counts the layouts of mines that fit the clues, exactly and without listing them.

Clues that share no cell are independent, so each connected group of them is counted by itself,
for every number of mines that it might hold. The groups and the cells that no clue touches are
then tied together by the number of mines that are left.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, reduce
from math import comb
from random import Random

from plyground_plugins.games.minesweeper.clues import Clue, Knowledge
from plyground_plugins.games.minesweeper.field import cells

#: For each number of mines, how many ways there are.
Ways = Mapping[int, int]


class Layouts:
    """All the layouts that fit what is known. Each is equally likely."""

    def __init__(self, known: Knowledge) -> None:
        self.known = known
        self._groups = [_group(clues) for clues in _connected(known.clues)]
        #: The unknown cells that no clue touches.
        self.sea = known.unknown - sum(sum(group.boxes) for group in self._groups)
        #: The ways to fill the first 0, 1, 2... groups.
        self._before: list[Ways] = [{0: 1}]
        for group in self._groups:
            self._before.append(_product(self._before[-1], group.ways))
        size, left = self.sea.bit_count(), known.left
        self._in_sea = {used: comb(size, left - used) for used in self._before[-1] if used <= left}
        self.count = sum(self._before[-1][used] * ways for used, ways in self._in_sea.items())

    def risks(self) -> dict[int, float]:
        """The chance of a mine in a cell, for sets of unknown cells in which it is the same."""
        risks, after = {}, self._in_sea
        if self.sea:
            inside, left = self._before[-1], self.known.left
            mines = sum(inside[used] * ways * (left - used) for used, ways in after.items())
            risks[self.sea] = mines / (self.count * self.sea.bit_count())
        # Going backwards, `after` holds the ways to finish once so many mines are used.
        for group, before in zip(self._groups[::-1], self._before[-2::-1], strict=True):
            outside = {held: _finishes(before, after, held) for held in group.ways}
            for box, tally in zip(group.boxes, group.tallies, strict=True):
                mines = sum(total * outside[held] for held, total in tally.items())
                risks[box] = mines / (self.count * box.bit_count())
            after = {used: _finishes(group.ways, after, used) for used in before}
        return risks

    def __iter__(self) -> Iterator[int]:
        """The mines of each layout. Look at `count` first."""
        if not self.count:
            return
        if not (unknown := self.known.unknown):
            yield self.known.mined
            return
        for mines in (0, 1):
            if known := self.known.given((unknown & -unknown, mines)):
                yield from Layouts(known)

    def draw(self, rng: Random) -> int:
        """The mines of one layout, drawn fairly."""
        inside = self._before[-1]
        used = _pick({used: inside[used] * ways for used, ways in self._in_sea.items()}, rng)
        mines = self.known.mined | _scatter(self.sea, self.known.left - used, rng)
        for group, before in zip(self._groups[::-1], self._before[-2::-1], strict=True):
            held = _pick({n: ways * before.get(used - n, 0) for n, ways in group.ways.items()}, rng)
            mines |= group.draw(held, rng)
            used -= held
        return mines


class _Group:
    """Connected clues, counted by a sweep over their boxes: cells that lie in the same clues.

    Partial layouts that leave each clue needing the same have the same future, so they are merged.
    The needs are packed into an int, four bits to a clue. Ways are packed too, `_width` bits for
    each number of mines, so that multiplying two ints combines every pair of numbers at once.
    """

    def __init__(self, clues: tuple[Clue, ...]) -> None:
        self.boxes = _boxes(clues)
        self._width = sum(self.boxes).bit_count() + 4
        self._start = sum(count << 4 * at for at, (_, count) in enumerate(clues))
        #: For each box, the steps across it: needs before, mines in the box, needs after.
        self._steps: list[list[tuple[int, int, int]]] = []
        reached, unswept = [{self._start: 1}], sum(self.boxes)
        for box in self.boxes:
            unswept ^= box
            self._steps.append(list(_steps(clues, box, unswept, reached[-1])))
            reached.append(defaultdict(int))
            for needs, mines, then in self._steps[-1]:
                reached[-1][then] += self._filled(reached[-2][needs], box, mines)
        self.ways = self._unpacked(reached[-1].get(0, 0))

        #: For each box and number of mines in the group, the box's mines summed over the ways.
        self.tallies: list[Ways] = []
        #: From each box on, the ways to meet the needs.
        self._onward = [{0: 1}]
        for at in reversed(range(len(self.boxes))):
            onward: dict[int, int] = defaultdict(int)
            tally = 0
            for needs, mines, then in self._steps[at]:
                if later := self._onward[0].get(then):
                    ways = self._filled(later, self.boxes[at], mines)
                    onward[needs] += ways
                    tally += mines * ways * reached[at][needs]
            self._onward.insert(0, onward)
            self.tallies.insert(0, self._unpacked(tally))

    def draw(self, held: int, rng: Random) -> int:
        layout, now = 0, self._start
        for box, steps, onward in zip(self.boxes, self._steps, self._onward[1:], strict=True):
            options = {mines: then for needs, mines, then in steps if needs == now}
            weights = {
                mines: self._unpacked(self._filled(onward.get(then, 0), box, mines)).get(held, 0)
                for mines, then in options.items()
            }
            mines = _pick(weights, rng)
            layout |= _scatter(box, mines, rng)
            now, held = options[mines], held - mines
        return layout

    def _filled(self, ways: int, box: int, mines: int) -> int:
        return ways * comb(box.bit_count(), mines) << mines * self._width

    def _unpacked(self, packed: int) -> Ways:
        mask, shifts = (1 << self._width) - 1, range(0, packed.bit_length(), self._width)
        return {n: ways for n, shift in enumerate(shifts) if (ways := packed >> shift & mask)}


#: Most groups are untouched by a move, or by a move that is only being thought about.
_group = lru_cache(maxsize=256)(_Group)


def _connected(clues: Iterable[Clue]) -> Iterator[tuple[Clue, ...]]:
    """The groups. Each is in the order of a walk along it, which keeps few clues half met."""
    rest = sorted(clues)
    while rest:
        group, waiting = [], [rest.pop()]
        while waiting:
            group.append(clue := waiting.pop())
            if near := [other for other in rest if other[0] & clue[0]]:
                rest = [other for other in rest if not other[0] & clue[0]]
                waiting += near
        yield tuple(group)


def _boxes(clues: Iterable[Clue]) -> list[int]:
    boxes: list[int] = []
    for clue, _ in clues:
        fresh = reduce(lambda cells, box: cells & ~box, boxes, clue)
        boxes = [part for box in (*boxes, fresh) for part in (box & ~clue, box & clue) if part]
    return boxes


def _steps(
    clues: Iterable[Clue], box: int, unswept: int, reached: Iterable[int]
) -> Iterator[tuple[int, int, int]]:
    """A box takes no more than any of its clues needs, and no less than they cannot put later."""
    rooms = [(4 * at, (c & unswept).bit_count()) for at, (c, _) in enumerate(clues) if c & box]
    one_each = sum(1 << shift for shift, _ in rooms)
    for needs in reached:
        least, most = 0, box.bit_count()
        for shift, room in rooms:
            need = needs >> shift & 15
            least, most = max(least, need - room), min(most, need)
        for mines in range(least, most + 1):
            yield needs, mines, needs - mines * one_each


def _product(one: Ways, other: Ways) -> Ways:
    both: dict[int, int] = defaultdict(int)
    for mines, ways in one.items():
        for more, further in other.items():
            both[mines + more] += ways * further
    return dict(both)


def _finishes(ways: Ways, after: Ways, used: int) -> int:
    return sum(count * after.get(used + mines, 0) for mines, count in ways.items())


def _pick(weights: Mapping[int, int], rng: Random) -> int:
    return rng.choices(list(weights), list(weights.values()))[0]


def _scatter(among: int, mines: int, rng: Random) -> int:
    return sum(1 << cell for cell in rng.sample(list(cells(among)), mines))
