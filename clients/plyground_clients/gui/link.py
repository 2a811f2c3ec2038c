"""A connection as the main thread sees it: nothing blocks, and every answer comes as a call."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from plyground import Connection, Disconnected, Dropped, PlygroundError, Refused, Resumed
from plyground.address import Address
from plyground.protocol import Event, Ok, Request, State, Unwatch, Watch
from plyground_clients.gui.mailbox import Failed, Mailbox

R = TypeVar("R", bound=Ok)
News = Event | Dropped | Resumed


@dataclass(frozen=True)
class _Errand:
    request: Request[Any]
    then: Callable[[Any], object] | None
    failed: Failed
    patient: bool


class Link:
    """One person's line to a server. Making one blocks, so leave that to `Mailbox.work`.

    It reconnects by itself. `hear` gets all of its news, on the main thread.
    """

    def __init__(
        self,
        mailbox: Mailbox,
        address: Address,
        name: str | None,
        hear: Callable[["Link", News], object],
    ) -> None:
        self._mailbox, self._hear = mailbox, hear
        self.online = True
        #: Why it has ended for good, if it has.
        self.lost: str | None = None
        #: The newest state of each match, and when it came by `time.monotonic`.
        self.states: dict[str, State] = {}
        self.arrived: dict[str, float] = {}
        self._watched: set[str] = set()
        self._held: list[_Errand] = []
        self._closed = False
        self._outbox: SimpleQueue[_Errand | None] = SimpleQueue()
        ready = threading.Event()

        def listen(news: News) -> None:
            ready.wait()
            mailbox.post(partial(self._take, news, time.monotonic()))

        #: For blocking calls, on other threads only.
        self.connection = Connection(address, name, scenes=True, reconnect=True, listener=listen)
        self.name = self.connection.name
        ready.set()
        threading.Thread(target=self._send_all, name="sender", daemon=True).start()

    def send(
        self,
        request: Request[R],
        then: Callable[[R], object] | None = None,
        failed: Failed | None = None,
        *,
        patient: bool = False,
    ) -> None:
        """Send requests in order. An error goes to `failed`, or else is shown as a toast.

        A `patient` request outlasts a lost connection or a busy server, by being sent again. That
        suits a read, and a move, which cites its `seq` and so cannot count twice.
        """
        self._outbox.put(_Errand(request, then, failed or self._mailbox.complain, patient))

    def watch(self, match: str, failed: Failed | None = None) -> None:
        """Follow a match, after a lost connection too."""
        self._watched.add(match)
        self.send(Watch(match), failed=failed, patient=True)

    def unwatch(self, match: str) -> None:
        self._watched.discard(match)
        self.send(Unwatch(match=match), failed=ignore)
        state = self.states.get(match)
        if state and (state.result or state.seat is None):
            del self.states[match], self.arrived[match]

    def close(self) -> None:
        self._closed = True
        self._outbox.put(None)
        self.connection.close()

    def _send_all(self) -> None:
        while errand := self._outbox.get():
            try:
                self.connection.send(errand.request).add_done_callback(partial(self._done, errand))
            except PlygroundError as error:
                self._mailbox.post(partial(errand.failed, error))

    def _done(self, errand: _Errand, reply: Future[Any]) -> None:
        self._mailbox.post(partial(self._settle, errand, reply))

    def _settle(self, errand: _Errand, reply: Future[Any]) -> None:
        error = reply.exception()
        if self._closed:
            return
        if not isinstance(error, PlygroundError):
            if errand.then:
                errand.then(reply.result())
        elif errand.patient and isinstance(error, Disconnected) and not self.online:
            self._held.append(errand)
        elif errand.patient and (pause := _pause_for(error)):
            timer = threading.Timer(pause, self._outbox.put, [errand])
            timer.daemon = True
            timer.start()
        else:
            errand.failed(error)

    def _take(self, news: News, when: float) -> None:
        if self._closed:
            return
        match news:
            case State(match=match):
                if match in self.states and news.seq < self.states[match].seq:
                    return
                self.states[match], self.arrived[match] = news, when
            case Dropped():
                self.online, self.lost = False, news.reason if news.final else None
            case Resumed():
                self.online, self.name = True, self.connection.name
                held, self._held = self._held, []
                for errand in held:
                    self._outbox.put(errand)
                unfinished = {match for match, state in self.states.items() if not state.result}
                for match in self._watched | unfinished:
                    self.send(Watch(match), failed=ignore)
        self._hear(self, news)


def ignore(error: PlygroundError) -> None:
    """The `failed` of a request whose failure is no news."""


def _pause_for(error: PlygroundError) -> float | None:
    if isinstance(error, Refused):
        return error.retry_after if error.code == "rate_limited" else None
    return 0.05 if isinstance(error, Disconnected) else None  # `Dropped` is on its way
