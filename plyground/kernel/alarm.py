"""Stops native code, which holds no GIL and reads no clock, at a deadline."""

import math
import threading
import time
from typing import Self

import numpy as np

#: How often a cancellation is looked for.
_POLL = 0.02


class Alarm:
    """Rings when time is up or the answer is no longer wanted.

    with Alarm(turn.budget(), turn.cancelled) as alarm:
        search(state, alarm.address)    # which returns soon after is_set(address)
    """

    def __init__(
        self, seconds: float | None = None, cancelled: threading.Event | None = None
    ) -> None:
        self._flag = np.zeros(1, dtype=np.int64)
        self.address: int = self._flag.ctypes.data
        self._began = time.monotonic()
        self._seconds = math.inf if seconds is None else seconds
        self._cancelled = cancelled
        self._done = threading.Event()

    @property
    def rang(self) -> bool:
        return bool(self._flag[0])

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._began

    @property
    def left(self) -> float:
        return self._seconds - self.elapsed

    def ring(self) -> None:
        self._flag[0] = 1

    def __enter__(self) -> Self:
        if self._cancelled is not None or self._seconds < math.inf:
            threading.Thread(target=self._watch, name="alarm", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.ring()
        self._done.set()

    def _watch(self) -> None:
        while self.left > 0 and not (self._cancelled and self._cancelled.is_set()):
            if self._done.wait(min(_POLL, self.left)):
                return
        self.ring()
