"""Drives the native search: one depth after another, on one thread or several."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any

import numpy as np

from plyground._bundled.native import calls
from plyground.kernel import Alarm, Evaluation, Kernel, Words
from plyground_plugins.agents.engine.found import Found, ending
from plyground_plugins.agents.engine.native.context import (
    CONTEXT,
    INFINITY,
    MAX_EARLIER,
    MAX_PLY,
    WON,
)
from plyground_plugins.agents.engine.native.ordering import BUSY_SLOTS
from plyground_plugins.agents.engine.native.search import search
from plyground_plugins.agents.engine.native.table import BUCKET_BYTES
from plyground_plugins.agents.search import MAX_DEPTH

#: While a search is this small, every root move gets a true score, to show as candidates.
_SURVEY_NODES = 3_000
#: Helpers join once a depth is worth the cost of waking them.
_SHARING_NODES = 20_000
_NO_LIMIT = 2**62
_SILENT = Alarm()


class _Thread:
    """One thread's context, with the memory that it points into."""

    def __init__(self, kernel: Kernel, shared: dict[str, int]) -> None:
        self._words = kernel.words
        self._frames = np.zeros((MAX_PLY + 1, kernel.words + 2 * kernel.most_moves), np.uint64)
        self.context: Any = np.zeros(1, CONTEXT).view(np.recarray)[0]
        self.context["kernel"] = calls.addresses(kernel)
        self.set(frames=self._frames.ctypes.data, stride=self._frames.strides[0], **shared)

    def set(self, **fields: int) -> None:
        for name, value in fields.items():
            self.context[name] = value

    def begin(self, state: Words, keys: list[int], **fields: int) -> None:
        self._frames[0, : self._words] = state
        self.context["keys"][: len(keys)] = keys
        self.context["history"], self.context["killers"] = 0, 0
        self.set(earlier=len(keys), nodes=0, **fields)

    def search(
        self, moves: list[int], bonus: list[int], depth: int, window: tuple[int, int]
    ) -> int:
        self._frames[0, self._words : self._words + len(moves)] = moves
        self.context["root_bonus"][: len(moves)] = bonus
        self.context["root_nodes"][: len(moves)] = 0
        self.set(root_count=len(moves), root_best=-1, stopped=0, guesses=0)
        score: int = search(self.context, 0, depth, *window)
        return score


