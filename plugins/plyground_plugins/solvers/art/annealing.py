"""Simulated annealing."""

from typing import Any

from plyground import option
from plyground_plugins.solvers.art.drawing import Subject
from plyground_plugins.solvers.art.evolver import Evolver, Ranked


class Annealing(Evolver):
    """Changes one drawing, and accepts changes for the worse less and less as it cools."""

    generations: int = option(700, "How many passes to make over the polygons", least=1)
    tries: int = option(200, "Changes tried on each polygon in a pass", least=1, most=10_000)
    heat: float = option(2.5, "The harm that is risked at first, per 1,000 pixels", least=0)

    def breed(self, subject: Subject, ranked: Ranked, done: float, rng: Any) -> Ranked:
        width, height = subject.size
        heat = self.heat * width * height / 1000 * (1 - done) ** 2
        return [self.mutated(subject, ranked[0][1], rng, 1.0, self.tries, heat)]
