"""What follows from a choice. Each method returns the constraint that it finds broken, if any."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from math import prod
from typing import Any

from plyground.constraints import AllDifferent, Constraint, Relation, Variable
from plyground_plugins.solvers.backtracking.state import State

Inference = Callable[[State, Iterable[Variable]], Constraint | None]

#: AC-3 leaves a constraint of three or more variables alone while it has more combinations.
_MOST_COMBINATIONS = 5000


def check_only(state: State, changed: Iterable[Variable]) -> Constraint | None:
    """Infer nothing, and only compare a choice with the earlier ones."""
    for variable in changed:
        for constraint in state.model.constraints_on[variable]:
            if constraint.culprits(state.assignment):
                return constraint
    return None


def forward_check(state: State, changed: Iterable[Variable]) -> Constraint | None:
    """Rule out the values that conflict with the choices so far."""
    for variable in changed:
        for constraint in state.model.constraints_on[variable]:
            for other, values in consequences(state, constraint, variable):
                state.narrow(other, values)
                if not values:
                    return constraint
    return None


def ac3(state: State, changed: Iterable[Variable]) -> Constraint | None:
    """Rule out every value that some constraint cannot support, until no more can be."""
    queue = deque(changed)
    waiting = set(queue)
    while queue:
        waiting.remove(variable := queue.popleft())
        for constraint in state.model.constraints_on[variable]:
            for other, values in _revisions(state, constraint, variable):
                state.narrow(other, values)
                if not values:
                    return constraint
                if other not in waiting:
                    waiting.add(other)
                    queue.append(other)
    return None


Narrowings = Iterator[tuple[Variable, list[Any]]]


def consequences(state: State, constraint: Constraint, variable: Variable) -> Narrowings:
    """The domains that one constraint shrinks directly, now that a variable has its value."""
    if isinstance(constraint, AllDifferent):
        return _without_its_value(state, constraint, variable)
    free = [other for other in constraint.scope if other not in state.assignment]
    if len(free) == 1:
        return _supported(state, constraint, free)
    return _as_it_stands(state, constraint, variable)


def _revisions(state: State, constraint: Constraint, variable: Variable) -> Narrowings:
    if isinstance(constraint, AllDifferent):
        settled = len(state.domains[variable]) == 1
        return _without_its_value(state, constraint, variable) if settled else iter(())
    sizes = [size for other in constraint.scope if (size := len(state.domains[other])) > 1]
    if len(sizes) > 2 and prod(sizes) > _MOST_COMBINATIONS:
        return _as_it_stands(state, constraint, variable)
    return _supported(state, constraint, constraint.scope)


def _as_it_stands(state: State, relation: Relation, variable: Variable) -> Narrowings:
    if relation.culprits(state.assignment):
        yield variable, []


def _without_its_value(state: State, constraint: AllDifferent, variable: Variable) -> Narrowings:
    key = constraint.key(variable, state.domains[variable][0])
    for other in constraint.scope:
        taken = constraint.value(other, key)
        if taken in state.domains[other] and other != variable:
            values = list(state.domains[other])
            values.remove(taken)
            yield other, values


def _supported(state: State, relation: Relation, variables: Iterable[Variable]) -> Narrowings:
    """Keep the values that are part of some combination which passes the test."""
    for variable in variables:
        choices = [state.domains[each] for each in relation.scope]
        at = relation.scope.index(variable)
        values = []
        for value in state.domains[variable]:
            if state.expired():  # keeping every value is quick, and never wrong
                return
            choices[at] = (value,)
            if any(relation.test(*each) for each in product(*choices)):
                values.append(value)
        if len(values) < len(state.domains[variable]):
            yield variable, values


INFERENCES: dict[str, Inference] = {"none": check_only, "forward": forward_check, "ac3": ac3}
