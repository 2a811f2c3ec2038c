"""An agent that plans its way through what it can see."""

from plyground import Choice, Thought, Turn, option
from plyground_plugins.games.runner.level import CYCLE, TILE, Level
from plyground_plugins.games.runner.physics import HEIGHT, IDLE, Keys, Run, step
from plyground_plugins.games.runner.reflex import RunnerAgent
from plyground_plugins.games.runner.search import Search
from plyground_plugins.games.runner.sight import WINDOW, Sight, read_sight

#: Ticks of the plan that are played while the next one is sought.
_LEAD = 6
#: Columns short of the window's edge at which a plan may end.
_MARGIN = 3


class AStar(RunnerAgent):
    """Plans on the game's physics, as far as its window shows, and draws its path.

    Every plan ends where it is safe to stand. While it plays the start of one, it seeks a longer
    one from there on, a little in each tick. If it finds none, it allows itself more ticks.
    """

    nodes: int = option(300, "Nodes to search in a tick", least=10)
    sprint: bool = option(True, "Whether it may sprint")

    def __post_init__(self) -> None:
        super().__post_init__()
        self._expected: Run | None = None
        self._forget()

    def _forget(self) -> None:
        self._plan: list[Keys] = []
        self._search: Search | None = None
        #: The `x` at which the plan comes to rest, and the tick from which the search would differ.
        self._reach = self._fork = -1
        self._lead = 0

    def choose(self, turn: Turn) -> str | Choice:
        sight = read_sight(turn.view)
        level, run, thought = sight.surroundings(), sight.runner, None
        if run != self._expected:  # it has just sat down, or someone else has moved
            self._forget()
        search = self._search = self._search or self._begin(sight, level)
        search.advance(self.nodes)
        if run.tick == self._fork:
            self._adopt(search)
            thought = self._thought(level, run, search)
        keys = self._plan.pop(0) if self._plan else IDLE
        self._expected = step(level, run, keys)
        return Choice(keys.move, thought)

    def _begin(self, sight: Sight, level: Level) -> Search:
        kept = (self._plan + [IDLE] * self._lead)[: self._lead]
        root = [run for run in _follow(level, sight.runner, kept) if not run.end][-1]
        self._fork = root.tick
        edge = sight.left + WINDOW
        goal = sight.flag + 1 if sight.flag < edge else edge - _MARGIN
        return Search(level, root, goal * TILE, self.sprint)

    def _adopt(self, search: Search) -> None:
        is_further = search.reach > self._reach
        if is_further:
            self._plan, self._reach = search.way(), search.reach
        is_stuck = not (is_further or self._plan)
        self._lead = min(CYCLE, max(_LEAD, 2 * self._lead)) if is_stuck else _LEAD - 1
        self._search = None

    def _thought(self, level: Level, run: Run, search: Search) -> Thought:
        if not self._plan:
            return Thought(nodes=search.nodes, note="no way on found yet")
        runs = _follow(level, run, self._plan)
        return Thought(
            depth=len(self._plan),
            nodes=search.nodes,
            pv=tuple(keys.move for keys in self._plan[:_LEAD]),
            path=tuple((each.x, each.y - HEIGHT // 2) for each in [*runs[:-1:2], runs[-1]]),
        )


def _follow(level: Level, run: Run, plan: list[Keys]) -> list[Run]:
    runs = [run]
    for keys in plan:
        if not runs[-1].end:
            runs.append(step(level, runs[-1], keys))
    return runs
