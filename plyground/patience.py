"""Sends a request again when the server says that a short wait will let it through."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

from plyground.errors import Disconnected, PlygroundError, Refused
from plyground.protocol import Chat, Gesture, Move, Password, Ping, Request, Solve

#: Of a longer wait than this, the caller is told instead.
_LONGEST_WAIT = 10.0
#: These are worth nothing late, or have a person behind them who should hear why not.
_SENT_ONCE = (Move, Ping, Chat, Password, Solve)


def short_wait(error: BaseException | None) -> float | None:
    if isinstance(error, Refused) and error.code == "rate_limited":
        wait = error.retry_after
        return wait if wait is not None and 0 < wait <= _LONGEST_WAIT else None
    return None


class Patience:
    """Refused requests go again one by one, in order, and later ones queue behind them."""

    def __init__(self, send: Callable[[Request[Any]], Future[Any]], closed: threading.Event):
        self._send, self._closed = send, closed
        self._lock = threading.Lock()
        self._queue: deque[tuple[Request[Any], Future[Any]]] = deque()

    def send(self, request: Request[Any]) -> Future[Any]:
        if isinstance(request, _SENT_ONCE):
            return self._send(request)
        outcome: Future[Any] = Future()
        outcome.set_running_or_notify_cancel()
        with self._lock:
            if self._queue and not isinstance(request, Gesture):
                self._queue.append((request, outcome))
                return outcome
        self._send(request).add_done_callback(partial(self._answered, request, outcome))
        return outcome

    def _answered(self, request: Request[Any], outcome: Future[Any], reply: Future[Any]) -> None:
        if wait := short_wait(reply.exception()):
            with self._lock:
                self._queue.append((request, outcome))
                if len(self._queue) == 1:
                    threading.Thread(target=self._repeat, args=(wait,), daemon=True).start()
        elif error := reply.exception():
            outcome.set_exception(error)
        else:
            outcome.set_result(reply.result())

    def _repeat(self, wait: float) -> None:
        more = True
        while more:
            request, outcome = self._queue[0]
            try:
                if self._closed.wait(wait):
                    raise Disconnected("the connection is closed")
                settle = partial(outcome.set_result, self._send(request).result())
            except PlygroundError as error:
                if wait := short_wait(error) or 0.0:
                    continue
                settle = partial(outcome.set_exception, error)
            with self._lock:
                self._queue.popleft()
                more, wait = bool(self._queue), 0.0
            settle()
