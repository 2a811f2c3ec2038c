"""What the server counts as it runs, in plain numbers that cost next to nothing to keep."""

import logging
from bisect import bisect_left
from collections import defaultdict

from plyground_server.match.transcript import Transcript

log = logging.getLogger(__name__)

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0)
SIZES = (1, 2, 5, 10, 25, 50, 100, 250, 500, 1000, 5000)


class Spread:
    """How many values were at most each bound and above the one before, and how many above all."""

    def __init__(self, bounds: tuple[float, ...]) -> None:
        self.bounds, self.counts, self.sum = bounds, [0] * (len(bounds) + 1), 0.0

    def add(self, value: float) -> None:
        self.counts[bisect_left(self.bounds, value)] += 1
        self.sum += value


class Tally:
    def __init__(self) -> None:
        self.moves = 0
        self.requests: defaultdict[type, int] = defaultdict(int)
        #: By code.
        self.errors: defaultdict[str, int] = defaultdict(int)
        #: Matches that have ended, by reason.
        self.endings: defaultdict[str, int] = defaultdict(int)
        self.commit_seconds, self.commit_jobs = Spread(SECONDS), Spread(SIZES)
        self.lag = Spread(SECONDS)

    def note_change(self, before: Transcript, after: Transcript) -> None:
        """A change of a match has been committed."""
        if after.ply > before.ply:
            self.moves += after.ply - before.ply
        if after.result and not before.result:
            self.endings[after.result.reason] += 1
            fields = {
                "match": None if after.opened.private else after.id,  # its id is its key
                "game": after.opened.game,
                "players": after.names,
                "scores": after.result.scores,
                "reason": after.result.reason,
                "moves": after.ply,
            }
            log.info("match ended", extra=fields)

    def note_commit(self, jobs: int, seconds: float) -> None:
        """The writer's thread calls this, and is alone in changing these two."""
        self.commit_jobs.add(jobs)
        self.commit_seconds.add(seconds)
