"""Shows a match's states one after another, slowly enough to follow.

A bot may answer in a millisecond, or roll a die five times. Shown as they came, its moves would
cut each other short.
"""

from collections import deque
from collections.abc import Container

from plyground.protocol import State

#: Seconds that a move stays on show before the next.
_UNHURRIED, _HURRIED = 0.55, 0.2
#: With a clock running, the most moves that the picture may be behind.
_MOST_BEHIND = 2
#: In a real-time game, a longer batch of ticks is shown as a cut.
LONGEST_GLIDE = 12


class Reel:
    def __init__(self, own_seats: Container[int], live: bool, tick: float | None = None) -> None:
        """If `live`, every state is shown at once, as a race needs.

        With a `tick`, a bot that is quicker than real time is shown at the game's own pace.
        """
        self._own_seats, self._tick = own_seats, tick
        self._live = live
        self._waiting: deque[State] = deque()
        self._shown: State | None = None
        self._until = 0.0

    @property
    def behind(self) -> bool:
        return bool(self._waiting)

    @property
    def until(self) -> float:
        """When the state on show has had its time."""
        return self._until

    def add(self, state: State) -> None:
        if self._waiting and self._waiting[-1].ply == state.ply:
            self._waiting.pop()
        self._waiting.append(state)
        while state.clock and len(self._waiting) > _MOST_BEHIND:
            self._waiting.popleft()

    def skip(self) -> None:
        """Go straight to the newest state."""
        while len(self._waiting) > 1:
            self._waiting.popleft()
        self._until = 0.0

    def wait(self, now: float) -> float | None:
        """Seconds until `take` has a state, or None if none is waiting."""
        if not self._waiting:
            return None
        state, shown = self._waiting[0], self._shown
        own = any(played.seat in self._own_seats for played in state.last)
        if self._live or shown is None or state.ply <= shown.ply or own:
            return 0.0
        return max(0.0, self._until - now)

    def take(self, now: float) -> State | None:
        if self._live:
            self.skip()
        if self.wait(now) != 0:
            return None
        state = self._waiting.popleft()
        if self._shown and state.ply != self._shown.ply:
            if self._tick:  # a frame that comes a little late must not slow the game down
                began = self._until if now - self._until < self._tick else now
                self._until = began + self._tick * min(state.ply - self._shown.ply, LONGEST_GLIDE)
            else:
                self._until = now + (_HURRIED if state.clock else _UNHURRIED)
        self._shown = state
        return state
