"""Repeats a request until the server answers it."""

import threading
from collections.abc import Callable
from typing import TypeVar

from plyground import Connection, Disconnected, PlygroundError, Refused
from plyground.protocol import Ok, Request

T = TypeVar("T")
R = TypeVar("R", bound=Ok)

#: Refusals that mean "ask again later".
PASSING = ("unavailable", "rate_limited")
_RETRY_SECONDS = 0.1


class Unwanted(PlygroundError):
    """The request stopped mattering before it was answered."""


def insist(call: Callable[[], T], unwanted: threading.Event | None = None) -> T:
    """Make a request that is safe to repeat, for as long as the server is away or busy."""
    unwanted = unwanted or threading.Event()
    while not unwanted.is_set():
        try:
            return call()
        except Disconnected:
            unwanted.wait(_RETRY_SECONDS)
        except Refused as refusal:
            if refusal.code not in PASSING:
                raise
            unwanted.wait(refusal.retry_after or _RETRY_SECONDS)
    raise Unwanted("the bot stopped before the server answered")


def send_ahead(
    server: Connection, request: Request[R], unwanted: threading.Event | None = None
) -> Callable[[], R]:
    """Send a request now, so that several can share a wait. Call the result to `insist` on it."""
    sent = [server.send(request)]
    return lambda: insist(lambda: (sent.pop() if sent else server.send(request)).result(), unwanted)
