"""Sets up the arrays of the two loops, and runs them in slices that can be watched and stopped."""

from collections.abc import Callable, Generator, Iterator
from itertools import chain
from math import inf
from time import perf_counter
from typing import Any

import numpy as np

from plyground import Attempt, Outcome, Step
from plyground_plugins.solvers.colouring import loops
from plyground_plugins.solvers.colouring.graph import Graph
from plyground_plugins.solvers.colouring.loops import (
    BACK,
    COLOUR,
    COST,
    DEPTH,
    EXHAUSTED,
    FORWARD,
    LOWEST,
    REGISTERS,
    RUNNING,
    SEED,
    SOLVED,
    STATUS,
    SUSPECTS,
    VERTEX,
)

#: The seconds between two looks at the clock.
_SLICE = 0.02


class Loop:
    """A function that Python runs until it has proved slow enough to be worth compiling."""

    def __init__(self, function: Callable[..., None], patience: float = 0.3) -> None:
        self._source = self._function = function
        self._patience = patience

    def run(self, attempt: Attempt[Any], steps: int, *arrays: Any) -> Iterator[None]:
        """Pause after each slice, which is one step if watched. The last array is the registers."""
        size = 1
        while steps and arrays[-1][STATUS] == RUNNING and not attempt.expired():
            if self._patience <= 0:
                attempt.off_the_clock(self._compile, arrays)
            began = perf_counter()
            self._function(*arrays, size)
            took = perf_counter() - began
            self._patience -= took
            yield
            steps -= size
            size = 1 if attempt.watched else min(steps, 2 * size if took < _SLICE else size)

    def _compile(self, arrays: tuple[Any, ...]) -> None:
        from plyground.kernel import native

        compiled = native()(self._source)
        compiled(*arrays, 0)
        self._function, self._patience = compiled, inf


_DSATUR, _TABU = Loop(loops.dsatur), Loop(loops.tabu)


class Searches:
    """Both searches on one graph. Tabu starts from the latest colouring that either found."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.latest = np.array(graph.greedy) - 1
        self.degrees = np.array([*map(len, graph.neighbours)])
        self.adjacent = np.fromiter(chain.from_iterable(map(sorted, graph.neighbours)), np.int32)
        self.rooms, self.sizes = np.zeros((2, len(graph.names)), np.int64)
        for number, room in enumerate(graph.rooms, start=1):
            self.rooms[[*room.sizes]], self.sizes[[*room.sizes]] = number, [*room.sizes.values()]
        self.seats = np.array([0, *(room.seats for room in graph.rooms)])
        self.starts = np.append(0, self.degrees.cumsum())
        self.arrays = self.starts, self.adjacent, self.rooms, self.sizes, self.seats

    def decide(
        self, colours: int, attempt: Attempt[Any]
    ) -> Generator[Step, None, Outcome[list[int]]]:
        """They take ever longer turns: DSATUR may prove that there is no way, or tabu find one."""
        attempt.counters.update(nodes=0, backtracks=0, repairs=0)
        if colours < self.graph.bound:
            return Outcome("none", reason=self.graph.why_bound())
        steps = 2 * len(self.latest) + 50
        while not attempt.expired():
            status = yield from self._dsatur(colours, attempt, steps)
            if status == EXHAUSTED:
                return Outcome("none")
            if status == SOLVED or (yield from self._tabu(colours, attempt, 2 * steps)):
                return Outcome("solved", (self.latest + 1).tolist())
            if attempt.watched:
                yield Step("improve")
            steps *= 2
        if self.latest.max() < colours:  # with no time at all, the greedy colouring still stands
            return Outcome("solved", (self.latest + 1).tolist())
        return Outcome("gave up")

    def _tables(self, colours: int) -> tuple[Any, Any, Any]:
        seen = np.zeros((len(self.latest), colours), np.int32)
        return seen, np.zeros((len(self.seats), colours), np.int64), np.zeros(REGISTERS, np.int64)

    def _dsatur(
        self, colours: int, attempt: Attempt[Any], steps: int
    ) -> Generator[Step, None, int]:
        names = self.graph.names
        seen, load, registers = self._tables(colours)
        stack = np.zeros((len(names), 3), np.int64)
        stack[0, 0] = self.degrees.argmax()
        chosen: set[int] = set()
        arrays = self.arrays, seen, load, self.degrees.copy(), stack, registers
        for _ in _DSATUR.run(attempt, steps, *arrays):
            _tally(attempt, registers, nodes=FORWARD, backtracks=BACK)
            if attempt.watched and registers[DEPTH] != len(chosen):
                vertex, colour = int(registers[VERTEX]), int(registers[COLOUR])
                chosen ^= {vertex}
                yield Step("try" if vertex in chosen else "undo", names[vertex], colour + 1)
                if vertex in chosen:
                    for other in sorted(self.graph.neighbours[vertex] - chosen):
                        if seen[other, colour] == 1:
                            yield Step("prune", names[other], colour + 1)
        if registers[STATUS] == SOLVED:
            self.latest[stack[:, 0]] = stack[:, 1] - 1
        return int(registers[STATUS])

    def _tabu(self, colours: int, attempt: Attempt[Any], steps: int) -> Generator[Step, None, bool]:
        seen, load, registers = self._tables(colours)
        colouring, everyone = self.latest.copy(), np.arange(len(self.latest))
        for vertex in np.flatnonzero(colouring >= colours):
            around = colouring[self.adjacent[self.starts[vertex] : self.starts[vertex + 1]]]
            colouring[vertex] = np.bincount(around, minlength=colours)[:colours].argmin()
        np.add.at(seen, (everyone.repeat(self.degrees), colouring[self.adjacent]), 1)
        np.add.at(load, (self.rooms, colouring), self.sizes)
        clash = max(1, int(self.sizes.mean()))
        excess = np.maximum(0, load - self.seats[:, None]).sum()
        registers[[COST, LOWEST]] = clash * seen[everyone, colouring].sum() // 2 + excess
        registers[STATUS] = RUNNING if registers[COST] else SOLVED
        registers[[SEED, SUSPECTS]] = attempt.rng.randrange(1, 2**31 - 1), len(everyone)
        barred, listed = np.zeros(seen.shape, np.int64), np.ones(len(everyone), bool)
        if attempt.watched:
            yield Step("improve", value=(colouring + 1).tolist())
        arrays = self.arrays, seen, load, colouring, barred, everyone, listed, clash, registers
        for _ in _TABU.run(attempt, steps, *arrays):
            _tally(attempt, registers, repairs=FORWARD)
            if attempt.watched and (vertex := registers[VERTEX]) >= 0:
                yield Step("improve", self.graph.names[vertex], int(registers[COLOUR]) + 1)
        if registers[STATUS] == SOLVED:
            self.latest = colouring
        return bool(registers[STATUS] == SOLVED)


def _tally(attempt: Attempt[Any], registers: Any, **places: int) -> None:
    """Move counts out of the registers."""
    for name, place in places.items():
        attempt.counters[name] += int(registers[place])
        registers[place] = 0
