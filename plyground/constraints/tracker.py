"""Follows the steps of a search over a model, for displays to draw from."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from plyground.constraints.model import Model, Variable
from plyground.solver import Step


class Tracker:
    """The assignment, the live domains and the conflicts, as they stand after some steps.

    `improve` gives one variable a new value, or takes its value away if that is None. Without a
    subject it starts afresh from a list of every variable's value, or from nothing.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        self.assignment = model.givens()
        self.last: Step | None = None
        self._pruned: defaultdict[Variable, set[Any]] = defaultdict(set)
        #: The standing choices, each with what has been pruned since.
        self._choices: list[tuple[Step, list[Step]]] = []

    def apply(self, step: Step) -> None:
        kind, variable, value = self.last = step
        if kind == "try":
            self._choices.append((step, []))
            self.assignment[variable] = value
        elif kind == "prune":
            if self._choices and value not in self._pruned[variable]:
                self._choices[-1][1].append(step)
            self._pruned[variable].add(value)
        elif kind == "undo":
            choice, since = self._choices.pop()
            self.last = choice._replace(kind="undo")
            self.assignment.pop(choice.subject, None)
            for pruned in since:
                self._pruned[pruned.subject].discard(pruned.value)
        elif variable is None:
            self.show(dict(zip(self.model.domains, value or (), strict=False)))
            self.last = step
        elif value is None:
            self.assignment.pop(variable, None)
        else:
            self.assignment[variable] = value

    def show(self, assignment: Mapping[Variable, Any]) -> None:
        """Forget the search, and hold this assignment instead."""
        self.assignment = {**self.model.givens(), **assignment}
        self.last = None
        self._pruned.clear()
        self._choices.clear()

    def domain(self, variable: Variable) -> list[Any]:
        """The values that have not been pruned."""
        return [value for value in self.model.domains[variable] if self.allows(variable, value)]

    def allows(self, variable: Variable, value: Any) -> bool:
        return value not in self._pruned.get(variable, ())

    def left(self, variable: Variable) -> int:
        """How many values have not been pruned."""
        return len(self.model.domains[variable]) - len(self._pruned.get(variable, ()))

    def conflicts(self) -> set[Variable]:
        """The variables whose values break a constraint. It looks at every constraint."""
        broken: Iterable[Iterable[Variable]] = (
            constraint.culprits(self.assignment) for constraint in self.model.constraints
        )
        return set().union(*broken)

    def highlight(self, variable: Variable) -> str | None:
        """The colour that the last step gives a variable: `good`, `bad`, `warn` or none."""
        if self.last is None or self.last.subject != variable:
            return None
        return {"undo": "bad", "prune": "warn"}.get(self.last.kind, "good")

    def caption(self) -> str:
        """The last step in words."""
        if self.last is None:
            return "Ready"
        kind, variable, value = self.last
        if kind == "improve" and variable is None:
            return "Start afresh" if value is None else "A value for everything"
        if kind == "improve":
            return f"Clear {variable}" if value is None else f"Set {variable} to {value}"
        if kind == "prune":
            ending = "" if self.left(variable) else ", and has no value left"
            return f"{variable} cannot be {value}{ending}"
        return f"{'Try' if kind == 'try' else 'Take back'} {variable} = {value}"
