"""Several strategies on one input, each with the same time."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from threading import Event
from typing import Any

from plyground import Attempt, Problem, registry
from plyground_clients.solving.printing import Printer
from plyground_clients.solving.results import Result, result_of
from plyground_clients.terminal.tables import align

#: Seconds for each strategy, unless the user says otherwise.
USUAL_TIME = 10.0
_FIRST_COLUMNS = ("nodes", "backtracks")
_WORDS = {"solved": "solved", "none": "no solution", "gave up": "gave up"}


def solvers_for(problem: Problem[Any, Any]) -> list[str]:
    """The names of the installed solvers that take a problem."""
    solvers = registry.working("solver")
    return [name for name, kind in solvers.items() if not kind.objection(problem)]


@dataclass
class Trial:
    """The work of one strategy on all the instances that it had time for."""

    spec: str
    instances: int
    seconds: float = 0.0
    statuses: Counter[str] = field(default_factory=Counter)
    counters: Counter[str] = field(default_factory=Counter)
    #: Why it last gave up, if it said.
    reason: str = ""

    def add(self, result: Result) -> None:
        self.seconds += result.seconds
        self.statuses[result.status] += 1
        self.counters.update(result.counters)
        if result.status == "gave up":
            self.reason = result.reason

    @property
    def left(self) -> int:
        """The instances that it did not settle."""
        return self.instances - self.statuses["solved"] - self.statuses["none"]

    @property
    def verdict(self) -> str:
        if self.instances == 1:
            return "".join(_WORDS[status] for status in self.statuses)
        counts = self.statuses["solved"], self.statuses["none"], self.left
        words = zip(counts, ("solved", "with none", "left"), strict=True)
        return ", ".join(f"{count:,} {word}" for count, word in words if count)

    def cell(self, name: str) -> str:
        """A dash stands for what it does not count."""
        never_had_to = name == "backtracks" and "nodes" in self.counters
        return f"{self.counters[name]:,}" if name in self.counters or never_had_to else "-"


class Comparison:
    """A strategy that is misspelt is refused before any is run."""

    def __init__(
        self,
        problem: Problem[Any, Any],
        instances: Sequence[Any],
        specs: Sequence[str] | None = None,
        time: float | None = None,
        seed: int | None = None,
    ) -> None:
        self.specs = specs or problem.strategies or solvers_for(problem)
        self.time = USUAL_TIME if time is None else time
        #: Those that are finished.
        self.trials: list[Trial] = []
        self.cancelled = Event()
        self._problem, self._instances, self._seed = problem, instances, seed
        self._solvers = [registry.choose_solver(spec, problem) for spec in self.specs]

    def run(self, starting: Callable[[str], object]) -> Iterator[tuple[str, Result]]:
        """Each strategy solves one instance after another until its time is spent."""
        problem, cancelled = self._problem, self.cancelled
        for spec, solver in zip(self.specs, self._solvers, strict=True):
            starting(spec)
            solver.prepare(problem)
            trial, rng = Trial(spec, len(self._instances)), Random(self._seed)
            for number, instance in enumerate(self._instances, 1):
                left = self.time - trial.seconds
                attempt = Attempt(problem, instance, left, rng=rng, cancelled=cancelled)
                trial.add(result := result_of(number, attempt, solver.run(attempt), as_data=True))
                if cancelled.is_set():
                    return
                yield spec, result
                if trial.seconds >= self.time:
                    break
            self.trials.append(trial)

    def print(self, printer: Printer, starting: Callable[[str], object] = str) -> None:
        """Run, and print each result as data, or else the table at the end."""
        try:
            with printer.status() as say:
                for spec, result in self.run(lambda spec: (say(f"Running {spec}"), starting(spec))):
                    if printer.json:
                        printer.data({"solver": spec, **result.as_data()})
        finally:  # after Ctrl-C, the strategies that were finished still count
            if self.trials and not printer.json:
                headings, rows = self.table()
                printer.text(align(headings, rows, right=range(2, len(headings))))
                for note in self.notes():
                    printer.text(note)

    def table(self) -> tuple[list[str], list[list[str]]]:
        """The headings, and a row for each finished strategy."""
        trials = self.trials[:]
        counted = dict.fromkeys(name for trial in trials for name in trial.counters)
        names = [*_FIRST_COLUMNS, *(name for name in counted if name not in _FIRST_COLUMNS)]
        rows = [[t.spec, t.verdict, *map(t.cell, names), f"{t.seconds:.3f}"] for t in trials]
        return ["Solver", "Result", *map(str.capitalize, names), "Seconds"], rows

    def notes(self) -> list[str]:
        """Why strategies gave up."""
        trials = self.trials[:]
        notes = [f"{trial.spec}: {trial.reason}." for trial in trials if trial.reason]
        is_short = any(trial.left and trial.seconds >= self.time for trial in trials)
        return notes + [f"Each strategy had {self.time:g} s."] * is_short
