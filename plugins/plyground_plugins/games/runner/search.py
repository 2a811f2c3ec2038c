"""A* over the game's own physics, for a way to a safe place further right."""

from heapq import heappop, heappush
from itertools import count

from msgspec import Struct

from plyground_plugins.games.runner.level import TILE, Level
from plyground_plugins.games.runner.physics import FIRM, IDLE, RUN, SPRINT, Keys, Run, step

#: Ticks for which each choice of keys is held.
_STRIDE = 3
#: The estimate of the ticks to go counts so many times over. That gives up the very quickest way
#: for a far smaller search.
_GREED = 1.6
#: Ticks that a coin is worth going out of the way for.
_COIN = 8


class Node(Struct, frozen=True, gc=False):
    """Nodes form no cycle, and the collector's look at them would hold up a tick."""

    run: Run
    #: Held for a stride, or until the run ended.
    keys: Keys = IDLE
    parent: "Node | None" = None


class Search:
    """It can be left and taken up again, so no tick need wait for the whole of it."""

    def __init__(self, level: Level, root: Run, goal: int, sprint: bool = True) -> None:
        """`goal` is an `x` to come to rest beyond. The flag will do as well."""
        self._level, self._goal, self._sprint = level, goal, sprint
        self._pace = _GREED / (SPRINT if sprint else RUN)
        self._order = count()
        self._open = [(0.0, 0, Node(root))]
        self._seen: set[object] = set()
        self._best: Node | None = None
        #: The `x` at which the best way so far comes to rest.
        self.reach = -1
        self.nodes = 0

    @property
    def is_done(self) -> bool:
        return self.reach >= self._goal or not self._open

    def advance(self, nodes: int) -> None:
        """Go on until it is done, or has made about so many more nodes."""
        most = self.nodes + nodes
        while self.nodes < most and not self.is_done:
            node = heappop(self._open)[-1]
            if node.run.end == "flag":
                self._best, self.reach = node, max(self._goal, node.run.x)
                return
            if node.run.x + 2 * TILE > self.reach and (rest := self._rest(node.run)) > self.reach:
                self._best, self.reach = node, rest
            for keys in self._choices(node.run):
                self._try(node, keys)

    def way(self) -> list[Keys]:
        """The best way so far, tick by tick. With no key held after it, the runner stops safely."""
        way: list[Keys] = []
        node = self._best
        while node and node.parent:
            way += [node.keys] * (node.run.tick - node.parent.run.tick)
            node = node.parent
        return way[::-1]

    def _choices(self, run: Run) -> list[Keys]:
        can_jump = run.vy < 0 or (run.footing > 0 and not run.spent)
        jumps = (False, True) if can_jump else (False,)
        choices = [
            Keys(to, self._sprint and to != 0, up, False) for to in (1, 0, -1) for up in jumps
        ]
        if not run.shot and any(
            enemy.id not in run.beaten and 0 < enemy.x1 - run.x < 8 * TILE
            for enemy in self._level.enemies
        ):
            choices.append(Keys(1, self._sprint, False, True))
        return choices

    def _try(self, node: Node, keys: Keys) -> None:
        self.nodes += 1
        run = node.run
        for _ in range(_STRIDE):
            if (run := step(self._level, run, keys)).end:
                break
        if run.end not in (None, "flag"):
            return
        # Runs that differ little count as one. Time matters only where an enemy is near.
        moment = run.tick // 6 if self._level.columns[run.x // TILE].enemies else 0
        likeness = run.x // 12, run.y // 12, run.vx // 4, run.vy // 8, run.spent, moment
        key = likeness, run.beaten, run.shot is None, run.end
        if key not in self._seen:
            self._seen.add(key)
            # Speed counts for the ground that it is about to cover.
            to_go = (self._goal - run.x - 2 * run.vx) * self._pace
            cost = run.tick - _COIN * len(run.taken)
            heappush(self._open, (cost + to_go, next(self._order), Node(run, keys, node)))

    def _rest(self, run: Run) -> int:
        """Where a runner who lets go of the keys can stay for good, or -1."""
        while run.footing == FIRM and run.vx and not run.end:
            run = step(self._level, run, IDLE)
        near = self._level.columns[run.x // TILE].enemies
        if run.footing < FIRM or run.end or any(enemy.id not in run.beaten for enemy in near):
            return -1
        return run.x
