"""The statement of a constraint problem: variables, their domains, and what must hold of them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from plyground.errors import BadInput, brief

#: Anything hashable. Text and numbers travel best, since they are the subjects of steps.
Variable = Any
Assignment = dict[Variable, Any]


@dataclass(frozen=True, eq=False)
class Relation:
    """`test` must be true of the values of `scope`, given to it in that order."""

    scope: tuple[Variable, ...]
    test: Callable[..., object]
    name: str
    #: Whether `test` may be asked early, with None for each variable that has no value yet.
    partial: bool = False

    def culprits(self, assignment: Mapping[Variable, Any]) -> Sequence[Variable]:
        """The variables that break it, among those that have values."""
        known = [variable for variable in self.scope if variable in assignment]
        ready = self.partial or len(known) == len(self.scope)
        return known if ready and not self.test(*map(assignment.get, self.scope)) else ()


@dataclass(frozen=True, eq=False)
class AllDifferent:
    """No two of `scope` are equal, once each has had its offset added, if there are any."""

    scope: tuple[Variable, ...]
    offsets: Mapping[Variable, int]
    name: str

    def key(self, variable: Variable, value: Any) -> Any:
        """What must differ from one variable to the next."""
        return value + self.offsets[variable] if self.offsets else value

    def value(self, variable: Variable, key: Any) -> Any:
        """The value that would give a variable this key."""
        return key - self.offsets[variable] if self.offsets else key

    def culprits(self, assignment: Mapping[Variable, Any]) -> Sequence[Variable]:
        """The variables that break it, among those that have values."""
        holders = defaultdict(list)
        for variable in self.scope:
            if variable in assignment:
                holders[self.key(variable, assignment[variable])].append(variable)
        return [variable for same in holders.values() if len(same) > 1 for variable in same]


Constraint = Relation | AllDifferent


class Model:
    """Variables with finite domains, and constraints on them. Both keep the order they came in."""

    def __init__(self, domains: Mapping[Variable, Iterable[Hashable]] | None = None) -> None:
        self.domains: dict[Variable, Sequence[Any]] = {}
        self.constraints: list[Constraint] = []
        #: The constraints that each variable takes part in.
        self.constraints_on: dict[Variable, list[Constraint]] = {}
        for variable, values in (domains or {}).items():
            self.add([variable], values)

    def add(self, variables: Iterable[Variable], values: Iterable[Hashable]) -> None:
        """Add variables that share a domain: `add(["WA", "NT"], ["red", "green"])`."""
        domain = values if isinstance(values, range) else tuple(dict.fromkeys(values))
        for variable in variables:
            if variable in self.domains:
                raise BadInput(f"there is already a variable {brief(variable)}")
            self.domains[variable] = domain
            self.constraints_on[variable] = []

    def require(
        self,
        test: Callable[..., object],
        *variables: Variable,
        name: str = "",
        partial: bool = False,
    ) -> None:
        """Constrain one variable or several: `require(lambda a, b: a < b, "A", "B")`.

        A `partial` test is also asked early, with None for the variables that have no value. It
        must be false only if no values of theirs could help.
        """
        if not (callable(test) and variables):
            raise BadInput("a constraint is a function, followed by the variables that it takes")
        self._post(Relation(variables, test, name or "a constraint", partial))

    def all_different(
        self, variables: Iterable[Variable], offsets: Iterable[int] | None = None, *, name: str = ""
    ) -> None:
        """No two variables are equal. With `offsets`, no two sums of a value and its offset are."""
        if isinstance(offsets, str):
            raise BadInput("give the variables as one list: all_different(['a', 'b'])")
        scope = tuple(variables)
        shifts = () if offsets is None else tuple(offsets)
        if offsets is not None and len(shifts) != len(scope):
            raise BadInput(f"there are {len(scope)} variables but {len(shifts)} offsets")
        by_variable = dict(zip(scope, shifts, strict=False))
        self._post(AllDifferent(scope, by_variable, name or "all-different"))

    def givens(self) -> Assignment:
        """The variables that have only one value, like a puzzle's clues. No step assigns them."""
        return {variable: only[0] for variable, only in self.domains.items() if len(only) == 1}

    def check(self, assignment: Mapping[Variable, Any]) -> str | None:
        """What is wrong with an assignment, or None if it is a solution."""
        for variable in assignment.keys() - self.domains.keys():
            return f"there is no variable {brief(variable)}"
        for variable, domain in self.domains.items():
            if variable not in assignment:
                return f"{variable} has no value"
            if assignment[variable] not in domain:
                return f"{variable} cannot be {brief(assignment[variable])}"
        for constraint in self.constraints:
            if culprits := constraint.culprits(assignment):
                values = ", ".join(f"{each} = {assignment[each]}" for each in culprits[:8])
                return f"{constraint.name} is broken by {values}"
        return None

    def _post(self, constraint: Constraint) -> None:
        seen = set()
        for variable in constraint.scope:
            if not isinstance(variable, Hashable) or variable not in self.domains:
                raise BadInput(f"there is no variable {brief(variable)}; {self._remedy(variable)}")
            if variable in seen:
                raise BadInput(f"{brief(variable)} is named twice in one constraint")
            seen.add(variable)
        self.constraints.append(constraint)
        for variable in constraint.scope:
            self.constraints_on[variable].append(constraint)

    def _remedy(self, unknown: Variable) -> str:
        if isinstance(unknown, list):
            return "name each on its own: require(test, 'a', 'b')"
        if isinstance(unknown, str) and unknown and {*unknown} <= self.domains.keys():
            return f"`add` makes one for each letter of a string, so write add([{unknown!r}], ...)"
        return "add it first"
