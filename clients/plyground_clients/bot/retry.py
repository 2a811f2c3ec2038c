"""Repeats a request until the server answers it."""

import threading
from collections.abc import Callable
from typing import TypeVar

from plyground import Disconnected, PlygroundError, Refused

T = TypeVar("T")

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
