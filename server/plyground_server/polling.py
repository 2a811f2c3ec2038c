"""The reactor. On Linux it is Twisted's usual one, less a step that each read would pay for."""

# What is inherited from twisted.internet has no annotations.
# mypy: allow-untyped-calls

import sys
from typing import Any

from twisted.internet import main


def install() -> Any:
    if sys.platform == "linux" and "twisted.internet.reactor" not in sys.modules:
        from twisted.internet.epollreactor import EPollReactor

        class Reactor(EPollReactor):
            def doIteration(self, timeout: float | None) -> None:
                """Without naming each socket for the old log, which takes longer than a `recv`."""
                known, serve = self._selectables, self._doReadOrWrite
                for fd, event in self._poller.poll(-1 if timeout is None else timeout, len(known)):
                    if fd in known:
                        serve(known[fd], fd, event)

        main.installReactor(Reactor())
    from twisted.internet import reactor

    return reactor
