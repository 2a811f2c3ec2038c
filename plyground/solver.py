"""The solver contract: a problem reads and checks, and a solver searches step by step."""

import dataclasses
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Mapping
from functools import partial
from random import Random
from threading import Event
from time import perf_counter
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Generic,
    Literal,
    NamedTuple,
    TypeVar,
    dataclass_transform,
)

from msgspec import Struct

from plyground.errors import PlygroundError
from plyground.options import check_options, declare_options
from plyground.source import Source

if TYPE_CHECKING:
    from plyground.scene import Scene

T = TypeVar("T")
A = TypeVar("A")
R = TypeVar("R")

#: `Counter()` spends a tenth of the time of a hard Sudoku on finding that it has no arguments.
_new_counter: Callable[[], Counter[str]] = partial(Counter.__new__, Counter)


class Step(NamedTuple):
    """One thing that a solver did, such as `Step("try", "r1c3", 7)`. Its parts are plain data.

    `try` makes a choice, and `prune` rules a value out in the light of the choices so far. `undo`
    takes back the newest choice, with all that was pruned since. `improve` changes a whole
    candidate, as local search does, and is never undone.
    """

    kind: Literal["try", "undo", "prune", "improve"]
    #: What it acted on: a variable, a vertex, a tile. None for the answer as a whole.
    subject: Any = None
    value: Any = None


class Outcome(Struct, Generic[A], frozen=True):
    """How a search ended. `none` is a proof that there is no answer, and `gave up` proves nothing.

    A solver that gives up may still offer the best answer that it has.
    """

    status: Literal["solved", "none", "gave up"]
    answer: A | None = None
    #: Why it ended so, if that is not plain: "the problem is too wide".
    reason: str = ""


class Display(ABC, Generic[A]):
    """The picture of one search, kept up to date a step at a time.

    It holds the present and no history, so that a trace of any length fits in the same memory.
    """

    @abstractmethod
    def apply(self, step: Step) -> None:
        """Take in a step. Many may pass between two pictures, so leave the drawing for later."""

    @abstractmethod
    def finish(self, outcome: Outcome[A]) -> None:
        """Show how it ended. A solver need not have yielded any step before."""

    @abstractmethod
    def scene(self) -> "Scene":
        """The search as it stands. The caption says what the last step did."""

    @abstractmethod
    def text(self) -> str:
        """The same in a fixed-width font, for terminals."""


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Problem(ABC, Generic[T, A]):
    """A kind of puzzle, with instances of type `T` and answers of type `A`.

    A subclass is a frozen dataclass whose annotated fields are its options. No method does I/O.
    """

    #: The solver to use when none is named, written as on the command line.
    solver: ClassVar[str]
    #: A small input that is worth watching, for menus and help.
    example: ClassVar[str] = ""
    #: The solvers that `--compare` runs, written likewise. By default, all that take the problem.
    strategies: ClassVar[tuple[str, ...]] = ()
    #: The seconds that an attempt is given if it names no limit, where a search may never end.
    patience: ClassVar[float | None] = None
    #: The suffixes of the files that `export` makes, such as `.csv`.
    exports: ClassVar[tuple[str, ...]] = ()
    #: A larger source is refused unread.
    most_bytes: ClassVar[int] = 64 * 2**20

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        declare_options(cls, frozen=True)

    def __post_init__(self) -> None:
        check_options(self)

    @abstractmethod
    def read(self, source: Source) -> Iterable[T]:
        """The instances in a source. Raise `BadInput` with the line and the cause."""

    @abstractmethod
    def check(self, instance: T, answer: A) -> str | None:
        """What is wrong with an answer, or None. Write it without the solvers' help."""

    @abstractmethod
    def report(self, instance: T, outcome: Outcome[A]) -> Mapping[str, Any]:
        """The problem's fields of a JSON result: the same keys, with an answer or without."""

    @abstractmethod
    def text(self, instance: T, answer: A) -> str:
        """An answer as plain text in a fixed-width font."""

    def flaw(self, instance: T) -> str | None:
        """The line and cause of a contradiction that `read` let pass, to spare a collection."""
        return None

    def display(self, instance: T) -> Display[A] | None:
        """A picture of a search that has not begun. Without one, watchers get a list of steps."""
        return None

    def export(self, instance: T, answer: A, suffix: str) -> bytes:
        """An answer as the content of a file, for one of `exports`."""
        raise NotImplementedError(f"{type(self).__name__} lists {suffix} but cannot make it")

    def resumed(self, instance: T, answer: A) -> T | None:
        """An instance whose search goes on from an answer, if more work can better it."""
        return None


