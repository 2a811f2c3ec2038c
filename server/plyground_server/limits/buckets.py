"""Token buckets: so much at once, and as much again in each period."""

import math
from collections.abc import Hashable

from plyground.errors import Refused
from plyground_server.timebase import Timebase

#: Beyond this many keys, the half that have been quiet for longest are forgotten.
_MOST_KEYS = 50_000
_FIRST_SWEEP = 64
#: Forgives the rounding of floats.
_SLACK = 1e-6


class Buckets:
    """A bucket of `size` tokens for each key, which fills from empty in `period` seconds.

        tries = Buckets(timebase, 5, 60, "wrong passwords")
        tries.take(peer.network)  # the sixth in a row is refused: "too many wrong passwords; ..."

    A bucket is one number, the time at which it will be full. A full one is not kept at all.
    """

    def __init__(self, timebase: Timebase, size: float, period: float, what: str) -> None:
        self._now, self._what = timebase.elapsed, what
        self._period, self._interval = period, period / size
        self._full_at: dict[Hashable, float] = {}
        self._sweep_at = _FIRST_SWEEP

    def wait(self, key: Hashable, cost: float = 1) -> float:
        """Seconds until there are that many tokens, to the millisecond above; 0 if there are."""
        short = self._full_at.get(key, -math.inf) + self._span(cost) - self._period - self._now()
        return math.ceil(short * 1000) / 1000 if short > _SLACK else 0.0

    def check(self, key: Hashable, cost: float = 1) -> None:
        """Refuse, with the time to wait, unless there are that many tokens. It takes none."""
        if wait := self.wait(key, cost):
            message = f"too many {self._what}; try again in {math.ceil(wait)} s"
            raise Refused("rate_limited", message, wait)

    def take(self, key: Hashable, cost: float = 1) -> None:
        self.check(key, cost)
        self.charge(key, cost)

    def charge(self, key: Hashable, cost: float = 1) -> None:
        """Take tokens for what has been done already, down to an empty bucket."""
        now = self._now()
        full_at = max(self._full_at.pop(key, now), now) + self._span(cost)
        self._full_at[key] = min(full_at, now + self._period)
        if len(self._full_at) > self._sweep_at:
            self._sweep(now)

    def refund(self, key: Hashable, cost: float = 1) -> None:
        if key in self._full_at:
            self._full_at[key] -= self._span(cost)

    def __len__(self) -> int:
        return len(self._full_at)

    def _span(self, cost: float) -> float:
        """What costs more than a whole bucket takes a whole one, or it could never be had."""
        return min(cost * self._interval, self._period)

    def _sweep(self, now: float) -> None:
        used = [(key, at) for key, at in self._full_at.items() if at > now]
        self._full_at = dict(used[-_MOST_KEYS // 2 :])
        self._sweep_at = max(_FIRST_SWEEP, 2 * len(self._full_at))
