"""Runs Python's garbage collector in steps that are too short for a player to feel.

Left alone, it waits until more objects have been made than freed. A move frees about as many as it
makes, so it would wait until every match's objects were new, and then stop everyone to see them.
"""

import gc
import sys
from typing import Any

#: Seconds between looks at the young objects.
_STEP = 0.2
#: Every so many steps, it looks at all objects if their number has grown by this factor.
_STEPS, _GROWTH = 50, 1.5
_NEVER = 1 << 30


class Collector:
    def __init__(self, reactor: Any) -> None:
        self._reactor, self._steps = reactor, 0
        self._least = sys.getallocatedblocks()

    def start(self) -> None:
        """What is here now stays for good, so it need never be looked at again."""
        gc.freeze()
        gc.set_threshold(20_000, 1, _NEVER)  # for whatever makes much within one step
        gc.enable()
        self._reactor.callLater(_STEP, self._step)

    def _step(self) -> None:
        self._reactor.callLater(_STEP, self._step)
        self._steps += 1
        gc.collect(1)
        if self._steps % _STEPS == 0:
            blocks = sys.getallocatedblocks()
            self._least = min(self._least, blocks)
            if blocks > _GROWTH * self._least:
                gc.collect()
                self._least = sys.getallocatedblocks()
