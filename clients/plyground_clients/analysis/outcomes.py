"""Counts how matches went for one seat."""

from msgspec import Struct

from plyground import Result
from plyground_clients.wording import UNSCORED


class Outcomes(Struct, kw_only=True):
    """`other` were aborted or unfinished, or solo games that have only a score."""

    games: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    other: int = 0
    #: The share of the points, a draw being half a win. None if no match had a result.
    score: float | None = None

    def add(self, result: Result, seat: int) -> None:
        self.games += 1
        scores = result.scores
        if result.reason in UNSCORED or (len(scores) == 1 and result.won is None):
            self.other += 1
            return
        if scores[seat] < max(scores) or result.won is False:
            self.losses += 1
        elif scores.count(scores[seat]) > 1:
            self.draws += 1
        else:
            self.wins += 1
        self.score = (self.wins + self.draws / 2) / (self.games - self.other)

    def cells(self) -> list[str]:
        """One for each of `HEADINGS`."""
        counts = self.games, self.wins, self.draws, self.losses
        return [*map(str, counts), "-" if self.score is None else f"{self.score:.0%}"]


HEADINGS = ("Games", "Won", "Drawn", "Lost", "Score")
