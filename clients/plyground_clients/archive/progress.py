"""Shows that a long job is getting on."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from plyground_clients.wording import clean

T = TypeVar("T")


def progress(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    """Count on standard error: in one line on a terminal, and now and then in a log."""
    in_place = sys.stderr.isatty()
    pause = 0.2 if in_place else 5.0
    due, line = time.monotonic() + 2 * pause, ""
    try:
        for done, item in enumerate(items, 1):
            yield item
            if time.monotonic() >= due:
                due = time.monotonic() + pause
                line = f"{clean(label)}: {done:,}" + (f" of {total:,}" if total else " so far")
                print(line, end="\r" if in_place else "\n", file=sys.stderr, flush=True)
    finally:
        if in_place and line:
            print(" " * len(line), end="\r", file=sys.stderr, flush=True)
