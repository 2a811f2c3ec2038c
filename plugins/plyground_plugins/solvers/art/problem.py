"""Reads the picture to imitate, and reports how near a drawing comes."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from plyground import Display, Outcome, Problem, Source, option
from plyground_plugins.solvers.art import files
from plyground_plugins.solvers.art.display import Easel
from plyground_plugins.solvers.art.drawing import Pixels, Subject, Work
from plyground_plugins.solvers.photos import read_photo

#: Rounding each pixel to whole numbers moves the fitness by less than this.
_ROUNDING = 0.0025


class Art(Problem[Subject, Work]):
    """Imitate a picture with a few translucent polygons."""

    solver = "genetic"
    example = "sunset"
    exports = (".png", ".svg", ".gif", ".art")

    polygons: int = option(150, "How many polygons", least=1, most=files.MOST_POLYGONS)
    corners: int = option(6, "The most corners of each", least=3, most=files.MOST_CORNERS)
    width: int = option(200, "Shrink a wider picture to this", least=8, most=files.MOST_SIDE)
    zoom: int = option(1, "Save a PNG this many times that size", least=1, most=8)

    def read(self, source: Source) -> Iterator[Subject]:
        if source.content.startswith(files.MAGIC):
            yield files.read_checkpoint(source.content)
            return
        is_example = source.content.strip() == self.example.encode()
        pixels = _sunset() if is_example else read_photo(source.content, self.width, 2 * self.width)
        yield Subject(pixels, self.polygons, self.corners)

    def check(self, instance: Subject, answer: Work) -> str | None:
        if not instance.allows(answer.best.drawing):
            return "its polygons are too many, or lie outside the picture"
        fitness, claimed = instance.fitness(answer.best.drawing), answer.best.fitness
        return None if abs(fitness - claimed) < _ROUNDING else f"its fitness is only {fitness}"

    def report(self, instance: Subject, outcome: Outcome[Work]) -> Mapping[str, Any]:
        work = outcome.answer
        return {
            "fitness": work and instance.fitness(work.best.drawing),
            "generation": work and work.best.generation,
            "curve": work and [(each.generation, each.fitness) for each in work.history],
            "size": instance.size,
        }

    def text(self, instance: Subject, answer: Work) -> str:
        fitness, (width, height) = instance.fitness(answer.best.drawing), instance.size
        return (
            f"Fitness {fitness:.4f} with {instance.polygons} polygons on {width} by {height}"
            f" pixels, at generation {answer.best.generation:,}."
        )

    def display(self, instance: Subject) -> Display[Work]:
        return Easel(instance)

    def export(self, instance: Subject, answer: Work, suffix: str) -> bytes:
        if suffix == ".png":
            return files.png(instance, answer.best.drawing, self.zoom)
        if suffix == ".svg":
            return files.svg(instance, answer.best.drawing)
        return (files.time_lapse if suffix == ".gif" else files.checkpoint)(instance, answer)

    def resumed(self, instance: Subject, answer: Work) -> Subject:
        return replace(instance, begun=answer)


def _sunset() -> Pixels:
    """A sun that sinks behind hills, over a sea that mirrors it."""
    y, x = np.mgrid[:120, :160]
    above = np.abs(y - 78)[..., None] / 78
    picture = (1 - above) * (250, 160, 70) + above * (50, 50, 120)
    picture[np.hypot(x - 100, np.abs(y - 78) - 18) < 16] = 255, 240, 180
    picture[np.abs(y - 78) < 30 - 0.35 * x + 5 * np.sin(x / 8)] = 45, 35, 65
    picture[78:] *= 0.75
    return np.asarray(picture, np.uint8)
