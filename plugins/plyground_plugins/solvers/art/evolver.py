"""What the two solvers share: generations that can be stopped, repeated and gone on with."""

from abc import abstractmethod
from collections.abc import Generator
from typing import Any

import numpy as np

from plyground import Attempt, Outcome, Problem, Solver, Step
from plyground_plugins.solvers.art.drawing import FAINTEST, Drawing, Moment, Subject, Work
from plyground_plugins.solvers.art.problem import Art

#: The history keeps a generation only if it is this many times the last that was kept.
_SPACING = 1.08

#: Drawings after their fitness, best first.
Ranked = list[tuple[float, Drawing]]


class Evolver(Solver[Subject, Work]):
    generations: int = 0

    @classmethod
    def objection(cls, problem: Problem[Any, Any]) -> str | None:
        return None if isinstance(problem, Art) else "it only draws with polygons"

    def prepare(self, problem: Problem[Subject, Work]) -> None:
        from plyground_plugins.solvers.art.native.mutation import mutate

        self._mutate = mutate
        dot = Subject(np.zeros((1, 1, 3), np.uint8), 1, 3)
        self.mutated(dot, _blank(dot), np.random.default_rng())

    @abstractmethod
    def breed(self, subject: Subject, ranked: Ranked, done: float, rng: Any) -> Ranked:
        """The next generation, in any order, when a share of the run is `done`."""

    def mutated(
        self,
        subject: Subject,
        drawing: Drawing,
        rng: Any,
        rate: float = 0.0,
        tries: int = 0,
        heat: float = 0.0,
    ) -> tuple[float, Drawing]:
        child, seed = drawing.copy(), int(rng.integers(2**32))
        fitness = self._mutate(child, subject.pixels, subject.ground, rate, tries, heat, seed)
        return fitness, child

    def solve(self, attempt: Attempt[Subject]) -> Generator[Step, None, Outcome[Work]]:
        subject = attempt.instance
        work = subject.begun or Work([_blank(subject)], [], attempt.rng.getrandbits(52))
        ranked = [self.mutated(subject, each, np.random.default_rng()) for each in work.population]
        history = work.history or [Moment(0, *ranked[0])]
        generation = history[-1].generation
        # Work that had run its course is given as long again.
        last = (generation // self.generations + 1) * self.generations
        while generation < last and not attempt.expired():
            generation += 1
            rng = np.random.default_rng([work.seed, generation])
            done = max(1 - (last - generation) / self.generations, _hurry(attempt))
            bred = self.breed(subject, ranked, done, rng)
            ranked = sorted(bred, key=lambda each: -each[0])
            is_close = (
                len(history) > 1 and history[-1].generation < _SPACING * history[-2].generation
            )
            history = [*history[: -1 if is_close else None], Moment(generation, *ranked[0])]
            attempt.counters["generations"] += 1
            if attempt.watched:
                yield Step("improve", generation, (ranked[0][0], ranked[0][1].tolist()))
        reached = Work([drawing for _, drawing in ranked], history, work.seed)
        return Outcome("solved" if generation == last else "gave up", reached)


def _hurry(attempt: Attempt[Subject]) -> float:
    """A run that is too long for its time must still come to rest. One that fits is not swayed."""
    return min(1.0, 2 * attempt.elapsed() / attempt.time - 1) if attempt.time else 0.0


def _blank(subject: Subject) -> Drawing:
    """Every polygon is a mere point, until a mutation finds it a place."""
    drawing = np.zeros((subject.polygons, 4 + 2 * subject.corners), np.int32)
    drawing[:, 3] = FAINTEST
    return drawing
