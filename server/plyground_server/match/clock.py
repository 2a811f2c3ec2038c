"""The players' clocks, as an immutable value. Times are seconds; amounts are milliseconds."""

from collections.abc import Container
from typing import Self

from msgspec import Struct

from plyground.protocol import TimeControl


class Clock(Struct, frozen=True):
    """An untimed match has one too, with no `left`, to tell how long each move took."""

    #: What each seat had when its turn began.
    left: tuple[int, ...] | None
    increment: int
    #: In a race, all seats draw on the same time.
    shared: bool
    #: When each seat's clock began to run, or None while it is stopped. It may lie ahead.
    since: tuple[float | None, ...]

    @classmethod
    def set(cls, seats: int, control: TimeControl | None, shared: bool = False) -> Self:
        base, increment = (round(seconds * 1000) for seconds in control or (0, 0))
        left = (base,) * seats if control else None
        return cls(left, 0 if shared else increment, shared, (None,) * seats)

    def spent(self, seat: int, now: float) -> int:
        since = self.since[seat]
        return 0 if since is None or now < since else int((now - since) * 1000)

    def read(self, now: float) -> tuple[int, ...] | None:
        if self.left is None:
            return None
        return tuple([max(0, left - self.spent(seat, now)) for seat, left in enumerate(self.left)])

    def running(self, now: float) -> tuple[int, ...]:
        if self.left is None:
            return ()
        return tuple(
            [s for s, since in enumerate(self.since) if since is not None and since <= now]
        )

    def flag(self, seat: int) -> float | None:
        """When a seat will run out of time, if its clock is going."""
        since = self.since[seat]
        return None if since is None or self.left is None else since + self.left[seat] / 1000

    def punched(self, seat: int, ms: int, *, earned: bool = True) -> "Clock":
        """After a move that took `ms`. The seat's clock stops until `started` starts it again."""
        since, left, gain = self.since, self.left, self.increment if earned else 0
        if self.shared:
            left = left and tuple([max(0, each - ms) + gain for each in left])
            return Clock(left, self.increment, True, (None,) * len(since))
        if since[seat] is not None:  # in a replay, no clock runs
            since = (*since[:seat], None, *since[seat + 1 :])
        if left:
            rest = left[seat] - ms
            left = (*left[:seat], rest + gain if rest > 0 else gain, *left[seat + 1 :])
        return Clock(left, self.increment, False, since)

    def started(self, movers: Container[int], now: float, held: dict[int, float]) -> "Clock":
        """With the movers' clocks going and the others' stopped.

        A seat in `held` has not come back yet, and its clock waits until the time given there.
        """
        seats = range(len(self.since))
        if self.shared:
            everyone_held = len(held) == len(seats)
            held = dict.fromkeys(seats, min(held.values())) if everyone_held else {}
            movers = seats if movers else ()
        since: list[float | None] = []
        for seat, began in enumerate(self.since):
            if seat not in movers:
                began = None
            elif began is None or began > now:
                began = max(now, held.get(seat, now))
            since.append(began)
        return Clock(self.left, self.increment, self.shared, tuple(since))

    def without(self, seats: Container[int]) -> "Clock":
        """As if their turns had not begun. A shared clock is set back only for all of them."""
        since = tuple([None if s in seats else began for s, began in enumerate(self.since)])
        if self.shared and any(began is not None for began in since):
            return self
        return Clock(self.left, self.increment, self.shared, since)

    def stopped(self, left: tuple[int, ...] | None) -> "Clock":
        return Clock(left, self.increment, self.shared, (None,) * len(self.since))
