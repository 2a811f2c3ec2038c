"""Results on standard output, wherever they came from."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from threading import Event, Thread
from typing import Self

import msgspec

from plyground_clients.solving.results import Result

#: A flush for each result would cost as much as solving a Sudoku.
_FLUSH_SECONDS = 0.1


class Printer:
    """While it is open it alone has standard output: what a plugin prints goes to the error."""

    def __init__(self, json: bool) -> None:
        self.json, self.stream = json, sys.stdout
        #: Where pictures and other things that are not results may go.
        self.aside = sys.stderr if json else sys.stdout
        self._encoding = "utf-8" if json else self.stream.encoding
        self._redirect, self._closed = redirect_stdout(sys.stderr), Event()
        self._flusher = Thread(target=self._keep_flushing, name="flush", daemon=True)

    def result(self, result: Result, numbered: bool) -> None:
        if self.json:
            self.data(result.as_data())
        elif numbered:
            self.text(f"Instance {result.instance}\n{result.as_text()}\n")
        else:
            self.text(result.as_text())

    def data(self, value: object) -> None:
        self.stream.buffer.write(msgspec.json.encode(value) + b"\n")

    def text(self, text: str) -> None:
        self.stream.buffer.write(f"{text}\n".encode(self._encoding, "replace"))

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

    def __enter__(self) -> Self:
        self._redirect.__enter__()
        self._flusher.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._redirect.__exit__(None, None, None)
        self._closed.set()
        self._flusher.join()

    def _keep_flushing(self) -> None:
        with suppress(OSError):  # the next write fails too, and reports it
            while not self._closed.wait(_FLUSH_SECONDS):
                self.stream.buffer.flush()
