"""An entrant's scorecard, kept up game by game so that standings never go through all the games."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from plyground_server.match.events import Occupant
from plyground_server.tournament.outcomes import Outcome

_COLUMNS = {"crash": "crashes", "illegal": "illegal", "timeout": "timeouts", "absent": "absent"}


@dataclass
class Sums:
    """Some of an entrant's games."""

    games: int = 0
    points: float = 0.0
    #: The game's own scores, where it gave any.
    total: float = 0.0
    #: Games without such a score: through no fault of the entrant's, and through its fault.
    excused: int = 0
    forfeited: int = 0

    def add(self, outcome: Outcome, seat: int, points: float) -> None:
        self.games += 1
        self.points += points
        if outcome.scored:
            self.total += outcome.scores[seat]
        elif outcome.lapses[seat] or outcome.scores[seat] < max(outcome.scores):
            self.forfeited += 1
        else:
            self.excused += 1

    @property
    def mean(self) -> float:
        scored = self.games - self.excused - self.forfeited
        return self.total / scored if scored else 0.0


@dataclass
class Card:
    occupant: Occupant
    withdrawn: bool = False
    overall: Sums = field(default_factory=Sums)
    #: By the opponent's account.
    against: defaultdict[int, Sums] = field(default_factory=lambda: defaultdict(Sums))
    #: The same for tie-breaks, where a game that was not played counts as one against oneself.
    faced: defaultdict[int, Sums] = field(default_factory=lambda: defaultdict(Sums))
    #: By the columns of a `Placing`.
    counts: Counter[str] = field(default_factory=Counter)
    ms: int = 0
    #: Its share of the points in each game of two that was played, or in each whole pair.
    results: list[float] = field(default_factory=list)

    def add(self, outcome: Outcome, table: Sequence[int]) -> None:
        me = self.occupant.account
        seat = table.index(me)
        points = outcome.points(seat)
        self.overall.add(outcome, seat, points)
        self.counts[_column(outcome, seat)] += 1
        self.ms += outcome.ms
        if outcome.reason == "bye":
            self.faced[me].add(outcome, seat, points)
        for other, rival in enumerate(table):
            if rival != me:
                taken = outcome.takes(seat, other)
                self.against[rival].add(outcome, seat, taken)
                self.faced[rival if outcome.played else me].add(outcome, seat, taken)


def _column(outcome: Outcome, seat: int) -> str:
    scores, lapse = outcome.scores, outcome.lapses[seat]
    if outcome.reason in ("bye", "aborted"):
        return "byes" if outcome.reason == "bye" else "other"
    if outcome.reason == "walkover":
        return "absent" if lapse else "wins"
    if len(scores) == 1:
        return (
            _COLUMNS[lapse]
            if lapse
            else {True: "wins", False: "losses", None: "other"}[outcome.won]
        )
    if scores[seat] < max(scores):
        return _COLUMNS[lapse] if lapse else "losses"
    return "wins" if scores.count(scores[seat]) == 1 else "draws"
