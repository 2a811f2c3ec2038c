"""UCT for a game of two in which random play says nothing, such as chess.

An evaluation stands in for the playouts. A move is worth what the best reply leaves of it, since a
mean would hide the one refutation among thirty bad replies.
"""

from collections.abc import Sequence
from typing import Any

from plyground_plugins.agents.mcts.plain import Node, PlainTree
from plyground_plugins.agents.timer import Timer

#: An evaluation is far less noisy than a playout, so it needs only this share of the exploration.
_CURIOSITY = 0.1


class JudgingTree(PlainTree):
    def __init__(self, exploration: float, memory: int) -> None:
        super().__init__(exploration * _CURIOSITY, memory)
        self.lowest, self.highest = 0.0, 1.0

    def simulate(self, timer: Timer) -> bool:
        """Select a line, judge every move at its end, and pass the best of them back up."""
        assert self.turn is not None
        if timer.expired() or self.root.size >= self.capacity:
            return False
        turn, game, added = self.turn, self.turn.game, 0
        state, path = turn.state, [(turn.seat, self.root)]
        while not added and (movers := game.movers(state)):
            seat, (_, node) = movers[0], path[-1]
            moves = game.moves(state, seat) if len(path) > 1 else turn.legal
            if not (added := self.expand(node, state, seat, moves)):
                move = self.select(node, seat, moves)
                path.append((seat, node.children[seat, move]))
                state = game.play(state, seat, move)
        for seat, node in reversed(path):
            replies = [(each.total / each.visits, by) for (by, _), each in node.children.items()]
            worth, mover = max(replies) if replies else (node.total / node.visits, seat)
            node.visits, node.size = node.visits + 1, node.size + added
            node.total = node.visits * (worth if mover == seat else 1 - worth)
        return True

    def expand(self, node: Node, state: Any, seat: int, moves: Sequence[str]) -> int:
        """Add the moves that a node lacks, and return how many they are."""
        assert self.turn is not None
        game, untried = self.turn.game, [m for m in moves if (seat, m) not in node.children]
        for move in untried:
            child = node.children[seat, move] = Node()
            after, child.visits = game.play(state, seat, move), 1
            if game.movers(after):
                child.total = game.winning_chance(game.evaluate(after, seat))
            else:
                child.total = self.rewards(after)[seat]
        return len(untried)
