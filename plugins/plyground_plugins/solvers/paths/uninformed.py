"""Searches that know nothing of how far off the goal is."""

from collections import deque
from typing import Any

from plyground import Attempt, Outcome, Step
from plyground_plugins.solvers.paths.space import Remembering, Search, Space, State, leap, path_to


class BreadthFirst(Remembering):
    """Looks at every state one move away, then two, and so on. Its path is the shortest."""

    def search(self, space: Space, attempt: Attempt[Any]) -> Search:
        frontier = deque([space.start])
        parents: dict[State, tuple[State, Any] | None] = {space.start: None}
        while frontier:
            if outcome := self.surrender(attempt, len(parents)):
                return outcome
            state = frontier.popleft()
            if attempt.watched:
                yield leap(state, parents, len(frontier))
            for move, child in space.neighbours(state):
                attempt.counters["nodes"] += 1
                if child not in parents:
                    parents[child] = state, move
                    if space.is_goal(child):
                        return Outcome("solved", path_to(child, parents))
                    frontier.append(child)
        return Outcome("none")


class DepthFirst(Remembering):
    """Goes on to any new state, and steps back when there is none. Its path can be very long."""

    def search(self, space: Space, attempt: Attempt[Any]) -> Search:
        seen, path = {space.start}, list[Any]()
        untried = [iter(space.neighbours(space.start))]
        while not (outcome := self.surrender(attempt, len(seen))):
            for move, child in untried[-1]:
                attempt.counters["nodes"] += 1
                if child not in seen:
                    seen.add(child)
                    path.append(move)
                    untried.append(iter(space.neighbours(child)))
                    if attempt.watched:
                        yield Step("try", move)
                    if space.is_goal(child):
                        return Outcome("solved", path)
                    break
            else:
                if not path:
                    return Outcome("none")
                attempt.counters["backtracks"] += 1
                untried.pop()
                move = path.pop()
                if attempt.watched:
                    yield Step("undo", move)
        return outcome
