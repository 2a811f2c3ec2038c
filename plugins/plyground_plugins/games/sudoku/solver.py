"""The fast Sudoku solver."""

from collections.abc import Generator
from typing import TYPE_CHECKING, Any

from plyground import Attempt, Outcome, Problem, Solver, Step
from plyground_plugins.games.sudoku.grid import NAMES, Answer
from plyground_plugins.games.sudoku.problem import SudokuProblem

if TYPE_CHECKING:
    from plyground_plugins.games.sudoku.bands.native import Search

#: Sweeps between two looks at the clock: a millisecond or two.
_STRETCH = 20_000


class Bitboard(Solver[str, Answer]):
    """Sweeps singles and locked candidates off vector bitboards, and guesses when they run out."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._idle: list[Search] = []

    @classmethod
    def objection(cls, problem: Problem[Any, Any]) -> str | None:
        return None if isinstance(problem, SudokuProblem) else "it solves only Sudoku"

    def prepare(self, problem: Problem[str, Answer]) -> None:
        search = self._search()
        search.begin(problem.example, 0)
        search.advance(1)
        self._idle.append(search)

    def solve(self, attempt: Attempt[str]) -> Generator[Step, None, Outcome[Answer]]:
        search = self._search()
        over = search.begin(
            attempt.instance, 0 if attempt.watched or attempt.expired() else _STRETCH
        )
        if attempt.watched:
            over = yield from _narrate(search, attempt)
        while not (over or attempt.expired()):
            over = search.advance(_STRETCH)
        attempt.counters["nodes"], attempt.counters["backtracks"] = search.guesses, search.dead_ends
        grids = search.solutions()
        self._idle.append(search)
        if not grids:
            return Outcome("none" if over else "gave up")
        return Outcome("solved" if over else "gave up", Answer(grids, over and len(grids) == 1))

    def _search(self) -> "Search":
        """Arrays take about as long to make as a puzzle does to solve, so they are used again."""
        if self._idle:
            return self._idle.pop()
        from plyground_plugins.games.sudoku.bands.native import Search

        return Search()


def _narrate(search: "Search", attempt: Attempt[str]) -> Generator[Step, None, bool]:
    """The same search, a sweep at a time. A `prune` has no subject, and lists all that went."""
    guesses: list[tuple[str, int]] = []
    shown = [search.candidates(0)]
    while not attempt.expired():
        over = search.advance(1)
        attempt.counters["nodes"], attempt.counters["backtracks"] = search.guesses, search.dead_ends
        if over:
            return True
        depth = search.depth
        left = search.candidates(depth)
        if depth > len(guesses):
            ((cell, digit),) = shown[-1] - search.candidates(depth - 1)
            guesses.append((NAMES[cell], digit))
            shown.append(left)
            yield Step("try", *guesses[-1])
        elif depth < len(guesses):
            shown[-2:] = [left]
            yield Step("undo", *guesses[-1])
            yield Step("prune", *guesses.pop())
        elif gone := shown[-1] - left:
            shown[-1] = left
            yield Step("prune", None, [(NAMES[cell], digit) for cell, digit in sorted(gone)])
    return False