@dataclasses.dataclass(slots=True, eq=False)
class Attempt(Generic[T]):
    """One instance to solve, with the terms and the tally of the search. Its time starts now."""

    problem: Problem[T, Any]
    instance: T
    #: The most seconds to spend, or None for the problem's `patience`.
    time: float | None = None
    _: dataclasses.KW_ONLY
    #: Whether anyone wants the steps. If not, yield none, and they cost nothing.
    watched: bool = False
    #: Draw from this, and `--seed` repeats the search.
    rng: Random = dataclasses.field(default_factory=Random)
    #: Set once the answer is no longer wanted.
    cancelled: Event = dataclasses.field(default_factory=Event)
    #: The work so far, by plural nouns such as `nodes` and `backtracks`.
    counters: Counter[str] = dataclasses.field(default_factory=_new_counter)
    _started: float = dataclasses.field(default_factory=perf_counter, init=False)
    _stopped: float | None = dataclasses.field(default=None, init=False)

    def __post_init__(self) -> None:
        if self.time is None:
            self.time = self.problem.patience

    def elapsed(self) -> float:
        """Seconds of search. Those that `Solver.run` spends on a watcher or the check are not."""
        return (self._stopped or perf_counter()) - self._started

    def expired(self) -> bool:
        """Whether to give up. A long search should ask now and then."""
        return self.cancelled.is_set() or (self.time is not None and self.elapsed() >= self.time)

    def off_the_clock(self, call: Callable[..., R], *arguments: Any) -> R:
        """Call something whose time is not the search's, such as loading an instance's tables."""
        self._stopped = stopped = perf_counter()
        try:
            return call(*arguments)
        finally:
            self._started += perf_counter() - stopped
            self._stopped = None


class WrongAnswer(PlygroundError):
    """A solver's answer failed its problem's check."""


@dataclass_transform(kw_only_default=True, field_specifiers=(dataclasses.field,))
class Solver(ABC, Generic[T, A]):
    """A method for some problems. A subclass is a dataclass whose annotated fields are its options.

    One solver works through all the instances of a source.
    """

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        declare_options(cls, eq=False)

    def __post_init__(self) -> None:
        check_options(self)

    @classmethod
    @abstractmethod
    def objection(cls, problem: Problem[Any, Any]) -> str | None:
        """Why this solver cannot take a problem, or None if it can."""

    def prepare(self, problem: Problem[T, A]) -> None:
        """Compile code or load tables, before any attempt's time starts."""

    @abstractmethod
    def solve(self, attempt: Attempt[T]) -> Generator[Step, None, Outcome[A]]:
        """Yield steps if the attempt is watched, and return the outcome."""

    def run(self, attempt: Attempt[T], watch: Callable[[Step], object] | None = None) -> Outcome[A]:
        """Solve to the end and check the answer. The search waits while `watch` has each step."""
        if flaw := attempt.problem.flaw(attempt.instance):
            return Outcome("none", reason=flaw)
        steps = self.solve(attempt)
        while True:
            try:
                step = next(steps)
            except StopIteration as end:
                return attempt.off_the_clock(self._checked, attempt, end.value)
            if watch:
                attempt.off_the_clock(watch, step)

    def _checked(self, attempt: Attempt[T], outcome: Outcome[A]) -> Outcome[A]:
        if outcome.answer is None:
            fault = "it says solved, but has no answer" if outcome.status == "solved" else None
        elif outcome.status == "none":
            fault = "it says that there is none, but has an answer"
        else:
            fault = attempt.problem.check(attempt.instance, outcome.answer)
        if fault:
            raise WrongAnswer(f"the solver {type(self).__name__} is wrong: {fault}")
        return outcome
