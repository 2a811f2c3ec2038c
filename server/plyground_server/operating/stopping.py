"""Stopping: take no more, commit and answer what was taken, hang up, and be gone within 5 s."""

import logging
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.error import ReactorNotRunning
from twisted.internet.task import deferLater

from plyground_server.operating import journal
from plyground_server.server import Farewell, Server
from plyground_server.tasks import spawn

log = logging.getLogger(__name__)

#: Seconds from the signal by which each step must be over. At the last, the process just ends.
_COMMITTED, _RELEASED, _HUNG_UP, _GONE = 2.5, 3.2, 3.7, 4.2
#: How long clients have to read our last words and hang up in turn.
_LAST_WORDS = 0.3


class Stopper:
    """Takes over the reactor's shutdown. `close_ports` stops further connections from coming."""

    def __init__(self, reactor: Any, server: Server, close_ports: Callable[[], None]) -> None:
        self._reactor, self._server, self._close_ports = reactor, server, close_ports
        self._began: float | None = None
        #: The exit status, should the process have to be ended by force.
        self.status = 0
        reactor.addSystemEventTrigger("before", "shutdown", self._start)
        reactor.callWhenRunning(self._catch_signals)

    def stop(self) -> None:
        with suppress(ReactorNotRunning):
            self._reactor.stop()

    def _catch_signals(self) -> None:
        signal.signal(signal.SIGTERM, self._hear)
        if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
            signal.signal(signal.SIGINT, self._hear)

    def _hear(self, *_: object) -> None:
        self._set_deadline()  # here already, since the reactor may be stuck in a plugin
        self._reactor.callFromThread(self.stop)

    def _set_deadline(self) -> None:
        if self._began is None:
            self._began = time.monotonic()
            watchdog = threading.Timer(_GONE, self._give_up)
            watchdog.daemon = True
            watchdog.start()

    def _give_up(self) -> None:
        """As safe as a crash, which is safe: nothing was acknowledged before it was stored."""
        log.warning("stopped without waiting any longer")
        journal.flush()
        os._exit(self.status)

    def _start(self) -> Deferred[None]:
        self._set_deadline()
        return Deferred.fromCoroutine(self._wind_down())

    async def _wind_down(self) -> None:
        server = self._server
        server.stopping = True
        self._close_ports()
        streams = [stream for door in server.doors for stream in door.streams]
        log.info("stopping", extra={"connections": len(streams)})
        server.house.close()
        for job in list(server.workshop.jobs.values()):
            job.stop("failed", "the server is stopping")
        busy = [stream for stream in streams if stream.busy]
        answered = await self._until(
            lambda: not (server.workshop.jobs or any(each.busy for each in busy)), _COMMITTED
        )
        # Writes are made in order, so this one waits for those that no request is waiting for.
        flushed = await self._finish([lambda: server.store.write(lambda _: None)], _COMMITTED)
        if not (answered and flushed):
            log.warning("some requests or writes are left unfinished, and unacknowledged")
        if not await self._finish(server.farewells, _RELEASED):
            log.warning("a step of the shutdown is left unfinished")
        for door in server.doors:
            door.close()
        limit = min(_HUNG_UP, self._elapsed() + _LAST_WORDS)
        await self._until(lambda: not any(door.streams for door in server.doors), limit)

    async def _finish(self, steps: list[Farewell], limit: float) -> bool:
        """Run them side by side, and tell whether they all ended in time."""
        ended: list[Farewell] = []

        async def run(step: Farewell) -> None:
            try:
                await step()
            finally:
                ended.append(step)

        for step in steps:
            spawn(run(step))
        return await self._until(lambda: len(ended) == len(steps), limit)

    async def _until(self, condition: Callable[[], bool], limit: float) -> bool:
        while not condition():
            await deferLater(self._reactor, 0.005)
            if self._elapsed() > limit:
                return condition()
        return True

    def _elapsed(self) -> float:
        assert self._began is not None
        return time.monotonic() - self._began
