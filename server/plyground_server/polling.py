"""The reactor. On Linux it is Twisted's usual one, with two short cuts that every move takes."""

# What is inherited from twisted.internet has no annotations.
# mypy: allow-untyped-calls

import logging
import sys
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from twisted.internet import main

log = logging.getLogger(__name__)

if sys.platform == "linux":
    from twisted.internet.epollreactor import EPollReactor

    class _Reactor(EPollReactor):
        def __init__(self) -> None:
            super().__init__()
            self._calls: deque[Callable[[], object]] = deque()
            #: `callLater(0)` would sift each through the timers of all the matches, and back.
            self.soon = self._calls.append

        def runUntilCurrent(self) -> None:
            super().runUntilCurrent()
            while self._calls:
                try:
                    self._calls.popleft()()
                except Exception:
                    log.exception("a call at the end of a turn failed")

        def doIteration(self, timeout: float | None) -> None:
            """Without naming each socket for the old log, which takes longer than a `recv`."""
            known, serve = self._selectables, self._doReadOrWrite
            for fd, event in self._poller.poll(-1 if timeout is None else timeout, len(known)):
                if fd in known:
                    serve(known[fd], fd, event)


def install() -> Any:
    if sys.platform == "linux" and "twisted.internet.reactor" not in sys.modules:
        main.installReactor(_Reactor())
    from twisted.internet import reactor

    return reactor


def end_of_turn(reactor: Any) -> Callable[[Callable[[], object]], object]:
    """How to have a reactor make a call once the rest of this turn has spoken."""
    return getattr(reactor, "soon", partial(reactor.callLater, 0))
