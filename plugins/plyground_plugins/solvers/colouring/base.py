"""What colouring and timetabling share: a graph, and either a number of colours or the fewest."""

from abc import abstractmethod
from collections.abc import Callable, Generator, Sequence
from typing import Any, NamedTuple, Self, TypeVar

from plyground import Attempt, Outcome, Step
from plyground.constraints import ConstraintProblem, ConstraintSolver, Found, Model
from plyground_plugins.solvers.colouring.graph import Graph, Room

T = TypeVar("T")

#: A model has an object for each edge.
MOST_MODELLED_EDGES = 200_000

#: Looks for a colour for each vertex, in so many colours at most.
Decide = Callable[[int, Attempt[T]], Generator[Step, None, Outcome[list[int]]]]


class Colours(NamedTuple):
    """A colour from 1 for each vertex's name, and a number of colours that is proved necessary."""

    assignment: dict[str, int]
    bound: int

    @classmethod
    def of(cls, graph: Graph, colours: Sequence[int], bound: int) -> Self:
        return cls(dict(zip(graph.names, without_gaps(colours), strict=True)), bound)

    @property
    def used(self) -> int:
        return len(set(self.assignment.values()))

    def summary(self, noun: str) -> str:
        proof = "proved least" if self.used == self.bound else f"at least {self.bound} are needed"
        return f"{self.used} {noun}{'s' * (self.used != 1)}; {proof}"


def without_gaps(colours: Sequence[int]) -> list[int]:
    rank = {colour: at for at, colour in enumerate(sorted(set(colours)), start=1)}
    return [rank[colour] for colour in colours]


class GraphProblem(ConstraintProblem[T, Colours]):
    """A problem that comes down to colouring a graph."""

    solver = "dsatur-tabu"
    strategies = (
        "backtracking:variables=first,inference=none",
        "backtracking:variables=mrv,inference=forward",
        "backtracking:variables=degree,values=lcv,inference=forward",
        "backtracking:variables=weighted,inference=ac3",
        "tree-decomposition",
        "min-conflicts",
        "dsatur-tabu",
    )
    patience = 22.0
    most_bytes = 2**24

    @abstractmethod
    def graph(self, instance: T) -> Graph: ...

    @abstractmethod
    def allowed(self) -> int | None:
        """The most colours that an answer may have, or None for as few as can be found."""

    def palette(self, instance: T) -> int:
        """The colours that a search begins with. More than a greedy colouring has are no use."""
        enough = max(self.graph(instance).greedy)
        return min(enough, self.allowed() or enough)

    def miscount(self, answer: Colours) -> str | None:
        """What is wrong with the number of colours in an answer, or None."""
        most = self.allowed() or answer.used
        if not set(answer.assignment.values()) <= set(range(1, min(most, answer.used) + 1)):
            return f"they must be numbered from 1 without gaps, to {most} at most"
        return None if answer.bound <= answer.used else f"it claims that {answer.bound} are needed"

    def fields(self, outcome: Outcome[Colours], count: str) -> dict[str, Any]:
        answer = outcome.answer
        return {
            "assignment": answer and answer.assignment,
            count: answer and answer.used,
            "lower_bound": answer and answer.bound,
            "proved_least": answer and answer.used == answer.bound,
        }

    def model(self, instance: T) -> Model:
        return _model(self.graph(instance), self.palette(instance))

    def answer(self, instance: T, found: Found) -> Colours:
        graph = self.graph(instance)
        return Colours.of(graph, [found.solutions[0][name] for name in graph.names], graph.bound)

    def pursue(
        self, attempt: Attempt[T], solver: ConstraintSolver
    ) -> Generator[Step, None, Outcome[Colours]]:
        graph = self.graph(attempt.instance)
        if sum(map(len, graph.neighbours)) > 2 * MOST_MODELLED_EDGES:
            reason = f"only {self.solver} takes more than {MOST_MODELLED_EDGES:,} edges"
            return Outcome("gave up", reason=reason)

        def decide(colours: int, attempt: Attempt[T]) -> Generator[Step, None, Outcome[list[int]]]:
            found = yield from solver.find(_model(graph, colours), attempt)
            if found.solutions:
                return Outcome("solved", [found.solutions[0][name] for name in graph.names])
            return Outcome("none" if found.exhausted else "gave up", reason=found.reason)

        return (yield from self.descend(attempt, decide))

    def descend(
        self, attempt: Attempt[T], decide: Decide[T]
    ) -> Generator[Step, None, Outcome[Colours]]:
        """Ask for one colour fewer each time, until there are few enough or can be no fewer.

        When watched, each colouring is a step that improves the whole, and a fresh start follows.
        """
        graph = self.graph(attempt.instance)
        outcome = yield from decide(self.palette(attempt.instance), attempt)
        if outcome.answer is None:
            return Outcome(outcome.status, reason=outcome.reason)
        while outcome.answer is not None:
            best = without_gaps(outcome.answer)
            if self.allowed() or max(best) == graph.bound:
                return Outcome("solved", Colours.of(graph, best, graph.bound))
            if attempt.watched:
                yield from (Step("improve", value=best), Step("improve"))
            outcome = yield from decide(max(best) - 1, attempt)
        bound = max(best) if outcome.status == "none" else graph.bound
        return Outcome("solved", Colours.of(graph, best, bound))


def _model(graph: Graph, colours: int) -> Model:
    names = graph.names
    model = Model()
    model.add(names, range(1, colours + 1))
    for a, b in graph.edges():
        model.all_different([names[a], names[b]])
    for room in graph.rooms:
        model.require(_fits(room), *(names[vertex] for vertex in room.sizes), partial=True)
    return model


def _fits(room: Room) -> Callable[..., bool]:
    def fits(*colours: int | None) -> bool:
        seated: dict[int, int] = {}
        for size, colour in zip(room.sizes.values(), colours, strict=True):
            if colour:
                seated[colour] = seated.get(colour, 0) + size
        return max(seated.values(), default=0) <= room.seats

    return fits
