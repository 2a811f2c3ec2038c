"""The time that an agent has for one move."""

import math
from time import perf_counter

from plyground import TreeStep, Turn

#: Even on the last of its clock an agent can afford a glance, which beats moving blind.
GLANCE = 0.002


class Timer:
    """Runs from when it is made, for `wanted` seconds or as many as the clock can afford."""

    def __init__(self, turn: Turn, wanted: float | None = None) -> None:
        budget = turn.budget(wanted)
        self.limited = budget is not None
        self.seconds = math.inf if budget is None else max(budget, GLANCE)
        #: The turn's watcher, if it has one, with the timer stopped while it looks.
        self.watch = self._show if turn.watch else None
        self._cancelled, self._watcher = turn.cancelled, turn.watch
        self._started = perf_counter()

    def elapsed(self) -> float:
        return perf_counter() - self._started

    def expired(self) -> bool:
        """Whether the time is used up, or the answer is no longer wanted."""
        return perf_counter() - self._started > self.seconds or self._cancelled.is_set()

    def _show(self, step: TreeStep) -> None:
        assert self._watcher is not None
        stopped = perf_counter()
        self._watcher(step)
        self._started += perf_counter() - stopped
