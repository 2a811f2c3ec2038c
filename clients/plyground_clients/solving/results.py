"""From an input to checked results."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from random import Random
from threading import Event
from typing import Any, NamedTuple

from plyground import Attempt, BadInput, Outcome, Problem, Solver
from plyground_clients.sources import Input

_VERDICTS = {"solved": "Solved", "none": "No solution, proved", "gave up": "Gave up at the limit"}


class Result(NamedTuple):
    """How the search of one instance ended. It holds the answer in the form that was asked for."""

    #: From 1.
    instance: int
    outcome: Outcome[Any]
    #: Of the search alone, without compiling, checking or watching.
    seconds: float
    counters: Mapping[str, int]
    #: The problem's JSON fields.
    report: Mapping[str, Any]
    #: Empty where there is no answer.
    text: str
    #: Whether it was told to stop.
    was_stopped: bool = False

    @property
    def status(self) -> str:
        return self.outcome.status

    @property
    def reason(self) -> str:
        return self.outcome.reason

    @property
    def verdict(self) -> str:
        if self.was_stopped and self.status == "gave up":
            return "Stopped"
        if self.reason:
            return f"{_VERDICTS[self.status].removesuffix(' at the limit')}: {self.reason}"
        return _VERDICTS[self.status]

    def as_data(self) -> dict[str, Any]:
        return {
            "instance": self.instance,
            "status": self.status,
            "seconds": self.seconds,
            "counters": self.counters,
            **({"reason": self.reason} if self.reason else {}),
            **self.report,
        }

    def as_text(self) -> str:
        work = [f"{self.seconds:.2f} s", *(f"{name} {n:,}" for name, n in self.counters.items())]
        verdict = f"{self.verdict} ({', '.join(work)})."
        return f"{self.text}\n\n{verdict}" if self.text else verdict


def read_instances(problem: Problem[Any, Any], given: Input) -> list[Any]:
    """All are read first, so that a bad line is reported before a long wait."""
    try:
        if not (instances := list(problem.read(given.source))):
            raise BadInput("there is nothing to solve")
    except BadInput as error:
        raise BadInput(f"{given.origin}: {error}") from None
    return instances


def refuse_flaws(problem: Problem[Any, Any], instances: Iterable[Any], given: Input) -> None:
    """For when the results are out, since a long run of them would bury a flaw."""
    if flaws := [*filter(None, map(problem.flaw, instances))]:
        more = f" (and {len(flaws) - 1:,} more, each told in its result)" * (len(flaws) > 1)
        raise BadInput(f"{given.origin}: {flaws[0]}{more}")


def solve_each(
    problem: Problem[Any, Any],
    instances: Iterable[Any],
    solver: Solver[Any, Any],
    time: float | None,
    seed: int | None,
    as_data: bool,
    start: int = 1,
    stopped: Event | None = None,
    during: Callable[[Attempt[Any]], AbstractContextManager[Any]] | None = None,
) -> Iterator[Result]:
    rng, stopped = Random(seed), stopped or Event()
    for number, instance in enumerate(instances, start):
        attempt = Attempt(problem, instance, time, rng=rng, cancelled=stopped)
        with during(attempt) if during else nullcontext():
            result = result_of(number, attempt, solver.run(attempt), as_data)
        yield result


def result_of(number: int, attempt: Attempt[Any], outcome: Outcome[Any], as_data: bool) -> Result:
    """Ask as soon as the search has ended, for the attempt's time runs on."""
    seconds, problem, instance = attempt.elapsed(), attempt.problem, attempt.instance
    report = problem.report(instance, outcome) if as_data else {}
    text = "" if as_data or outcome.answer is None else problem.text(instance, outcome.answer)
    stopped = attempt.cancelled.is_set()
    return Result(number, outcome, seconds, attempt.counters, report, text, stopped)
