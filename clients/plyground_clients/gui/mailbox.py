"""The way from other threads to the main one, which alone touches pygame and the screens."""

import threading
from collections.abc import Callable
from functools import partial
from queue import Empty, SimpleQueue
from typing import TypeVar

from plyground import PlygroundError

T = TypeVar("T")
Failed = Callable[[PlygroundError], object]


class Mailbox:
    def __init__(self, complain: Failed) -> None:
        #: What is done with an error that nobody else wants.
        self.complain = complain
        self._calls: SimpleQueue[Callable[[], object]] = SimpleQueue()

    def post(self, call: Callable[[], object]) -> None:
        """From any thread: have the main one make this call, and then draw a frame."""
        self._calls.put(call)

    def work(
        self,
        job: Callable[[], T],
        then: Callable[[T], object] | None = None,
        failed: Failed | None = None,
    ) -> None:
        """Run a blocking job on a thread of its own, and then `then` or `failed` on the main."""

        def run() -> None:
            try:
                result = job()
            except PlygroundError as error:
                self.post(partial(failed or self.complain, error))
            except Exception as error:  # a plugin's, perhaps; whoever waits must still be told
                trouble = PlygroundError(f"something went wrong: {error!r}")
                self.post(partial(failed or self.complain, trouble))
                raise
            else:
                if then:
                    self.post(partial(then, result))

        threading.Thread(target=run, name="work", daemon=True).start()

    def deliver(self, timeout: float) -> bool:
        """Make the calls that are waiting, or that first come in time. Tell if there were any."""
        try:
            first = self._calls.get(timeout=timeout)
        except Empty:
            return False
        waiting = self._calls.qsize()  # a flood must not keep the window from drawing
        first()
        for _ in range(waiting):
            self._calls.get()()
        return True
