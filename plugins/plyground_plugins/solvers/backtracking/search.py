"""Depth-first search: choose a variable, try its values in turn, and step back when none fits."""

from collections.abc import Iterator
from typing import Any, Literal

from plyground import Attempt, Step, option
from plyground.constraints import ConstraintSolver, Model, Relation, Search, Variable
from plyground_plugins.solvers.backtracking.inference import INFERENCES, Inference, ac3, check_only
from plyground_plugins.solvers.backtracking.ordering import (
    VALUE_ORDERS,
    VARIABLE_ORDERS,
    ValueOrder,
    VariableOrder,
)
from plyground_plugins.solvers.backtracking.state import State

_NO_MORE = object()


class Backtracking(ConstraintSolver):
    """Tries values one variable at a time, and steps back from each dead end."""

    variables: Literal["first", "mrv", "degree", "weighted"] | VariableOrder = option(
        "mrv", "Which variable is next: first empty, fewest values, most neighbours, most conflicts"
    )
    values: Literal["given", "lcv", "learned"] | ValueOrder = option(
        "given", "Which value is first: as given, least constraining, least often taken back"
    )
    inference: Literal["none", "forward", "ac3"] = option(
        "forward", "What follows each choice: nothing, forward checking or arc consistency"
    )

    def search(self, model: Model, attempt: Attempt[Any]) -> Search:
        choose = self.variables if callable(self.variables) else VARIABLE_ORDERS[self.variables]
        order = self.values if callable(self.values) else VALUE_ORDERS[self.values]
        return backtrack(model, attempt, choose, order, INFERENCES[self.inference])


def backtrack(
    model: Model, attempt: Attempt[Any], choose: VariableOrder, order: ValueOrder, infer: Inference
) -> Search:
    """The recursion is kept as a stack, so that there is no limit to its depth."""
    attempt.counters.update(nodes=0, backtracks=0)
    state = State(model, attempt.expired)
    consistent = _begin(state, infer)
    if attempt.watched:
        yield from state.prunings()
    stack: list[tuple[Variable, Iterator[Any]]] = []
    while not attempt.expired():
        if consistent and len(state.assignment) == len(model.domains):
            yield {variable: state.assignment[variable] for variable in model.domains}
        elif consistent:
            variable = choose(state)
            stack.append((variable, iter(order(state, variable))))

        while stack:  # back to the newest variable that has a value left to try
            variable, untried = stack[-1]
            if variable in state.assignment:
                attempt.counters["backtracks"] += 1
                if attempt.watched:
                    yield Step("undo", variable, state.assignment[variable])
                state.undo()
            if (value := next(untried, _NO_MORE)) is not _NO_MORE:
                break
            stack.pop()
        else:
            return True

        attempt.counters["nodes"] += 1
        state.assign(variable, value)
        if broken := infer(state, [variable]):
            state.conflicts[broken] += 1
        consistent = broken is None
        if attempt.watched:
            yield Step("try", variable, value)
            if consistent or not check_only(state, [variable]):  # nothing follows from a conflict
                yield from state.prunings()
    return False


def _begin(state: State, infer: Inference) -> bool:
    """Apply the unary constraints and the givens. False if that already leaves no solution."""
    for constraint in state.model.constraints:
        if isinstance(constraint, Relation) and len(constraint.scope) == 1:
            (variable,) = constraint.scope
            state.narrow(variable, [*filter(constraint.test, state.domains[variable])])
    state.assignment.update(givens := state.model.givens())
    changed = state.domains if infer is ac3 else givens
    return all(state.domains.values()) and infer(state, changed) is None
