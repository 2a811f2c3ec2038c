"""The tree that UCT grows over a kernel."""

import numpy as np

from plyground import Turn
from plyground.kernel import Kernel
from plyground_plugins.agents.mcts.native import uct
from plyground_plugins.agents.mcts.native.tree import NativeTree
from plyground_plugins.agents.mcts.tree import HORIZON
from plyground_plugins.agents.timer import Timer


class UctTree(NativeTree):
    def __init__(self, kernel: Kernel, exploration: float, memory: int) -> None:
        super().__init__(kernel, uct, memory, kernel.most_moves)
        self.context["exploration"], self.context["horizon"] = exploration, HORIZON

    def move_to(self, turn: Turn) -> None:
        kernel, s, state = self.kernel, self.context, self.kernel.pack(turn.state)
        legal = [move for move in kernel.legal(state) if kernel.spell(state, move) in turn.legal]
        at = self._find(turn, state)
        if at is not None and self.nodes["move"][self._children(at)].tolist() == legal:
            self._keep(at)
        else:
            s["used"] = 1 + len(legal)
            self.nodes[: s["used"]] = [(0, 0, 0, 1, len(legal)), *((m, 0, 0, 0, 0) for m in legal)]
        self._turn, self._root[:] = turn, state

        earlier = list(kernel.earlier(turn.state))[-uct.MAX_EARLIER :]
        s["earlier"], s["random"] = len(earlier), turn.rng.getrandbits(64)
        for ply, words in enumerate([*earlier, kernel.encode(turn.state)]):
            s["keys"][ply] = kernel.call(kernel.hash, np.array(words, dtype=np.uint64))

    def search(self, simulations: int, timer: Timer) -> int:
        return self._run(simulations, timer.seconds - timer.elapsed())
