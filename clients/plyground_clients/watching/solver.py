"""A solver's search of one instance, as a show."""

from collections import Counter, deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from threading import Lock
from typing import Any

from plyground import Attempt, Display, Outcome, Problem, Scene, Solver, Step, Text, load_solver
from plyground_clients.solving.results import Result, result_of
from plyground_clients.solving.saving import content_of
from plyground_clients.watching.show import Ending, Show, Tone
from plyground_clients.wording import clean

_TONES: dict[str, Tone] = {
    "try": "good",
    "undo": "bad",
    "prune": "warn",
    "improve": "accent",
    "solved": "good",
    "none": "bad",
    "gave up": "warn",
}
_LINES, _WIDEST = 14, 60
#: A cancelled search may still be compiling or building a table when the next one starts.
_preparing = Lock()


@dataclass(frozen=True)
class Task:
    """What to solve, and how."""

    name: str
    problem: Problem[Any, Any]
    spec: str
    time: float | None
    seed: int
    #: Whether results should have the JSON fields instead of the text.
    as_data: bool = False
    #: If not, there is only the last picture, as soon as can be.
    watched: bool = True
    #: Whether the answer is to be saved, so that leaving early must not lose it.
    is_kept: bool = False


class SolverShow(Show):
    def __init__(
        self,
        task: Task,
        instance: Any,
        number: int = 1,
        told: Callable[[Result], object] = lambda result: None,
    ) -> None:
        super().__init__()
        self.title = f"{task.name} by {task.spec}"
        self._task, self._instance, self._number, self._told = task, instance, number, told
        self._counters: Counter[str] = Counter()
        self.problem, self.is_kept = task.problem, task.is_kept
        self._result: Result | None = None
        self._is_news, self._is_complete = True, False

    def prepare(self) -> None:
        problem = self._task.problem
        with _preparing:
            self._solver: Solver[Any, Any] = load_solver(self._task.spec, problem)
        self._display = problem.display(self._instance) or StepList(problem, self._instance)

    def run(self, stepped: Callable[[Tone], object]) -> Ending:
        def watch(step: Step) -> None:
            self._display.apply(step)
            stepped(_TONES.get(step.kind, "ink"))

        task, instance = self._task, self._instance
        attempt = Attempt(
            task.problem,
            instance,
            task.time,
            watched=task.watched,
            rng=Random(task.seed),
            cancelled=self.cancelled,
            counters=self._counters,
        )
        outcome = self._solver.run(attempt, watch)
        self._result = result = result_of(self._number, attempt, outcome, task.as_data)
        self._is_complete |= not self.cancelled.is_set()
        self._display.finish(outcome)
        verdict, text = result.verdict, result.text
        if outcome.answer is not None:
            verdict += (
                "; the answer is checked" if result.status == "solved" else "; this is its best"
            )
            text = text or task.problem.text(instance, outcome.answer)
        return Ending(f"{verdict} ({result.seconds:.2f} s)", _TONES[outcome.status], text)

    def tell(self) -> None:
        if self._result and self._is_news:
            self._is_news = False
            self._told(self._result)

    @property
    def has_answer(self) -> bool:
        return self._result is not None and self._result.outcome.answer is not None

    def content(self, suffix: str) -> bytes:
        """The answer as a file."""
        assert self._result
        return content_of(self.problem, self._instance, self._result.outcome, suffix)

    def sequel(self) -> "SolverShow | None":
        """The search that goes on from this one's answer, if the problem has one."""
        answer = self._result.outcome.answer if self._result else None
        resumed = None if answer is None else self.problem.resumed(self._instance, answer)
        return (
            None if resumed is None else SolverShow(self._task, resumed, self._number, self._told)
        )

    def scene(self) -> Scene:
        return self._display.scene()

    def text(self) -> str:
        return self._display.text()

    def counters(self) -> Mapping[str, int]:
        return dict(self._counters)

    def again(self) -> Show:
        """Leaving a replay early never replaces an answer that has been saved."""
        replay = SolverShow(self._task, self._instance, self._number, self._told)
        replay.is_kept = self.is_kept and self._result is None
        replay._is_complete = self._is_complete
        replay._is_news = not self._is_complete
        return replay


class StepList(Display[Any]):
    """The latest steps and then the answer, for a problem that draws nothing."""

    def __init__(self, problem: Problem[Any, Any], instance: Any) -> None:
        self._problem, self._instance = problem, instance
        self._steps: deque[Step] = deque(maxlen=_LINES)
        self._count = 0
        self._answer: list[str] | None = None

    def apply(self, step: Step) -> None:
        self._steps.append(step)
        self._count += 1

    def finish(self, outcome: Outcome[Any]) -> None:
        self._answer = []
        if outcome.answer is not None:
            self._answer = self._problem.text(self._instance, outcome.answer).splitlines()

    def scene(self) -> Scene:
        if answer := self._answer:
            lines = [(line[: 2 * _WIDEST], "ink") for line in answer[: 2 * _LINES]]
            lines += [("…", "muted")] * (len(answer) > len(lines))
        else:
            lines = [*self._lines()]
        shapes = tuple(
            Text(0.5, 0.6 + 0.7 * row, line, 0.5, tone, align="left", mono=True)
            for row, (line, tone) in enumerate(lines)
        )
        width = 1 + 0.3 * max([_WIDEST, *(len(line) for line, _ in lines)])
        caption = _words(self._steps[-1]) if self._steps and self._answer is None else ""
        return Scene(width, 0.5 + 0.7 * max(_LINES, len(lines)), shapes, caption=caption)

    def text(self) -> str:
        return "\n".join(line for line, _ in self._lines())

    def _lines(self) -> list[tuple[str, str]]:
        first = self._count - len(self._steps) + 1
        return [
            (f"{number:>9,}  {_words(step)}"[:_WIDEST], _TONES.get(step.kind, "ink"))
            for number, step in enumerate(self._steps, first)
        ]


def _words(step: Step) -> str:
    parts = [str(part)[:_WIDEST] for part in (step.subject, step.value) if part is not None]
    return clean(f"{step.kind} {': '.join(parts)}".strip())
