"""What a backtracking search knows: its choices, the values left, and where it has failed."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from plyground import Step
from plyground.constraints import Assignment, Constraint, Model, Variable


class State:
    def __init__(self, model: Model, expired: Callable[[], bool]) -> None:
        self.model = model
        self.expired = expired
        self.assignment: Assignment = {}
        #: The values left. A domain is replaced and never changed, so the trail can keep the old.
        self.domains: dict[Variable, Sequence[Any]] = dict(model.domains)
        #: How often each constraint has ended a branch.
        self.conflicts: Counter[Constraint] = Counter()
        #: How often each (variable, value) has been taken back.
        self.failures: Counter[tuple[Variable, Any]] = Counter()
        self._trail: list[tuple[Variable, Sequence[Any]]] = []
        self._marks: list[int] = []

    def unassigned(self) -> Iterator[Variable]:
        return (variable for variable in self.domains if variable not in self.assignment)

    def assign(self, variable: Variable, value: Any) -> None:
        self.assignment[variable] = value
        self.narrow(variable, (value,))
        self._marks.append(len(self._trail))

    def narrow(self, variable: Variable, values: Sequence[Any]) -> None:
        self._trail.append((variable, self.domains[variable]))
        self.domains[variable] = values

    def undo(self) -> None:
        """Take back the newest choice, and all that was inferred from it."""
        self.failures[self.assignment.popitem()] += 1
        mark = self._marks.pop()
        while len(self._trail) >= mark:
            variable, values = self._trail.pop()
            self.domains[variable] = values

    def prunings(self) -> list[Step]:
        """A step for each value that has been ruled out since the newest choice, oldest first."""
        later: dict[Variable, Sequence[Any]] = {}
        steps: list[Step] = []
        for variable, before in reversed(self._trail[self._marks[-1] if self._marks else 0 :]):
            after = set(later.get(variable, self.domains[variable]))
            steps += [Step("prune", variable, v) for v in reversed(before) if v not in after]
            later[variable] = before
        return steps[::-1]
