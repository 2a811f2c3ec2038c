"""A genetic algorithm: selection, crossover, mutation and elitism."""

from typing import Any

import numpy as np

from plyground import BadInput, Problem, option
from plyground_plugins.solvers.art.drawing import Drawing, Subject, Work
from plyground_plugins.solvers.art.evolver import Evolver, Ranked


class Genetic(Evolver):
    """Breeds a population of drawings. A child keeps only the mutations that do it no harm."""

    generations: int = option(60, "How many generations to breed", least=1)
    population: int = option(8, "Drawings in a generation", least=2, most=200)
    elite: int = option(1, "The best, which go on unchanged", least=0)
    selection: int = option(3, "A parent is the best of this many, drawn by lot", least=1, most=200)
    crossover: float = option(0.7, "The share of children with two parents", least=0, most=1)
    mutation: float = option(0.8, "The share of a child's polygons that mutate", least=0, most=1)
    tries: int = option(200, "Mutations tried on each of those", least=1, most=1000)

    def prepare(self, problem: Problem[Subject, Work]) -> None:
        if self.elite >= self.population:
            raise BadInput("option 'elite' must be below 'population', or nothing would change")
        super().prepare(problem)

    def breed(self, subject: Subject, ranked: Ranked, done: float, rng: Any) -> Ranked:
        def parent() -> Drawing:
            return ranked[int(rng.integers(len(ranked), size=self.selection).min())][1]

        bred = ranked[: self.elite]
        while len(bred) < self.population:
            child = cross(parent(), parent(), rng) if rng.random() < self.crossover else parent()
            bred.append(self.mutated(subject, child, rng, self.mutation, self.tries))
        return bred


def cross(mother: Drawing, father: Drawing, rng: Any) -> Drawing:
    """Cut the picture along a line, and take each side from one parent.

    Polygons that overlap have adapted to each other, so they are best inherited together.
    """
    centres = mother[:, 4:].reshape(len(mother), -1, 2).mean(axis=1)
    along = centres @ rng.normal(size=2)
    return np.where((along < rng.choice(along))[:, None], mother, father)
