"""Where models meet the solver contract: the problems that state them, the solvers that search."""

from abc import abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from random import Random
from typing import Any, ClassVar, NamedTuple, TypeVar

from plyground.constraints.display import ConstraintDisplay
from plyground.constraints.model import Assignment, Model
from plyground.errors import BadInput, PlygroundError
from plyground.registry import load_solver
from plyground.solver import Attempt, Display, Outcome, Problem, Solver, Step, WrongAnswer
from plyground.source import Source

T = TypeVar("T")
A = TypeVar("A")

#: Yields steps and solutions as they come, and returns whether it is sure to have found them all.
Search = Generator[Step | Assignment, None, bool]


class OutOfReach(PlygroundError):
    """Raised by a search that cannot take a model. The solver gives up, with this as its reason."""


class Found(NamedTuple):
    """The solutions of a model, up to the number that were wanted."""

    solutions: list[Assignment]
    #: Whether it is proved that there are no others.
    exhausted: bool
    #: Why the search gave up, if it said.
    reason: str = ""


class ConstraintProblem(Problem[T, A]):
    """A problem that the general solvers can take, because it states an instance as a `Model`."""

    solver = "backtracking"
    #: How many solutions to look for. With 2, `answer` can tell whether there is only one.
    wanted: ClassVar[int] = 1

    @abstractmethod
    def model(self, instance: T) -> Model:
        """An instance as variables and constraints."""

    @abstractmethod
    def answer(self, instance: T, found: Found) -> A:
        """The answer that some solutions stand for. There is at least one."""

    def pursue(
        self, attempt: Attempt[T], solver: "ConstraintSolver"
    ) -> Generator[Step, None, Outcome[A]]:
        """Put a general solver to work. A problem that optimises may give it model after model."""
        found = yield from solver.find(self.model(attempt.instance), attempt, self.wanted)
        if not found.solutions:
            return Outcome("none" if found.exhausted else "gave up", reason=found.reason)
        settled = found.exhausted or len(found.solutions) == self.wanted
        return Outcome("solved" if settled else "gave up", self.answer(attempt.instance, found))

    def display(self, instance: T) -> Display[A] | None:
        return ConstraintDisplay(self.model(instance))


class ConstraintSolver(Solver[Any, Any]):
    """A method for any model. The subject of each of its steps is a variable."""

    @classmethod
    def objection(cls, problem: Problem[Any, Any]) -> str | None:
        return None if isinstance(problem, ConstraintProblem) else "it needs a constraint problem"

    @abstractmethod
    def search(self, model: Model, attempt: Attempt[Any]) -> Search:
        """Yield each solution once, and steps if watched. Return true if there are no more."""

    def find(
        self, model: Model, attempt: Attempt[Any], wanted: int = 1
    ) -> Generator[Step, None, Found]:
        """Search until enough solutions are found, passing the steps on."""
        found: list[Assignment] = []
        search = self.search(model, attempt)
        while len(found) < wanted:
            try:
                event = next(search)
            except StopIteration as end:
                return Found(found, end.value)
            except OutOfReach as refusal:
                return Found(found, exhausted=False, reason=str(refusal))
            if isinstance(event, Step):
                yield event
            else:
                found.append(event)
        return Found(found, exhausted=False)

    def solve(self, attempt: Attempt[Any]) -> Generator[Step, None, Outcome[Any]]:
        assert isinstance(attempt.problem, ConstraintProblem)
        return attempt.problem.pursue(attempt, self)


class _Stated(ConstraintProblem[Model, Assignment]):
    """A model that was made in Python."""

    def read(self, source: Source) -> Iterable[Model]:
        raise BadInput("a model is made in Python, and not read from a file")

    def model(self, instance: Model) -> Model:
        return instance

    def answer(self, instance: Model, found: Found) -> Assignment:
        return found.solutions[0]

    def check(self, instance: Model, answer: Assignment) -> str | None:
        return instance.check(answer)

    def report(self, instance: Model, outcome: Outcome[Assignment]) -> Mapping[str, Any]:
        return {"assignment": outcome.answer}

    def text(self, instance: Model, answer: Assignment) -> str:
        return "\n".join(f"{variable} = {value}" for variable, value in answer.items())


def solve(
    model: Model,
    solver: str | ConstraintSolver = "backtracking",
    *,
    time: float | None = None,
    seed: int | None = None,
    watch: Callable[[Step], object] | None = None,
) -> Outcome[Assignment]:
    """One checked solution: `solve(model, "backtracking:variables=mrv,inference=ac3").answer`."""
    method = _loaded(solver)
    attempt = Attempt(_Stated(), model, time, watched=watch is not None, rng=Random(seed))
    return method.run(attempt, watch)


def solutions(
    model: Model, solver: str | ConstraintSolver = "backtracking"
) -> Iterator[Assignment]:
    """Every solution, each checked. It is an error if the solver cannot find them all."""
    method = _loaded(solver)
    search = method.search(model, Attempt(_Stated(), model))
    while True:
        try:
            found = next(search)
        except StopIteration as end:
            if end.value:
                return
            raise PlygroundError("the solver gave up, so there may be more solutions") from None
        if not isinstance(found, Step):
            if fault := model.check(found):
                raise WrongAnswer(f"the solver {type(method).__name__} is wrong: {fault}")
            yield found


def _loaded(solver: str | ConstraintSolver) -> ConstraintSolver:
    loaded = load_solver(solver, _Stated()) if isinstance(solver, str) else solver
    if not isinstance(loaded, ConstraintSolver):
        raise BadInput(f"{type(loaded).__name__} is not a solver of models")
    return loaded
