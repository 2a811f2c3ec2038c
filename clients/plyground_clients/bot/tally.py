"""Adds up the results of a series of matches, by agent."""

from collections.abc import Container, Sequence
from statistics import fmean

from plyground._common.phrases import winners
from plyground._common.strength import sequential_test
from plyground.protocol import State, Trial


def _trial(results: Sequence[float], elo0: float, elo1: float) -> Trial:
    return Trial(elo0, elo1, *sequential_test(results, elo0, elo1))


class Tally:
    """Each list is in the order of `names`, the accounts that play."""

    def __init__(
        self, names: Sequence[str], *, paired: bool = False, sprt: tuple[float, float] | None = None
    ) -> None:
        self.names = list(names)
        #: Whether matches 0 and 1 are a pair, then 2 and 3, and so on.
        self.paired = (paired or sprt is not None) and len(names) == 2
        #: The sequential test as it stands, or as it stood when it was decided.
        self.trial = _trial([], *sprt) if sprt else None
        self._tested: list[float] = []
        self._untested = 0  # the first match of the next pair
        self._matches: dict[int, str] = {}
        self._points: dict[int, float] = {}  # of the first agent
        self.wins = [0] * len(names)
        self.forfeits = [0] * len(names)
        self.scores: list[list[float]] = [[] for _ in names]
        self.draws = 0
        self.aborted = 0
        #: False for a solo game that has only a score.
        self.can_be_won = len(names) > 1

    def add(self, number: int, state: State, forfeiters: Container[str] = ()) -> None:
        """Count a match by its last state. They may come in any order."""
        self._matches[number] = state.match
        self._count(number, state)
        self._test()
        for agent, name in enumerate(self.names):
            self.forfeits[agent] += name in forfeiters

    @property
    def decided(self) -> bool:
        return bool(self.trial and self.trial.decision)

    def _test(self) -> None:
        """Pairs are taken in the order of their start, or short games would have more say."""
        while self.trial and not self.decided:
            pair = self._untested, self._untested + 1
            if not all(number in self._matches for number in pair):
                return
            self._untested += 2
            if all(number in self._points for number in pair):
                self._tested.append(fmean(self._points[number] for number in pair))
                self.trial = _trial(self._tested, self.trial.elo0, self.trial.elo1)

    def _count(self, number: int, state: State) -> None:
        result = state.result
        assert result is not None
        if result.reason == "aborted":
            self.aborted += 1
            return
        self.can_be_won |= result.won is not None
        first = best[0] if len(best := winners(result)) == 1 else None
        self.draws += first is None and len(self.names) > 1
        self._points[number] = (
            0.5 if first is None else float(state.players[first] == self.names[0])
        )
        for agent, name in enumerate(self.names):
            seat = state.players.index(name)
            self.scores[agent].append(result.scores[seat])
            self.wins[agent] += seat == first

    @property
    def matches(self) -> list[str]:
        return [match for _, match in sorted(self._matches.items())]

    @property
    def results(self) -> list[float]:
        """The first of two agents' share of the points in each game, or in each whole pair."""
        points = self._points if len(self.names) == 2 else {}
        if not self.paired:
            return list(points.values())
        return [(points[n] + points[n + 1]) / 2 for n in points if n % 2 == 0 and n + 1 in points]

    @property
    def mean_scores(self) -> list[float | None]:
        return [fmean(scores) if scores else None for scores in self.scores]

    @property
    def best_scores(self) -> list[float | None]:
        return [max(scores, default=None) for scores in self.scores]
