"""UCT as in the textbook, for any game without secrets: any number of seats, and chance."""

import math
from collections.abc import Sequence
from typing import Any

from plyground import CHANCE, TreeStep, Turn
from plyground_plugins.agents.mcts.tree import HORIZON, LONGEST_LINE, Branch
from plyground_plugins.agents.timer import Timer

#: Roughly what a node takes, with its table of children and its key in its parent's.
NODE_BYTES = 400


class Node:
    """The playouts that went through one move, and what they brought the seat that made it."""

    __slots__ = "children", "size", "total", "visits"

    def __init__(self) -> None:
        self.visits, self.total, self.size = 0, 0.0, 1
        self.children: dict[tuple[int, str], Node] = {}


class PlainTree:
    def __init__(self, exploration: float, memory: int) -> None:
        self.exploration, self.capacity = exploration, memory // NODE_BYTES
        self.root = Node()
        self.turn: Turn | None = None
        self.lowest, self.highest = math.inf, -math.inf

    def move_to(self, turn: Turn) -> None:
        before, self.turn = self.turn, turn
        node, state = self.root, before and before.state
        for seat, move in turn.history[len(before.history) :] if before else ():
            if move is None or (seat, move) not in node.children:
                node = Node()
                break
            node, state = node.children[seat, move], turn.game.play(state, seat, move)
        self.root = node if state == turn.state else Node()

    def search(self, simulations: int, timer: Timer) -> int:
        done = 0
        while done < simulations and self.simulate(timer):
            done += 1
        return done

    def simulate(self, timer: Timer) -> bool:
        """Select a line, play on at random, add one node, and credit the moves of the line."""
        assert self.turn is not None
        turn, game, rng, watch = self.turn, self.turn.game, self.turn.rng, timer.watch
        state, path, new = turn.state, [(turn.seat, self.root)], None
        for ply in range(HORIZON):
            if not (movers := game.movers(state)):
                break
            if timer.expired():
                return False
            seat, (_, node) = rng.choice(movers) if ply else turn.seat, path[-1]
            if seat == CHANCE:
                move = game.roll(state, rng)
            else:
                moves = game.moves(state, seat) if ply else turn.legal
                untried = moves if new else [m for m in moves if (seat, m) not in node.children]
                move = rng.choice(untried) if untried else self.select(node, seat, moves)
            if watch and not new:
                tried = self.terms(node, seat)
                watch(TreeStep("select" if move in tried else "expand", seat, move, tried=tried))
            if not new and (seat, move) in node.children:
                path.append((seat, node.children[seat, move]))
            elif not new:
                new = seat, move
            state = game.play(state, seat, move)

        if new and (self.root.size < self.capacity or len(path) == 1):
            for _, node in path:
                node.size += 1
            path.append((new[0], path[-1][1].children.setdefault(new, Node())))
        rewards = self.rewards(state)
        for seat, node in path:
            node.visits += 1
            node.total += 0 if seat == CHANCE else rewards[seat]
        if watch:
            watch(TreeStep("simulate", state=state, rewards=rewards))
            watch(TreeStep("update", rewards=rewards))
        return True

    def select(self, node: Node, seat: int, moves: Sequence[str]) -> str:
        """UCB1: the move that has done best, with a bonus for being seldom tried."""
        weight, log = self.weight(), math.log(node.visits)

        def bound(move: str) -> float:
            child = node.children[seat, move]
            return child.total / child.visits + weight * math.sqrt(log / child.visits)

        return max(moves, key=bound)

    def weight(self) -> float:
        """UCT's constant, stretched to the range of the rewards that have been seen."""
        return self.exploration * (self.highest - self.lowest or 1)

    def terms(self, node: Node, seat: int) -> dict[str, tuple[int, float, float]]:
        """For a watcher: the visits of each move tried at a node, and the two terms of its UCB."""
        weight, log = self.weight(), math.log(node.visits or 1)
        return {
            move: (child.visits, child.total / child.visits, weight * math.sqrt(log / child.visits))
            for (mover, move), child in node.children.items()
            if mover == seat
        }

    def rewards(self, state: Any) -> Sequence[float]:
        """A point for the winners to share, or the scores of a game played alone or for points."""
        assert self.turn is not None
        rewards = self.turn.game.scores(state)
        if len(rewards) > 1 and not self.turn.game.for_points:
            first = [score == max(rewards) for score in rewards]
            rewards = [won / sum(first) for won in first]
        self.lowest, self.highest = min(self.lowest, *rewards), max(self.highest, *rewards)
        return rewards

    def branches(self) -> list[Branch]:
        assert self.turn is not None
        tried = {move: self.root.children.get((self.turn.seat, move)) for move in self.turn.legal}
        return [Branch(n.visits, n.total / n.visits, move) for move, n in tried.items() if n]

    def line(self, move: str) -> tuple[str, ...]:
        assert self.turn is not None
        moves, node = [move], self.root.children[self.turn.seat, move]
        while node.children and len(moves) < LONGEST_LINE:
            (seat, move), node = max(node.children.items(), key=lambda item: item[1].visits)
            if seat == CHANCE:
                break
            moves.append(move)
        return tuple(moves)
