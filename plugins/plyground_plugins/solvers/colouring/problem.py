"""The problem `colouring`: how it is read, checked and told."""

from collections.abc import Iterator, Mapping
from typing import Any

from plyground import Display, Outcome, Source, option
from plyground_plugins.solvers.colouring import australia
from plyground_plugins.solvers.colouring.base import Colours, GraphProblem
from plyground_plugins.solvers.colouring.display import GraphDisplay, MapDisplay, listed
from plyground_plugins.solvers.colouring.from_dimacs import is_dimacs, read_dimacs
from plyground_plugins.solvers.colouring.from_list import read_list
from plyground_plugins.solvers.colouring.graph import Graph


class Colouring(GraphProblem[Graph]):
    """Colour a graph or a map so that neighbours differ."""

    example = "australia"
    colours: int | None = option(None, "The most colours; without it, the fewest found", least=1)

    def read(self, source: Source) -> Iterator[Graph]:
        text = source.text
        if text.strip().lower() == "australia":
            text = australia.BORDERS
        yield read_dimacs(text) if is_dimacs(text, source.name) else read_list(text)

    def graph(self, instance: Graph) -> Graph:
        return instance

    def allowed(self) -> int | None:
        return self.colours

    def check(self, instance: Graph, answer: Colours) -> str | None:
        if answer.assignment.keys() != set(instance.names):
            return "every vertex must have a colour"
        colours = [answer.assignment[name] for name in instance.names]
        for vertex, others in enumerate(instance.neighbours):
            for other in others:
                if colours[vertex] == colours[other]:
                    return f"{instance.names[vertex]} and {instance.names[other]} have one colour"
        return self.miscount(answer)

    def report(self, instance: Graph, outcome: Outcome[Colours]) -> Mapping[str, Any]:
        return {**self.fields(outcome, "colours"), "notes": instance.notes}

    def text(self, instance: Graph, answer: Colours) -> str:
        classes = listed("Colour", answer.assignment)
        return "\n".join([*instance.notes, *classes, answer.summary("colour") + "."])

    def display(self, instance: Graph) -> Display[Colours]:
        kind = MapDisplay if australia.is_drawn_by(instance) else GraphDisplay
        return kind(instance, self.palette(instance))
