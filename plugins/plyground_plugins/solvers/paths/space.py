"""What a path search needs of a problem, and what the searches share."""

from abc import abstractmethod
from collections.abc import Callable, Generator, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from plyground import Attempt, BadInput, Outcome, Problem, Solver, Source, Step, option

T = TypeVar("T")

#: Hashable, and plain data too, since steps carry it.
State = Any
Moves = list[Any]
Search = Generator[Step, None, Outcome[Moves]]
#: For each state that has been reached, the state before it and the move from there.
Parents = Mapping[State, tuple[State, Any] | None]


class Space(NamedTuple):
    start: State
    is_goal: Callable[[State], bool]
    #: Each move from a state, with the state that it leads to.
    neighbours: Callable[[State], Iterable[tuple[Any, State]]]
    #: The moves that are still needed, or fewer. One move changes it by one at most.
    estimate: Callable[[State], int]


class PathProblem(Problem[T, Moves]):
    """A problem whose answer is the moves from a start to a goal."""

    @abstractmethod
    def space(self, instance: T) -> Space | str:
        """An instance's states and moves, or the reason, if it is plain that no path exists."""


class Given(PathProblem[Space]):
    """A space that was made in Python: `AStar().run(Attempt(Given(), space))`."""

    def read(self, source: Source) -> Iterable[Space]:
        raise BadInput("a space is made in Python, and not read from a file")

    def space(self, instance: Space) -> Space:
        return instance

    def check(self, instance: Space, answer: Moves) -> str | None:
        state = instance.start
        for move in answer:
            if (state := dict(instance.neighbours(state)).get(move)) is None:
                return f"{move} is not a move there"
        return None if instance.is_goal(state) else "the moves do not reach a goal"

    def report(self, instance: Space, outcome: Outcome[Moves]) -> Mapping[str, Any]:
        return {"moves": outcome.answer}

    def text(self, instance: Space, answer: Moves) -> str:
        return " ".join(map(str, answer))


class PathSolver(Solver[Any, Moves]):
    """A search that walks yields `try` and `undo`, with the move as the subject. One that leaps
    about its frontier yields `improve`, with the state that it has come to.
    """

    @classmethod
    def objection(cls, problem: Problem[Any, Any]) -> str | None:
        return None if isinstance(problem, PathProblem) else "it needs a path to search for"

    @abstractmethod
    def search(self, space: Space, attempt: Attempt[Any]) -> Search:
        """Count as `nodes` the states that it generates."""

    def solve(self, attempt: Attempt[Any]) -> Search:
        assert isinstance(attempt.problem, PathProblem)
        attempt.counters["nodes"] = 0
        if isinstance(space := attempt.problem.space(attempt.instance), str):
            return Outcome("none", reason=space)
        if space.is_goal(space.start):
            return Outcome("solved", [])
        return (yield from self.search(space, attempt))


class Remembering(PathSolver):
    """A search that keeps every state that it has reached."""

    states: int = option(500_000, "Give up once this many states are in memory", least=1)

    def surrender(self, attempt: Attempt[Any], states: int) -> Outcome[Moves] | None:
        """The outcome, if memory or time has run out."""
        attempt.counters["states"] = states
        if states > self.states:
            return Outcome("gave up", reason=f"it may keep only states={self.states} in memory")
        return Outcome("gave up") if attempt.expired() else None


def path_to(state: State, parents: Parents) -> Moves:
    moves = []
    while link := parents[state]:
        state, move = link
        moves.append(move)
    return moves[::-1]


def leap(state: State, parents: Parents, frontier: int, estimate: int | None = None) -> Step:
    facts = {"state": state, "path": path_to(state, parents), "frontier": frontier}
    return Step("improve", None, facts | {"estimate": estimate})
