"""Lets coroutines take turns at a thing with a name."""

from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from twisted.internet.defer import Deferred

from plyground_server.timebase import Timebase


class Locks:
    """A lock costs nothing while it is free, and a long queue does not deepen the stack."""

    def __init__(self, timebase: Timebase) -> None:
        self._timebase = timebase
        self._queues: dict[str, deque[Deferred[None]]] = {}

    @asynccontextmanager
    async def hold(self, name: str) -> AsyncIterator[None]:
        if name in self._queues:
            self._queues[name].append(turn := Deferred[None]())
            await turn
        queue = self._queues.setdefault(name, deque())
        try:
            yield
        finally:
            if queue:
                self._timebase.later(0, queue.popleft().callback, None)
            else:
                del self._queues[name]
