"""One client's request to solve something, and the process that works on it."""

import logging
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

import msgspec
from twisted.internet.base import DelayedCall
from twisted.internet.error import ProcessExitedAlready
from twisted.internet.protocol import ProcessProtocol

from plyground._common.orders import Order
from plyground.errors import Disconnected
from plyground.protocol import Progress, Solve
from plyground.wire import Frames, Oversized, pack, read_message
from plyground_server.rooms import new_id
from plyground_server.settings import Settings
from plyground_server.switchboard import Session
from plyground_server.timebase import Timebase

log = logging.getLogger(__name__)

#: A solver is asked to give up at the time limit, and killed this many seconds after it.
_LAST_CHANCE = 2.0
#: The pause after each read of a worker's output, which keeps a flood of it from matches' way.
_BREATH = 0.005
_LONGEST_LOG = 4000
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")


class Job(ProcessProtocol):
    transport: Any

    def __init__(
        self,
        session: Session,
        request: Solve,
        settings: Settings,
        timebase: Timebase,
        ended: Callable[["Job"], None],
    ) -> None:
        self.id, self.session, self._request = new_id(), session, request
        self._settings, self._timebase, self._ended = settings, timebase, ended
        self.content = bytearray()
        self.state: Literal["filling", "queued", "running", "ended"] = "filling"
        self._frames, self._log = Frames(), b""
        self._verdict: Progress | None = None
        self._limit: DelayedCall | None = None
        self._ahead = 0
        self._allow(settings.solver_setup, "the input did not all arrive in time")

    def enqueue(self) -> None:
        self.state = "queued"
        self._lift_limit()

    def wait(self, ahead: int) -> None:
        if ahead != self._ahead:
            self._ahead = ahead
            self.session.link.send(pack(Progress(job=self.id, status="queued", ahead=ahead)))

    def start(self, reactor: Any) -> None:
        self.state, settings = "running", self._settings
        self._allow(settings.solver_setup + settings.solver_time, self._too_long)
        command = [sys.executable, "-P", "-m", "plyground", "solve", self._request.problem, "-"]
        try:
            reactor.spawnProcess(
                self, sys.executable, [*command, "--supervised"], {**os.environ, **_ONE_THREAD}
            )
        except OSError:
            log.exception("cannot start a solver's process")
            self.processEnded(None)

    def stop(self, status: Literal["cancelled", "failed"], message: str = "") -> None:
        """Its place is free only once its process has gone."""
        self._verdict = self._verdict or Progress(job=self.id, status=status, message=message)
        if self.state == "running":
            self._kill()
        elif self.state != "ended":
            self._end(self._verdict)

    def connectionMade(self) -> None:
        """Standard input stays open: its end tells the worker that the server has gone."""
        settings = self._settings
        request = msgspec.structs.replace(self._request, input="", data=b"")
        limits = settings.solver_time, settings.solver_memory
        order = Order(self.id, request, bytes(self.content), *limits)
        self.transport.write(order.encode())
        self.content = bytearray()

    def outReceived(self, data: bytes) -> None:
        self._frames.feed(data)
        try:
            for body in self._frames:
                if self._verdict is None:
                    self._pass_on(body)
        except (Oversized, Disconnected):
            self.stop("failed", "the solver's process is out of order")
        self.transport.pauseProducing()
        self._timebase.later(_BREATH, self._read_on)

    def _pass_on(self, body: bytearray) -> None:
        news = read_message(body)
        if isinstance(news, Progress) and news.status in ("done", "failed"):
            self._verdict = news
        elif (
            isinstance(news, Progress) and news.seconds > self._settings.solver_time + _LAST_CHANCE
        ):
            self.stop("failed", self._too_long)
        else:
            self.session.link.send(bytes(body))

    def _read_on(self) -> None:
        """A client that reads slowly holds up its own worker, and nothing piles up here."""
        if self.state != "running":
            return
        if self.session.link.congested and self._verdict is None:
            self._timebase.later(10 * _BREATH, self._read_on)
        else:
            self.transport.resumeProducing()

    def errReceived(self, data: bytes) -> None:
        self._log = (self._log + data)[-_LONGEST_LOG:]

    def processEnded(self, reason: object) -> None:
        if self._verdict is None:
            log.warning("a solver's process died: %s", self._log.decode(errors="replace").strip())
        megabytes = self._settings.solver_memory
        died = f"the solver crashed; it may have needed more than the {megabytes:,} MB allowed"
        self._end(self._verdict or Progress(job=self.id, status="failed", message=died))

    @property
    def _too_long(self) -> str:
        return f"the solver did not stop at the server's limit of {self._settings.solver_time:g} s"

    def _kill(self) -> None:
        with suppress(ProcessExitedAlready):
            self.transport.signalProcess("KILL")
        self.transport.loseConnection()  # a child of the worker's may hold the pipes open

    def _allow(self, seconds: float, complaint: str) -> None:
        self._limit = self._timebase.later(seconds, self.stop, "failed", complaint)

    def _lift_limit(self) -> None:
        if self._limit and self._limit.active():
            self._limit.cancel()

    def _end(self, verdict: Progress) -> None:
        self.state = "ended"
        self._lift_limit()
        self._ended(self)
        self.session.link.send(pack(verdict))
