"""Tree decomposition: the work is exponential in a model's width, and only linear in its size.

Variables are eliminated one by one. A variable's bag is itself and its neighbours at that moment,
which are then joined to each other, so the bags form a tree. Going up the tree, each bag is solved
on its own and tells its parent which values it can live with. Coming down needs no step back.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import heapify, heappop, heappush
from itertools import combinations
from math import prod
from typing import Any

from plyground import Attempt, Step, option
from plyground.constraints import (
    AllDifferent,
    ConstraintSolver,
    Model,
    OutOfReach,
    Relation,
    Search,
    Variable,
)
from plyground_plugins.solvers.backtracking import Backtracking

#: A variable, and then its neighbours. Givens are in none.
Bag = tuple[Variable, ...]
#: For each combination of a variable's neighbours that can be extended, its own possible values.
Table = defaultdict[tuple[Any, ...], list[Any]]


class TreeDecomposition(ConstraintSolver):
    """Solves small overlapping parts of a problem and joins them; for problems of small width."""

    combinations: int = option(
        1_000_000, "Give up if one part has more combinations of values than this", least=1
    )

    def search(self, model: Model, attempt: Attempt[Any]) -> Search:
        attempt.counters.update(nodes=0, backtracks=0, width=0)
        givens = model.givens()
        if not all(model.domains.values()) or any(c.culprits(givens) for c in model.constraints):
            return True
        # Some bag holds the whole of each constraint, so a wide one settles the matter at once.
        for constraint in model.constraints:
            self._admit([each for each in constraint.scope if each not in givens], model, attempt)
        bags = []
        for bag in _eliminate(model):
            self._admit(bag, model, attempt)
            if attempt.expired():
                return False
            bags.append(bag)

        # A relation belongs to the bag of its first variable to go, which holds all its others.
        rank = {bag[0]: at for at, bag in enumerate(bags)}
        buckets: list[list[Relation]] = [[] for _ in bags]

        def post(relation: Relation) -> None:
            if ranks := [rank[variable] for variable in relation.scope if variable in rank]:
                buckets[min(ranks)].append(relation)

        for relation in _relations(model):
            post(relation)
        tables: list[Table] = []
        for (variable, *neighbours), bucket in zip(bags, buckets, strict=True):
            table: Table = defaultdict(list)
            part = _part(model, [variable, *neighbours], bucket)
            for event in Backtracking(variables="first").search(part, attempt):
                if isinstance(event, Step):
                    yield event
                else:
                    table[tuple(event[each] for each in neighbours)].append(event[variable])
            if attempt.expired() or not table:
                return not attempt.expired()
            tables.append(table)
            post(Relation(tuple(neighbours), lambda *values, t=table: values in t, "a child bag"))
        return (yield from _descend(model, bags[::-1], tables[::-1], attempt))

    def _admit(self, bag: Sequence[Variable], model: Model, attempt: Attempt[Any]) -> None:
        attempt.counters["width"] = max(attempt.counters["width"], len(bag) - 1)
        if prod(len(model.domains[variable]) for variable in bag) > self.combinations:
            raise OutOfReach(
                f"the problem is too wide: a part of {len(bag)} variables has more than "
                f"{self.combinations:,} combinations of values"
            )


def _eliminate(model: Model) -> Iterator[Bag]:
    """Always the variable with the fewest neighbours, which tends to keep the bags small."""
    givens = model.givens()
    names = [variable for variable in model.domains if variable not in givens]
    number = {variable: at for at, variable in enumerate(names)}
    graph: dict[int, set[int]] = {at: set() for at in range(len(names))}

    def join(members: set[int]) -> None:
        for member in members:
            graph[member] |= members - {member}

    for constraint in model.constraints:
        join({number[variable] for variable in constraint.scope if variable in number})
    queue = [(len(neighbours), at) for at, neighbours in graph.items()]
    heapify(queue)
    while queue:
        degree, at = heappop(queue)
        if at in graph and degree == len(graph[at]):  # or else the entry is out of date
            neighbours = graph.pop(at)
            yield tuple(names[each] for each in (at, *sorted(neighbours)))
            join(neighbours)
            for neighbour in neighbours:
                graph[neighbour].remove(at)
                heappush(queue, (len(graph[neighbour]), neighbour))


def _relations(model: Model) -> Iterator[Relation]:
    """The constraints, with each all-different split into pairs."""
    for constraint in model.constraints:
        if isinstance(constraint, AllDifferent):
            yield from (_differ(constraint, a, b) for a, b in combinations(constraint.scope, 2))
        else:
            yield constraint


def _differ(among: AllDifferent, a: Variable, b: Variable) -> Relation:
    return Relation((a, b), lambda x, y: among.key(a, x) != among.key(b, y), among.name)


def _part(model: Model, bag: Iterable[Variable], relations: list[Relation]) -> Model:
    variables = [*bag, *(variable for relation in relations for variable in relation.scope)]
    part = Model({variable: model.domains[variable] for variable in variables})
    for relation in relations:
        part.require(relation.test, *relation.scope, partial=relation.partial)
    return part


def _descend(model: Model, bags: list[Bag], tables: list[Table], attempt: Attempt[Any]) -> Search:
    """Read the solutions off the tables, from the root. Every value tried leads to one."""
    assignment = model.givens()
    untried: list[list[Any]] = []
    while not attempt.expired():
        if (depth := len(untried)) < len(bags):
            untried.append(tables[depth][tuple(assignment[each] for each in bags[depth][1:])][::-1])
        else:
            yield {variable: assignment[variable] for variable in model.domains}
            while untried:
                variable = bags[len(untried) - 1][0]
                if attempt.watched:
                    yield Step("undo", variable, assignment[variable])
                if untried[-1]:
                    break
                untried.pop()
            else:
                return True
        variable = bags[len(untried) - 1][0]
        assignment[variable] = untried[-1].pop()
        attempt.counters["nodes"] += 1
        if attempt.watched:
            yield Step("try", variable, assignment[variable])
    return False
