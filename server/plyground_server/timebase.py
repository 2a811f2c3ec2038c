"""The time that matches run on: it stands still while the server does."""

import time
from collections.abc import Callable
from typing import Any

from twisted.internet.base import DelayedCall

from plyground_server.polling import end_of_turn

_BEAT = 0.1
#: A silence this long cannot be an ordinary gap between beats.
_STALL = 0.25


class Timebase:
    """Seconds on the reactor's clock, less any stalls of the process and outages of the disk."""

    def __init__(self, reactor: Any, wall: Callable[[], float] = time.time) -> None:
        self._reactor = reactor
        #: The time of day, for the record only.
        self.wall = wall
        self.soon = end_of_turn(reactor)
        self._seen: float = reactor.seconds()
        self._lost = 0.0
        self.stopped = False
        self._reasons: set[object] = set()
        self.on_resume: Callable[[], None] = lambda: None
        self._beat()

    def now(self) -> float:
        seconds: float = self._reactor.seconds()
        if self.stopped or seconds - self._seen > _STALL:
            self._lost += seconds - self._seen
        self._seen = seconds
        return seconds - self._lost

    def elapsed(self) -> float:
        """Seconds with nothing left out, as a client that was told to wait counts them."""
        seconds: float = self._reactor.seconds()
        return seconds

    def stop(self, reason: object) -> None:
        self.now()
        self._reasons.add(reason)
        self.stopped = True

    def resume(self, reason: object) -> None:
        """Time goes on once every reason to stop it has been taken back."""
        self.now()
        self._reasons.discard(reason)
        self.stopped = bool(self._reasons)
        if not self.stopped:
            self.on_resume()

    def later(self, seconds: float, call: Callable[..., object], *args: object) -> DelayedCall:
        """After a stall this fires early by `now()`, so a deadline must be checked again."""
        delayed: DelayedCall = self._reactor.callLater(max(0.0, seconds), call, *args)
        return delayed

    def _beat(self) -> None:
        self.now()
        self.later(_BEAT, self._beat)
