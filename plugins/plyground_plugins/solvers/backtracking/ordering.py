"""Which variable to choose next, and in what order to try its values."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from plyground.constraints import Constraint, Variable
from plyground_plugins.solvers.backtracking.inference import consequences
from plyground_plugins.solvers.backtracking.state import State

VariableOrder = Callable[[State], Variable]
ValueOrder = Callable[[State, Variable], Iterable[Any]]


def first_empty(state: State) -> Variable:
    return next(state.unassigned())


def minimum_remaining_values(state: State) -> Variable:
    """Fail first: the variable with the fewest values left."""
    return min(state.unassigned(), key=lambda variable: len(state.domains[variable]))


def highest_degree(state: State) -> Variable:
    """The variable that constrains the most others that have no value yet."""
    degrees = _degrees(state, lambda constraint: 1)
    return max(degrees, key=degrees.__getitem__)


def conflict_weighted(state: State) -> Variable:
    """dom/wdeg: few values left, and constraints that have often ended a branch."""
    degrees = _degrees(state, lambda constraint: 1 + state.conflicts[constraint])
    return min(degrees, key=lambda each: len(state.domains[each]) / (degrees[each] + 1))


def _degrees(state: State, weight: Callable[[Constraint], int]) -> dict[Variable, int]:
    degrees = dict.fromkeys(state.unassigned(), 0)
    for constraint in state.model.constraints:
        free = [variable for variable in constraint.scope if variable in degrees]
        if len(free) > 1:
            share = weight(constraint) * (len(free) - 1)
            for variable in free:
                degrees[variable] += share
    return degrees


def as_given(state: State, variable: Variable) -> Iterable[Any]:
    return state.domains[variable]


def least_constraining(state: State, variable: Variable) -> Iterable[Any]:
    """Succeed first: the value that rules out the fewest values of other variables."""

    def losses(value: Any) -> Iterator[int]:
        state.assignment[variable], state.domains[variable] = value, (value,)
        for constraint in state.model.constraints_on[variable]:
            for other, left in consequences(state, constraint, variable):
                yield len(state.domains[other]) - len(left)

    values = state.domains[variable]
    ordered = sorted(values, key=lambda value: 0 if state.expired() else sum(losses(value)))
    state.assignment.pop(variable, None)
    state.domains[variable] = values
    return ordered


def least_failed(state: State, variable: Variable) -> Iterable[Any]:
    """The value that has been taken back least often in other branches."""
    return sorted(state.domains[variable], key=lambda value: state.failures[variable, value])


VARIABLE_ORDERS: dict[str, VariableOrder] = {
    "first": first_empty,
    "mrv": minimum_remaining_values,
    "degree": highest_degree,
    "weighted": conflict_weighted,
}
VALUE_ORDERS: dict[str, ValueOrder] = {
    "given": as_given,
    "lcv": least_constraining,
    "learned": least_failed,
}
