"""A native tree, as the agent sees it, whichever search grows it."""

from typing import Any

import numpy as np

from plyground import Turn
from plyground._bundled.native import calls
from plyground.kernel import Alarm, Kernel, Words
from plyground_plugins.agents.mcts.native.nodes import keep
from plyground_plugins.agents.mcts.tree import LONGEST_LINE, Branch

_BATCH = 20_000


class NativeTree:
    """`algorithm` is the module of a search, and `room` is the words that it needs for moves."""

    def __init__(self, kernel: Kernel, algorithm: Any, memory: int, room: int) -> None:
        self.kernel, self._search = kernel, algorithm.search
        capacity = memory // (algorithm.NODE.itemsize + 4)  # `keep` borrows four bytes for each
        self.nodes = np.zeros(max(capacity, kernel.most_moves + 1), algorithm.NODE)
        self._room = np.zeros(3 * kernel.words + room, dtype=np.uint64)
        self._root: Words = self._room[: kernel.words]
        self._turn: Turn | None = None
        s = self.context = np.zeros(1, algorithm.CONTEXT)[0]
        s["kernel"], s["used"] = calls.addresses(kernel), 1
        s["root"], s["states"], s["moves"] = (
            self._room[n * kernel.words :].ctypes.data for n in (0, 1, 3)
        )
        self._keep(0)  # so that it is compiled before any clock starts

    def branches(self) -> list[Branch]:
        return [
            Branch(visits, points / 2 / visits, self.kernel.spell(self._root, move))
            for move, visits, points, *_ in self.nodes[self._children(0)].tolist()
            if visits
        ]

    def line(self, move: str) -> tuple[str, ...]:
        at = self._child(0, self._root, move)
        moves: list[int] = []
        while at is not None and self.nodes["visits"][at] and len(moves) < LONGEST_LINE:
            moves.append(int(self.nodes["move"][at]))
            at = max(self._children(at), key=self.nodes["visits"].__getitem__, default=None)
        return self.kernel.spell_line(self._root, moves)

    def _run(self, simulations: int, seconds: float) -> int:
        assert self._turn is not None
        with Alarm(seconds, self._turn.cancelled) as alarm:
            done = 0
            while done < simulations and not alarm.rang:  # Python acts on Ctrl-C between batches
                batch = min(simulations - done, _BATCH)
                if not (ran := self._search(self.context, self.nodes, batch, alarm.address)):
                    break
                done += ran
        return done

    def _keep(self, root: int) -> None:
        self.context["used"] = keep(self.nodes, self.context["used"], root)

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
        first, count = self.nodes[parent].tolist()[3:5]
        return range(first, first + count)
