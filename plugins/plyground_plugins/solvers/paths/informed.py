"""Searches that are guided by an estimate of the moves still needed."""

from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any

from plyground import Attempt, Outcome, Step, option
from plyground_plugins.solvers.paths.space import (
    PathSolver,
    Remembering,
    Search,
    Space,
    State,
    leap,
    path_to,
)


class AStar(Remembering):
    """Always goes on from the state with the least sum of moves made and moves estimated."""

    weight: float = option(
        1.0, "Multiplies the estimate: sooner done, in up to this times the fewest moves", least=1
    )

    def search(self, space: Space, attempt: Attempt[Any]) -> Search:
        parents: dict[State, tuple[State, Any] | None] = {space.start: None}
        costs, order = {space.start: 0}, count()
        frontier = [(0.0, space.estimate(space.start), next(order), 0, space.start)]
        while frontier:
            if outcome := self.surrender(attempt, len(parents)):
                return outcome
            _, estimate, _, cost, state = heappop(frontier)
            if cost > costs[state]:  # a shorter way here was found after this one was queued
                continue
            if attempt.watched:
                yield leap(state, parents, len(frontier), estimate)
            if space.is_goal(state):
                return Outcome("solved", path_to(state, parents))
            for move, child in space.neighbours(state):
                attempt.counters["nodes"] += 1
                if cost + 1 < costs.get(child, inf):
                    costs[child], parents[child] = cost + 1, (state, move)
                    estimate = space.estimate(child)
                    total = cost + 1 + self.weight * estimate
                    heappush(frontier, (total, estimate, next(order), cost + 1, child))
        return Outcome("none")


class Deepening(PathSolver):
    """IDA*: depth-first within a bound on moves made and estimated, which rises until it is met."""

    def search(self, space: Space, attempt: Attempt[Any]) -> Search:
        bound: float = space.estimate(space.start)
        while bound < inf:
            if attempt.watched:
                yield Step("improve", "bound", bound)
            beyond, path, states = inf, list[Any](), [space.start]
            untried = [iter(space.neighbours(space.start))]
            while untried:
                if attempt.expired():
                    return Outcome("gave up")
                move, child = next(untried[-1], (None, None))
                if child is None:
                    del untried[-1], states[-1]
                    if path:
                        attempt.counters["backtracks"] += 1
                        move = path.pop()
                        if attempt.watched:
                            yield Step("undo", move)
                elif child not in states:
                    attempt.counters["nodes"] += 1
                    estimate = space.estimate(child)
                    if (total := len(states) + estimate) > bound:
                        beyond = min(beyond, total)
                        if attempt.watched:
                            yield Step("prune", move, total)
                        continue
                    path.append(move)
                    states.append(child)
                    untried.append(iter(space.neighbours(child)))
                    if attempt.watched:
                        yield Step("try", move, estimate)
                    if space.is_goal(child):
                        return Outcome("solved", path)
            bound = beyond
        return Outcome("none")
