"""The keyboard and the screen. Typed lines and network events meet here, for one thread to take."""

import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Self

from rich.cells import chop_cells
from rich.console import Console as Screen

from plyground import Dropped, Resumed
from plyground.protocol import Event
from plyground_clients.lineup import pick
from plyground_clients.wording import clean

_PROMPT = "> "
_ERASE_LINE = "\r\x1b[K"
_ERASE_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"
# Scroll if need be, push the prompt's row down, write in the gap, and return to the prompt.
_ABOVE_PROMPT = "\x1bD\x1b[A\x1b7\r\x1b[L{}\x1b8\x1b[B"


class Leave(Exception):
    """The user has quit, or their input has ended."""


class Arrival(NamedTuple):
    """An event, with the number of the connection that it came by."""

    source: int
    event: Event | Dropped | Resumed


class Console:
    """A line is read only when one is wanted, so a piped script plays the same way every time.

    As a context manager it ends quietly on `Leave`.
    """

    def __init__(self) -> None:
        self._screen = screen = Screen()
        self.interactive = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
        self._ansi = self.interactive and not (screen.is_dumb_terminal or screen.legacy_windows)
        self._changed = threading.Condition()
        self._arrivals: deque[Arrival] = deque()
        self._lines: deque[str | None] = deque()  # None is the end of input
        self._reading = False

    def say(self, *texts: str) -> None:
        """Print plain text, above whatever the user is halfway through typing."""
        rows = [clean(row) for text in texts for row in text.split("\n")]
        with self._changed:
            if self._reading and self._ansi:
                width = self._screen.width
                rows = [part for row in rows for part in chop_cells(row, width) or [""]]
                _write("".join(map(_ABOVE_PROMPT.format, rows)))
            elif self._reading and self.interactive:
                _write("\n".join(["", *rows, _PROMPT]))
            else:
                _write("".join(f"{row}\n" for row in rows))

    def clear(self) -> None:
        """Put all that was shown or typed out of the next player's sight."""
        with self._changed:
            _write(_ERASE_SCREEN_AND_SCROLLBACK if self._ansi else "\n" * self._screen.height)
            _write(_PROMPT if self._reading else "")

    def listener(self, source: int) -> Callable[[Event | Dropped | Resumed], None]:
        """Where a connection should hand in its events."""
        return partial(self._arrive, source)

    def next(self, *, typing: bool) -> Arrival | str:
        """The next event or, if `typing` is wanted, the next line."""
        with self._changed:
            if typing and not self._arrivals:
                self._request_line()
            self._wait_until(lambda: self._arrivals or (typing and self._lines))
            return self._arrivals.popleft() if self._arrivals else self._take_line()

    def ask(self, question: str) -> str:
        """The answer to a question. Events wait meanwhile."""
        self.say(question)
        with self._changed:
            self._request_line()
            self._wait_until(lambda: self._lines)
            answer = self._take_line()
        if answer.lower() in ("q", "quit", "exit"):
            raise Leave
        return answer

    def confirm(self, question: str, default: bool = True) -> bool:
        while answer := self.ask(f"{question} [{'Y/n' if default else 'y/N'}]").lower():
            if answer in ("y", "yes", "n", "no"):
                return answer.startswith("y")
        return default

    def choose(self, question: str, choices: Sequence[str]) -> int:
        """Offer a menu, and return the index of the choice. Enter takes the first."""
        self.say(question, *(f"  {n}. {choice}" for n, choice in enumerate(choices, 1)))
        while answer := self.ask(f"Type 1 to {len(choices)}, or Enter for 1."):
            if (index := pick(answer, choices)) is not None:
                return index
        return 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        if self._reading and self.interactive:
            _write(_ERASE_LINE if self._ansi else "\n")
        return kind is Leave

    def _arrive(self, source: int, event: Event | Dropped | Resumed) -> None:
        with self._changed:
            self._arrivals.append(Arrival(source, event))
            self._changed.notify()

    def _wait_until(self, ready: Callable[[], object]) -> None:
        # On Windows, Ctrl-C cannot interrupt a wait that has no timeout.
        while not self._changed.wait_for(ready, timeout=0.25):
            pass

    def _request_line(self) -> None:
        if not (self._reading or self._lines):
            self._reading = True
            _write(_PROMPT if self.interactive else "")
            threading.Thread(target=self._read_line, name="keyboard", daemon=True).start()

    def _read_line(self) -> None:
        try:
            # Unbuffered, since a thread that holds the buffer's lock aborts Python's shutdown.
            with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keyboard:
                line = keyboard.readline().decode(sys.stdin.encoding, errors="replace")
        except (OSError, AttributeError):  # standard input is closed
            line = ""
        with self._changed:
            self._lines.append(line.strip() if line else None)
            self._reading = not line  # at the end of input, the prompt stays where it was
            self._changed.notify()

    def _take_line(self) -> str:
        if (line := self._lines[0]) is None:
            raise Leave
        self._lines.popleft()
        return line


def _write(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()
