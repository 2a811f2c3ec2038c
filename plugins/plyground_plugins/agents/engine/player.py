"""Turns a turn into a search, and its result into a move with a thought."""

import dataclasses
import math
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any

from plyground import WIN, BadInput, Candidate, Choice, Game, Thought, Turn
from plyground.kernel import UNIT, Alarm, Evaluation, Kernel, Solution, Words
from plyground_plugins.agents.engine import pacing
from plyground_plugins.agents.engine.found import Found, ending, score_of
from plyground_plugins.agents.engine.native.context import MAX_ROOT_MOVES
from plyground_plugins.agents.engine.searcher import Searcher
from plyground_plugins.agents.search import DEFAULT_TIME

if TYPE_CHECKING:
    from plyground_plugins.agents.engine.agent import Engine

#: A forced move is searched only enough to give it a score.
_FORCED_NODES = 2_000
#: A solver is tried once the search has done this part of its work, and can offer it a hint.
_HINT_SHARE = 0.05
#: Of the time that is left then. If the solver fails, the search goes on with the rest.
_SOLVER_SHARE = 0.9
#: Counting in nodes rather than seconds keeps a search of fixed depth repeatable.
_NODES_A_SECOND = 4e6
_CANDIDATES = 6


class Player:
    def __init__(self, options: "Engine", game: Game[Any]) -> None:
        kernel = game.kernel()
        if kernel is None or not kernel.evaluations or kernel.most_moves > MAX_ROOT_MOVES:
            needed = f"a kernel with an evaluation and at most {MAX_ROOT_MOVES:,} moves"
            raise BadInput(f"the engine cannot play {game.title}: it needs {needed}")
        self.game, self._kernel, self._options = game, kernel, options
        self._fixed = options.depth is not None or options.nodes is not None
        evaluation = _evaluation(kernel, options)
        try:
            self._searcher = Searcher(
                kernel, evaluation, options.hash, threads=options.threads, tables=options.exact
            )
        except MemoryError:
            raise BadInput(f"option 'hash': {options.hash} megabytes are not to be had") from None
        if kernel.legal(start := kernel.pack(game.start())):
            self._searcher.search(start, depth=2)  # the first call is slow

    def close(self) -> None:
        self._searcher.close()

    def choose(self, turn: Turn) -> Choice:
        if threading.current_thread() is not threading.main_thread():
            return self._think(turn)
        # Python acts on Ctrl-C in the main thread alone, and not while that is in native code.
        with ThreadPoolExecutor(1, "engine") as pool:
            try:
                return pool.submit(self._think, turn).result()
            except (KeyboardInterrupt, SystemExit):
                turn.cancelled.set()
                raise

    def _think(self, turn: Turn) -> Choice:
        fair, most = self._allowance(turn)
        with Alarm(most, turn.cancelled) as alarm:
            state = self._kernel.pack(turn.state)
            found = self._search(turn, state, alarm, fair)
            thought = self._thought(state, found, alarm.elapsed)
        return Choice(thought.pv[0], thought)

    def _allowance(self, turn: Turn) -> tuple[float | None, float | None]:
        """A move's fair share of a clock that is ours to spend, and the most that it may take."""
        options, fair = self._options, turn.budget()
        if fair is None or turn.time_left is None:
            unlimited = options.time is None and not self._fixed
            return None, DEFAULT_TIME if unlimited else options.time
        if options.time is not None and options.time <= fair:
            return None, options.time
        most = max(fair, min(fair * pacing.STRETCH, fair + (turn.time_left - 1) / 8))
        return None if self._fixed else fair, min(most, options.time or math.inf)

    def _search(self, turn: Turn, state: Words, alarm: Alarm, fair: float | None) -> Found:
        kernel, options = self._kernel, self._options
        spelt = {move: kernel.spell(state, move) for move in kernel.legal(state)}
        if not (moves := [move for move in spelt if spelt[move] in turn.legal]):
            raise BadInput(
                f"the kernel of {self.game.title} gives the moves {list(spelt.values())}, "
                f"but the rules give {list(turn.legal)}"
            )
        hurried = len(moves) == 1 and (turn.time_left is not None or not self._fixed)
        solvable = options.exact and options.nodes is None and len(moves) == len(spelt)
        cost = kernel.solve_seconds(state) if solvable else math.inf
        if hurried and turn.time_left is not None:
            cost = math.inf
        so_far = []
        for found in self._searcher.deepen(
            state,
            depth=options.depth,
            nodes=options.nodes,
            alarm=alarm,
            moves=moves,
            earlier=kernel.earlier(turn.state),
            noise=round(options.noise * UNIT),
            rng=turn.rng,
            remember=not self._fixed,
            survey=True,
        ):
            so_far.append(found)
            if cost < alarm.left and not found.exact:
                if found.nodes >= cost * _HINT_SHARE * _NODES_A_SECOND:
                    with Alarm(alarm.left * _SOLVER_SHARE, turn.cancelled) as patience:
                        if solved := self._solve(state, found, patience):
                            return solved
                    cost = math.inf
                continue
            if hurried and found.nodes >= _FORCED_NODES:
                break
            if fair is not None and alarm.elapsed >= fair * pacing.share(so_far, len(moves)):
                break
        return so_far[-1]

    def _solve(self, state: Words, found: Found, alarm: Alarm) -> Found | None:
        assert self._kernel.solve is not None
        end = ending(found.score)
        hint = Solution(end[0] if end else round(found.score / UNIT), found.line, found.depth)
        solution, nodes = self._kernel.solve(state, hint, alarm, self._options.threads)
        if solution is None:
            return None
        score = score_of(solution.outcome, solution.depth)
        return Found(score, list(solution.line), solution.depth, found.nodes + nodes, exact=True)

    def _thought(self, state: Words, found: Found, seconds: float) -> Thought:
        kernel, pv = self._kernel, self._kernel.spell_line(state, found.line)
        note = None if found.survey_depth == found.depth else f"at depth {found.survey_depth}"
        others = [
            Candidate(kernel.spell(state, move), self._shown(score), note=note)
            if self._shown(score) <= self._shown(found.score) or note is None
            else Candidate(kernel.spell(state, move), note="no better")  # as deeper search showed
            for move, score in found.survey
            if move != found.line[0]
        ]
        return Thought(
            score=self._shown(found.score),
            exact=found.exact,
            depth=found.depth,
            nodes=found.nodes,
            seconds=seconds,
            pv=pv,
            candidates=(Candidate(pv[0], self._shown(found.score)), *others)[:_CANDIDATES],
        )

    def _shown(self, score: int) -> float:
        end = ending(score)
        if end is None:
            return score / UNIT
        outcome, plies = end
        return outcome if self._kernel.margins else math.copysign(WIN - plies, outcome)


def _evaluation(kernel: Kernel, options: "Engine") -> Evaluation:
    name = options.eval or next(iter(kernel.evaluations))
    if name not in kernel.evaluations:
        known = ", ".join(kernel.evaluations)
        raise BadInput(f"option 'eval' must be one of {known}, not {name!r}")
    evaluation = kernel.evaluations[name]()
    if options.probcut is not None:
        evaluation = dataclasses.replace(evaluation, probcut=round(options.probcut * UNIT))
    if options.reductions is not None:
        evaluation = dataclasses.replace(evaluation, reductions=options.reductions)
    return evaluation
