"""Follows the steps of a game search, and keeps as much of its tree as can be shown."""

import math
from collections import Counter

from plyground import CHANCE, Choice, TreeStep, Turn
from plyground_clients import wording
from plyground_clients.analysis.textbook import Textbook
from plyground_clients.watching.tree.node import Node, number, share

#: A tree within these limits is shown whole.
MOST_LEAVES, MOST_LEVELS = 32, 6
PHASES = {
    "select": "Selection",
    "expand": "Expansion",
    "simulate": "Simulation",
    "update": "Backpropagation",
}


class Follower:
    """Of a large tree it keeps the path in hand, its siblings and their best lines, and no more."""

    def __init__(self, turn: Turn) -> None:
        self.turn, self.game = turn, turn.game
        self.is_typed = isinstance(self.game, Textbook)
        #: Whose values are shown. In a typed tree they are MAX's, whoever searches.
        self.hero = 0 if self.is_typed else turn.seat
        self.counters: Counter[str] = Counter()
        self.caption = f"{self.game.sides[turn.seat]} is to move"
        #: The last step, unless the search is over.
        self.last: TreeStep | None = None
        self.is_monte_carlo = self.is_over = False
        #: The node whose value has just come up, or the moves just cut.
        self.marked: list[Node] = []
        #: The last playout's final state, and how it ended.
        self.playout: tuple[object, str] | None = None
        self.root, self.is_whole = Node(), False
        self._plant(None)
        self._earlier = self.root, self.is_whole

    def apply(self, step: TreeStep) -> None:
        self.marked = []
        getattr(self, f"_{step.kind}")(step)
        self.last = step

    def finish(self, choice: Choice) -> None:
        thought, kind = choice.thought, self.last and self.last.kind
        if thought and thought.depth and thought.depth != self.depth:  # time ran out in this pass
            self.root, self.is_whole = self._earlier
        root = self.root
        root.best, root.sign = root.child(self.turn.seat, choice.move), ""
        self.last, self.marked, self.playout, self.is_over = None, [], None, True
        self.path = [root]
        while best := self.path[-1].best:
            self.path.append(best)
        if self.is_monte_carlo:
            self.caption = f"{choice.move} has the most visits: {root.best.visits:,}"
        elif kind and root.value is not None:
            line = " ".join(node.move for node in self.path[1:])
            self.caption = f"The value is {number(root.value)}, and the best line is {line}"
        else:
            self.caption = "There was no choice to make, or no time to search"

    def name(self, seat: int) -> str:
        return "Chance" if seat == CHANCE else self.game.sides[seat]

    # The tree

    def _plant(self, depth: int | None) -> None:
        #: How far this pass looks, or None if the search has no horizon.
        self.depth = depth
        self.root = self._new_root()
        self.is_whole, level = False, [self.root]
        for ply in range(1, MOST_LEVELS + 1):
            level = [child for node in level for child in self._unfold(node, ply) or [node]]
            if len(level) > MOST_LEAVES or not self._is_listed(level):
                break
            if all(node.mover is None for node in level):
                self.is_whole = True
                break
        if not self.is_whole:
            self.root = self._new_root()
        self.path = [self.root]

    def _new_root(self) -> Node:
        seat, legal = self.turn.seat, self.turn.legal
        root = Node(state=self.turn.state, mover=seat, seen=True)
        root.children = [Node(move, seat) for move in legal]
        return root

    def _is_listed(self, level: list[Node]) -> bool:
        is_rolled = not self.game.supplies("odds") and any(n.mover == CHANCE for n in level)
        return not (is_rolled or self.game.simultaneous)

    def _unfold(self, node: Node, ply: int) -> list[Node]:
        """The children of a node, each with its state and its own moves."""
        for child in node.children:
            self._open(node, child, ply)
        return node.children

    def _open(self, parent: Node, node: Node, ply: int) -> None:
        game = self.game
        if node.state is None:
            node.state = game.play(parent.state, node.seat, node.move)
        if node.children or ply == self.depth or not (movers := game.movers(node.state)):
            return
        node.mover = mover = movers[0]
        if mover != CHANCE:
            node.children = [Node(m, seat) for seat in movers for m in game.moves(node.state, seat)]
        elif game.supplies("odds"):
            node.children = [Node(m, mover, odds) for m, odds in game.odds(node.state).items()]

    def _enter(self, step: TreeStep) -> Node:
        parent = self.path[-1]
        node = parent.child(step.seat, step.move)
        self._open(parent, node, len(self.path))
        if not (self.is_whole or node.seen or self.is_monte_carlo):
            # The row then fills from the left, in whatever order the search tries the moves.
            parent.children.remove(node)
            parent.children.insert(sum(each.seen for each in parent.children), node)
        node.seen, parent.mover = True, step.seat
        self.path.append(node)
        return node

    def _forget_below(self, node: Node | None) -> None:
        if node and not self.is_whole:
            node.children, node.best = [], None

    # Depth first

    def _begin(self, step: TreeStep) -> None:
        self._earlier = self.root, self.is_whole
        self._plant(step.depth)
        self.counters["nodes"] += 1
        self.caption = f"Look {wording.counted(step.depth, 'move')} ahead"

    def _down(self, step: TreeStep) -> None:
        parent, node = self.path[-1], self._enter(step)
        self.counters["nodes"] += 1
        if step.window:
            parent.window = node.window = node.given = self._turned(step.window)
        if node.odds is not None:
            self.caption = f"Chance gives {node.move}, with odds of {share(node.odds)}"
        else:
            self.caption = f"{self.name(step.seat)} tries {node.move}"

    def _up(self, step: TreeStep) -> None:
        node, parent = self.path.pop(), self.path[-1]
        node.value = value = step.score if self.hero == self.turn.seat else -step.score
        node.sign, self.marked = "", [node]
        if node.is_partial and node.given:
            node.sign = "≤" if value <= node.given[0] else "≥" if value >= node.given[1] else ""
        parent.is_partial |= node.is_partial
        worth = {"": "", "≤": "at most ", "≥": "at least "}[node.sign] + number(value)
        if node.mover is None:
            self.counters["leaves"] += 1
            verb = "is estimated at" if self.game.movers(node.state) else "is worth"
        else:
            is_searched = any(child.seen for child in node.children)
            verb = "backs up" if is_searched else "was met before, and is worth"
        self.caption = f"{node.move} {verb} {worth}{self._back_up(node, parent, value)}"
        if step.window:
            before, parent.window = parent.window or step.window, self._turned(step.window)
            for letter, old, new in zip("αβ", before, parent.window, strict=True):
                self.caption += f", so {letter} = {number(new)}" * (old != new)

    def _back_up(self, node: Node, parent: Node, value: float) -> str:
        """Bring the parent's value so far up to date, and say what that did."""
        if node.odds is not None:
            parent.value, parent.sign = (parent.value or 0) + node.odds * value, "Σ"
            self._forget_below(node)
            return f": add {share(node.odds)} × {number(value)} to make {number(parent.value)}"
        is_max = node.seat == self.hero
        is_better = parent.value is None or (
            value > parent.value if is_max else value < parent.value
        )
        # A third seat's choice cannot be told from our own score.
        if not is_better or not (is_max or self.game.seats == 2):
            self._forget_below(node)
            return f": no better for {self.name(node.seat)}" * (not is_better)
        self._forget_below(parent.best)
        parent.value, parent.sign, parent.best = value, "≥" if is_max else "≤", node
        return f": {self.name(node.seat)}'s best so far"

    def _cut(self, step: TreeStep) -> None:
        node = self.path[-1]
        self.marked = [child for child in node.children if not child.seen]
        below = self.marked[:]
        for each in below:
            each.pruned = True
            below += each.children
        node.is_partial |= bool(self.marked)
        self.counters["pruned"] += len(self.marked)
        alpha, beta = map(number, node.window or (math.inf, -math.inf))
        moves = [child.move for child in self.marked]
        which = wording.series(moves) if len(moves) < 5 else f"{len(moves)} moves"
        action = f"prune {which}" if moves else "no move is left to prune"
        self.caption = f"α = {alpha} ≥ β = {beta}: {action}"

    def _turned(self, window: tuple[float, float]) -> tuple[float, float]:
        return window if self.hero == self.turn.seat else (-window[1], -window[0])

    # Monte Carlo

    def _select(self, step: TreeStep) -> None:
        node = self._weigh(step)
        if step.seat == CHANCE or not node.terms:
            self.caption = f"Selection: chance gives {node.move}"
        else:
            mean, bonus = node.terms
            terms = f"mean {mean:z.2f} + bonus {bonus:.2f} = {mean + bonus:z.2f}".replace("-", "−")
            who = self.name(step.seat)
            self.caption = f"Selection: {who} takes the highest UCB, {node.move}, with {terms}"

    def _expand(self, step: TreeStep) -> None:
        node = self._weigh(step)
        self.counters["nodes"] += 1
        self.caption = f"Expansion: {node.move} has not been tried, and joins the tree"

    def _weigh(self, step: TreeStep) -> Node:
        self._start_afresh()
        parent = self.path[-1]
        known = {child.move: child for child in parent.children if child.seat == step.seat}
        for move, (visits, mean, bonus) in step.tried.items():
            child = known.get(move) or parent.child(step.seat, move)
            child.seen, child.visits, child.total = True, visits, mean * visits
            is_weighed = step.kind == "select" and step.seat != CHANCE
            child.terms = (mean, bonus) if is_weighed else None
        return self._enter(step)

    def _start_afresh(self) -> None:
        self.is_monte_carlo = True
        if self.last and self.last.kind == "update":
            for node in self.path:
                for child in node.children:
                    child.terms = None
            self._forget_below(self.path[1])
            self.path, self.playout = [self.root], None

    def _simulate(self, step: TreeStep) -> None:
        rewards = step.rewards
        if self.game.for_points or self.game.seats == 1:
            result = f"{self.name(self.hero)} gets {number(rewards[self.hero])}"
        elif winners := [seat for seat, reward in enumerate(rewards) if reward == 1]:
            result = f"{self.name(winners[0])} wins"
        elif self.game.movers(step.state):
            result = f"{self.name(self.hero)} is rated {rewards[self.hero]:.0%}"
        else:
            result = "it is a draw"
        self.playout = step.state, result
        self.counters["playouts"] += 1
        how = "the game is over" if self.path[-1].mover is None else "play on from here"
        self.caption = f"Simulation: {how}, and {result}"

    def _update(self, step: TreeStep) -> None:
        for node in self.path:
            seat = self.turn.seat if node is self.root else node.seat
            node.visits += 1
            node.total += 0 if seat == CHANCE else step.rewards[seat]
        self.caption = (
            "Backpropagation: each move on the line gains a visit, and its mover's reward"
        )
