"""Results on standard output, wherever they came from."""

import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from threading import Event, Lock, Thread
from typing import Any, Self

import msgspec

from plyground import Attempt
from plyground_clients.solving.results import Result

#: A flush for each result would cost as much as solving a Sudoku.
_FLUSH_SECONDS, _MOST_WAITING = 0.1, 500
_LONG_SECONDS = 1.0


class Printer:
    """While it is open it alone has standard output: what a plugin prints goes to the error."""

    def __init__(self, json: bool) -> None:
        self.json, self.stream = json, sys.stdout
        #: Where pictures and other things that are not results may go.
        self.aside = sys.stderr if json else sys.stdout
        self._waiting: deque[bytes] = deque()
        self._failure: OSError | None = None
        self._encoding = "utf-8" if json else self.stream.encoding
        self._redirect, self._closed = redirect_stdout(sys.stderr), Event()
        self._writing = Lock()
        self._flusher = Thread(target=self._keep_flushing, name="flush", daemon=True)

    def result(self, result: Result, numbered: bool) -> None:
        if self.json:
            self.data(result.as_data())
        elif numbered:
            self.text(f"Instance {result.instance}\n{result.as_text()}\n")
        else:
            self.text(result.as_text())

    def data(self, value: object) -> None:
        self._put(msgspec.json.encode(value) + b"\n")

    def text(self, text: str) -> None:
        self._put(f"{text}\n".encode(self._encoding, "replace"))

    @contextmanager
    def status(self) -> Iterator[Callable[[str], object]]:
        """A line that says what is going on, if a person is waiting with nothing else to see."""
        if self.json or not sys.stderr.isatty():
            yield lambda text: None
            return
        from rich.console import Console
        from rich.text import Text

        with Console(stderr=True).status("") as line:
            yield lambda text: line.update(Text(text))

    @contextmanager
    def progress(self, attempt: Attempt[Any]) -> Iterator[None]:
        """The time and the counters of a search, once it proves long."""

        def keep_telling() -> None:
            if not ended.wait(_LONG_SECONDS):
                with self.status() as say:
                    while not ended.wait(_FLUSH_SECONDS):
                        counts = (f"{name} {n:,}" for name, n in dict(attempt.counters).items())
                        say(", ".join([f"{attempt.elapsed():.0f} s", *counts]))

        ended, teller = Event(), Thread(target=keep_telling, name="progress", daemon=True)
        teller.start()
        try:
            yield
        finally:
            ended.set()
            teller.join()

    def __enter__(self) -> Self:
        self._redirect.__enter__()
        self._flusher.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._redirect.__exit__(None, None, None)
        self._closed.set()
        self._flusher.join()
        self._flush()

    def _put(self, line: bytes) -> None:
        self._waiting.append(line)
        if len(self._waiting) >= _MOST_WAITING or self._failure:
            self._flush()

    def _flush(self) -> None:
        with self._writing:
            if self._failure:
                raise self._failure
            lines = [self._waiting.popleft() for _ in range(len(self._waiting))]
            self.stream.buffer.write(b"".join(lines))
            self.stream.buffer.flush()

    def _keep_flushing(self) -> None:
        try:
            while not self._closed.wait(_FLUSH_SECONDS):
                self._flush()
        except OSError as error:  # such as a closed pipe, which the next result will run into
            self._failure = error
