"""The native tree, as the agent sees it."""

import numpy as np

from plyground import Turn
from plyground.kernel import Alarm, Kernel, Words, calls
from plyground_plugins.agents.mcts.native import uct
from plyground_plugins.agents.mcts.tree import HORIZON, LONGEST_LINE, Branch
from plyground_plugins.agents.timer import Timer

_BATCH = 20_000


class NativeTree:
    def __init__(self, kernel: Kernel, exploration: float, memory: int) -> None:
        self.kernel = kernel
        capacity = memory // (uct.NODE.itemsize + 4)  # `keep` borrows four bytes for each
        self.nodes = np.zeros(max(capacity, kernel.most_moves + 1), uct.NODE)
        self._room = np.zeros(3 * kernel.words + kernel.most_moves, dtype=np.uint64)
        self._root: Words = self._room[: kernel.words]
        self._turn: Turn | None = None
        s = self.context = np.zeros(1, uct.CONTEXT)[0]
        s["kernel"], s["exploration"], s["horizon"] = calls.addresses(kernel), exploration, HORIZON
        s["root"], s["states"], s["moves"] = (
            self._room[n * kernel.words :].ctypes.data for n in (0, 1, 3)
        )

    def move_to(self, turn: Turn) -> None:
        kernel, s, state = self.kernel, self.context, self.kernel.pack(turn.state)
        legal = [move for move in kernel.legal(state) if kernel.spell(state, move) in turn.legal]
        at = self._find(turn, state)
        if at is not None and self.nodes["move"][self._children(at)].tolist() == legal:
            s["used"] = uct.keep(self.nodes, s["used"], at)
        else:
            s["used"] = 1 + len(legal)
            self.nodes[: s["used"]] = [(0, 0, 0, 1, len(legal)), *((m, 0, 0, 0, 0) for m in legal)]
        self._turn, self._root[:] = turn, state

        earlier = list(kernel.earlier(turn.state))[-uct.MAX_EARLIER :]
        s["earlier"], s["random"] = len(earlier), turn.rng.getrandbits(64)
        for ply, words in enumerate([*earlier, kernel.encode(turn.state)]):
            s["keys"][ply] = kernel.call(kernel.hash, np.array(words, dtype=np.uint64))

    def search(self, simulations: int, timer: Timer) -> int:
        assert self._turn is not None
        with Alarm(timer.seconds - timer.elapsed(), self._turn.cancelled) as alarm:
            done = 0
            while done < simulations and not alarm.rang:  # Python acts on Ctrl-C between batches
                if not (
                    ran := uct.search(
                        self.context, self.nodes, min(simulations - done, _BATCH), alarm.address
                    )
                ):
                    break
                done += ran
        return done

    def branches(self) -> list[Branch]:
        return [
            Branch(visits, points / 2 / visits, self.kernel.spell(self._root, move))
            for move, visits, points, _, _ in self.nodes[self._children(0)].tolist()
            if visits
        ]

    def line(self, move: str) -> tuple[str, ...]:
        at = self._child(0, self._root, move)
        moves: list[int] = []
        while at is not None and self.nodes["visits"][at] and len(moves) < LONGEST_LINE:
            moves.append(int(self.nodes["move"][at]))
            at = max(self._children(at), key=self.nodes["visits"].__getitem__, default=None)
        return self.kernel.spell_line(self._root, moves)

    def _find(self, turn: Turn, wanted: Words) -> int | None:
        """The node that the moves since the last search lead to, if it is in the tree."""
        if self._turn is None:
            return None
        at, state = 0, self._root
        for _, move in turn.history[len(self._turn.history) :]:
            if (child := self._child(at, state, move)) is None:
                return None
            at, state = child, self.kernel.after(state, int(self.nodes["move"][child]))
        return at if np.array_equal(state, wanted) else None

    def _child(self, parent: int, state: Words, move: str | None) -> int | None:
        spell, moves = self.kernel.spell, self.nodes["move"]
        return next(
            (at for at in self._children(parent) if spell(state, int(moves[at])) == move), None
        )

    def _children(self, parent: int) -> range:
        *_, first, count = self.nodes[parent].tolist()
        return range(first, first + count)
