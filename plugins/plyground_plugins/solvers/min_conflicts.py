"""Local search: give everything a value, then keep moving a variable that is in conflict."""

from collections import defaultdict
from collections.abc import Generator
from random import Random
from typing import Any

from plyground import Attempt, Outcome, Problem, Step, option
from plyground.constraints import (
    AllDifferent,
    Assignment,
    ConstraintSolver,
    Model,
    Relation,
    Search,
    Variable,
)
from plyground_plugins.solvers.queens import Queens


class MinConflicts(ConstraintSolver):
    """Repairs a complete assignment, moving one variable at a time to where it conflicts least."""

    repairs: int = option(100_000, "Give up after this many repairs", least=0)
    noise: float = option(0.05, "The share of repairs that take a random value", least=0, most=1)

    def prepare(self, problem: Problem[Any, Any]) -> None:
        if isinstance(problem, Queens):  # NumPy loads some of its parts only on their first use
            self.run(Attempt(problem, 6, rng=Random(0)))

    def solve(self, attempt: Attempt[Any]) -> Generator[Step, None, Outcome[Any]]:
        if isinstance(attempt.problem, Queens):  # the same method on arrays, for millions of them
            from plyground_plugins.solvers.queens.repair import place_queens

            return place_queens(attempt, self.repairs)
        return super().solve(attempt)

    def search(self, model: Model, attempt: Attempt[Any]) -> Search:
        attempt.counters.update(repairs=0)
        if not all(model.domains.values()):
            return True
        rng, candidate, givens = attempt.rng, Candidate(model), model.givens()
        for variable, value in givens.items():
            candidate.set(variable, value)
        if candidate.faults:
            return True
        for variable in model.domains:
            if attempt.expired():
                return False
            if variable not in givens:
                candidate.set(variable, value := candidate.least_conflicting(variable, rng))
                if attempt.watched:
                    yield Step("improve", variable, value)

        for _ in range(self.repairs):
            if not candidate.faults or attempt.expired():
                break
            culprits = rng.choice(list(candidate.faults.values()))
            variable = rng.choice([each for each in culprits if each not in givens])
            candidate.clear(variable)
            if rng.random() < self.noise:
                value = rng.choice(model.domains[variable])
            else:
                value = candidate.least_conflicting(variable, rng)
            candidate.set(variable, value)
            attempt.counters["repairs"] += 1
            if attempt.watched:
                yield Step("improve", variable, value)
        if not candidate.faults:
            yield {variable: candidate.values[variable] for variable in model.domains}
        return False


class Candidate:
    """An assignment whose conflicts are kept up to date."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.values: Assignment = {}
        #: Each broken relation, and each key that an all-different has twice, with who is to blame.
        self.faults: dict[object, list[Variable]] = {}
        self._holders: defaultdict[tuple[AllDifferent, Any], list[Variable]] = defaultdict(list)

    def set(self, variable: Variable, value: Any) -> None:
        self.values[variable] = value
        for constraint in self.model.constraints_on[variable]:
            if isinstance(constraint, AllDifferent):
                holders = self._holders[place := (constraint, constraint.key(variable, value))]
                holders.append(variable)
                if len(holders) > 1:
                    self.faults[place] = holders
            elif culprits := constraint.culprits(self.values):
                self.faults[constraint] = list(culprits)

    def clear(self, variable: Variable) -> None:
        value = self.values.pop(variable)
        for constraint in self.model.constraints_on[variable]:
            if isinstance(constraint, AllDifferent):
                holders = self._holders[place := (constraint, constraint.key(variable, value))]
                holders.remove(variable)
                if len(holders) == 1:
                    del self.faults[place]
            else:
                self.faults.pop(constraint, None)

    def least_conflicting(self, variable: Variable, rng: Random) -> Any:
        """The best value for a variable that has none. Chance breaks ties."""
        domain = self.model.domains[variable]
        counts = [self._conflicts(variable, value) for value in domain]
        fewest = min(counts)
        return rng.choice([value for value, n in zip(domain, counts, strict=True) if n == fewest])

    def _conflicts(self, variable: Variable, value: Any) -> int:
        self.values[variable] = value
        count = 0
        for constraint in self.model.constraints_on[variable]:
            if isinstance(constraint, Relation):
                count += bool(constraint.culprits(self.values))
            else:
                count += len(self._holders.get((constraint, constraint.key(variable, value)), ()))
        del self.values[variable]
        return count
