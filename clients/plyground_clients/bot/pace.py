"""How many games to play at once, when the user has not said.

Agents that think get one game at a time, since more would change how well they play. Between
instant ones, a lone game mostly waits for the disk, and several can share each wait.
"""

import time
from collections.abc import Sequence

from plyground import Agent, Choice, Turn

_INSTANT_SECONDS = 0.0005
_MOST_AT_ONCE = 32
#: Fewer games are soon over anyway.
_WORTHWHILE = 50


def games_at_once(games: int, thinking: Sequence[float], share_of_clock: float = 0.0) -> int:
    """From the seconds that a sample of moves took, and how much of a clock a lone game needs."""
    # One move in ten may have been held up by a busy machine.
    slow = sum(seconds > _INSTANT_SECONDS for seconds in thinking)
    if games < _WORTHWHILE or slow >= len(thinking) / 10:
        return 1
    return max(1, int(1 / max(share_of_clock, 1 / _MOST_AT_ONCE)))


class Stopwatch(Agent):
    """Notes how long a prepared agent takes over each move."""

    def __init__(self, agent: Agent, laps: list[float]) -> None:
        self._agent, self._laps = agent, laps

    def choose(self, turn: Turn) -> str | Choice:
        began = time.perf_counter()
        try:
            return self._agent.choose(turn)
        finally:
            self._laps.append(time.perf_counter() - began)

    def close(self) -> None:
        self._agent.close()
