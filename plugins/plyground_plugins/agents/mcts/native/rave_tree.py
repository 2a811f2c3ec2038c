"""The tree that RAVE grows over a kernel, and how it brings a game to a proper end."""

from collections.abc import Sequence

import numpy as np

from plyground import Turn
from plyground.kernel import Kernel, Rave
from plyground_plugins.agents.mcts.native import rave
from plyground_plugins.agents.mcts.native.tree import NativeTree
from plyground_plugins.agents.mcts.tree import Branch
from plyground_plugins.agents.timer import Timer

#: A game is decided once its share of wins is this near 0 or 1.
_DOUBT = 0.1
#: The part of a search that may go to the moves that end a decided game.
_CLOSING = 0.2
#: Such a move may be this much worse than the best, in its share of wins.
_CONCESSION = 0.04


class RaveTree(NativeTree):
    def __init__(
        self, kernel: Kernel, knowledge: Rave, exploration: float, equivalence: float, memory: int
    ) -> None:
        super().__init__(kernel, rave, memory, max(knowledge.longest + 1, 3 * kernel.most_moves))
        self._knowledge, s = knowledge, self.context
        s["playout"], s["priors"] = knowledge.playout.address, knowledge.priors.address
        s["exploration"], s["equivalence"] = exploration, equivalence
        s["passing"] = knowledge.passing
        #: The root's moves that may be played, and those of them that lead to the end.
        self._open: list[int] = []
        self._closing: list[int] = []

    def move_to(self, turn: Turn) -> None:
        kernel, s, state = self.kernel, self.context, self.kernel.pack(turn.state)
        at = self._find(turn, state)
        self._turn, self._root[:], s["random"] = turn, state, turn.rng.getrandbits(64)
        if at is not None and self._children(at):
            self._keep(at)
        else:
            self.nodes[:1], s["used"] = 0, 1
            rave.expand(s, self.nodes, 0, s["root"])

        allowed, passing = set(turn.legal), self._knowledge.passing
        moves = self.nodes["move"][self._children(0)].tolist()
        legal = [move for move in moves if kernel.spell(state, move) in allowed]
        out = self._room[3 * kernel.words :]
        count = kernel.call(self._knowledge.unsettled, state, turn.rng.getrandbits(64), out)
        if unsettled := sorted({*out[:count].tolist()} & {*legal}):
            self._open, self._closing = [move for move in legal if move != passing], unsettled
        else:
            self._open, self._closing = legal, [passing] if passing in legal else legal
        self._allow(self._open)

    def search(self, simulations: int, timer: Timer) -> int:
        """Once a game is decided all moves look alike, so prefer one that gets it over with."""
        first = simulations - int(simulations * _CLOSING)
        done = self._run(first, timer.seconds * (1 - _CLOSING) - timer.elapsed())
        best = max(self.branches(), default=None)
        closing = {self.kernel.spell(self._root, move) for move in self._closing}
        if best and best.move not in closing and min(best.mean, 1 - best.mean) < _DOUBT:
            self._allow(self._closing)
        done += self._run(simulations - done, timer.seconds - timer.elapsed())
        found = max(self.branches(), default=None)
        if best and (not found or (best.mean > _DOUBT and found.mean < best.mean - _CONCESSION)):
            self._allow(self._open)
        return done

    def branches(self) -> list[Branch]:
        spell, allowed = self.kernel.spell, np.flatnonzero(self.context["barred"] == 0).tolist()
        names = {spell(self._root, move) for move in allowed}
        return [branch for branch in super().branches() if branch.move in names]

    def _allow(self, moves: Sequence[int]) -> None:
        self.context["barred"][:] = True
        self.context["barred"][moves] = False