class Searcher:
    """A search with its memory. On one thread, the same question always gets the same answer.

    found = Searcher(kernel, evaluation).search(kernel.pack(state), depth=8)
    """

    def __init__(
        self,
        kernel: Kernel,
        evaluation: Evaluation,
        megabytes: float = 16,
        *,
        threads: int = 1,
        tables: bool = True,
    ) -> None:
        self.kernel, self._evaluation = kernel, evaluation
        self._buckets = 1 << max(4, int(megabytes * 2**20 // BUCKET_BYTES).bit_length() - 1)
        self._tables = None
        if tables and kernel.probe is not None:  # a probe that reads nothing gets a blank
            self._tables = kernel.tables() if kernel.tables else np.zeros(1)
        self._busy = np.zeros(BUSY_SLOTS, np.uint64)
        self._age, self._node_limit = 0, _NO_LIMIT
        shared = {
            "evaluate": evaluation.function.address,
            "weights": evaluation.weights.ctypes.data,
            "tables": 0 if self._tables is None else self._tables.ctypes.data,
            "probcut": evaluation.probcut,
            "reductions": evaluation.reductions,
            "sort_depth": evaluation.sort_depth,
            "mask": self._buckets - 1,
            "busy": self._busy.ctypes.data if threads > 1 else 0,
        }
        self._threads = [_Thread(kernel, shared) for _ in range(threads)]
        self._pool = ThreadPoolExecutor(max(1, threads - 1), "engine")
        self._forget()

    @property
    def nodes(self) -> int:
        """Of the search that is under way, or of the last one."""
        return sum(int(thread.context["nodes"]) for thread in self._threads)

    def close(self) -> None:
        self._pool.shutdown()

    def search(self, state: Words, **limits: Any) -> Found:
        """The last word of `deepen`."""
        *_, found = self.deepen(state, **limits)
        return found

    def deepen(
        self,
        state: Words,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        alarm: Alarm = _SILENT,
        moves: Sequence[int] | None = None,
        earlier: Sequence[Sequence[int]] = (),
        noise: int = 0,
        rng: Random | None = None,
        remember: bool = False,
        survey: bool = False,
    ) -> Iterator[Found]:
        """A result for each depth, until a limit or a proof. The first depth always finishes.

        `noise` gives each root move a random head start of up to that much, until the end of the
        game is in sight. With `remember`, what earlier searches left in the table is used, and the
        answer may depend on them.
        """
        moves = list(self.kernel.legal(state) if moves is None else moves)
        bonus = {move: rng.randint(0, noise) if rng and noise else 0 for move in moves}
        self._begin(state, earlier, remember)
        main, found = self._threads[0], Found(0, [], 0, 0, False)
        for reach in range(1, min(depth or MAX_DEPTH, MAX_DEPTH) + 1):
            wide = survey and found.nodes < _SURVEY_NODES
            self._node_limit = _NO_LIMIT if nodes is None or reach == 1 else min(nodes, _NO_LIMIT)
            for thread in self._threads:
                thread.set(alarm=(alarm if reach > 1 else _SILENT).address)
            main.set(wide=wide)
            for found in self._aspire(moves, bonus, reach, found, wide):  # noqa: B020
                moves.remove(found.line[0])
                moves.insert(0, found.line[0])
            if main.context["stopped"]:
                yield found._replace(nodes=self.nodes)
                return
            yield found
            end = ending(found.score)
            if found.exact and (self.kernel.margins or end is None or end[1] <= reach):
                return

    def _forget(self) -> None:
        """New memory is zeroed as it is used, whereas wiping a large table could cost the game."""
        spare = np.zeros((self._buckets + 2) * BUCKET_BYTES, np.uint8)
        self._table = spare[-spare.ctypes.data % 64 :]  # so that no bucket straddles cache lines
        for thread in self._threads:
            thread.set(table=self._table.ctypes.data)

    def _begin(self, state: Words, earlier: Sequence[Sequence[int]], remember: bool) -> None:
        kernel = self.kernel
        if self._age and not remember:
            self._forget()
        self._age = self._age % 255 + 1
        keys = [kernel.call(kernel.hash, np.array(w, np.uint64)) for w in earlier[-MAX_EARLIER:]]
        for thread in self._threads:
            thread.begin(state, keys, age=self._age, halt=_SILENT.address)

    def _aspire(
        self, moves: list[int], bonus: dict[int, int], depth: int, last: Found, wide: bool
    ) -> Iterator[Found]:
        """Search one depth in a window about the last score, which widens until the score fits.

        It yields whenever it has a move that is at least as good as the one before.
        """
        context, centre = self._threads[0].context, last.score + bonus[moves[0]]
        below = above = 2 * INFINITY if wide or depth < 5 or ending(last.score) else self._window
        while True:
            alpha, beta = max(centre - below, -INFINITY), min(centre + above, INFINITY)
            score = self._together(moves, [bonus[move] for move in moves], depth, (alpha, beta))
            stopped, inside = context["stopped"], alpha < score < beta
            if (best := int(context["root_best"])) >= 0 and (best or not stopped):
                yield (last := self._found(moves, depth, last, inside and not stopped, wide))
            if inside and not stopped and ending(last.score) and any(bonus.values()):
                # Such scores differ only by plies, so a head start would put the win off for ever.
                bonus.update(dict.fromkeys(bonus, 0))
            elif stopped or inside:
                return
            below, above = (below * 4, above) if score <= alpha else (below, above * 4)
            if abs(score) >= WON:
                below = above = 2 * INFINITY

    @property
    def _window(self) -> int:
        return self._evaluation.probcut // 4 + 20

    def _together(self, moves: list[int], *question: Any) -> int:
        """The first thread's answer counts. The others fill the table ahead of it."""
        sharing = self._threads[0].context["nodes"] >= _SHARING_NODES
        main, *helpers = team = self._threads if sharing else self._threads[:1]
        ration = (self._node_limit - self.nodes) // len(team)
        for thread in team:
            thread.set(node_limit=thread.context["nodes"] + ration)
        if not helpers:
            return main.search(moves, *question)
        with Alarm() as halt:
            for helper in helpers:
                helper.set(halt=halt.address)
            jobs = [self._pool.submit(helper.search, moves, *question) for helper in helpers]
            score = main.search(moves, *question)
        for job in jobs:
            job.result()
        return score

    def _found(self, moves: list[int], depth: int, last: Found, whole: bool, wide: bool) -> Found:
        context, count = self._threads[0].context, len(moves)
        score, spent = int(context["root_score"]), context["root_nodes"][:count].tolist()
        line = context["lines"][0, : context["lengths"][0]].tolist()
        forced_end = ending(score) is not None and not self.kernel.margins
        exact = whole and (forced_end or not context["guesses"])
        effort = spent[context["root_best"]] / max(1, sum(spent))
        survey = last.survey, last.survey_depth
        if wide and whole:
            scored = zip(moves, context["root_scores"][:count].tolist(), strict=True)
            survey = sorted(scored, key=lambda pair: -pair[1]), depth
        return Found(
            score, line, depth if whole else last.depth, self.nodes, exact, effort, *survey
        )
