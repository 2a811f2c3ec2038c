"""Single keys from a terminal, without Enter."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

#: Waits at most so many seconds, and returns what was typed.
Keys = Callable[[float], str]


def has_keyboard() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty()


@contextmanager
def keyboard() -> Iterator[Keys]:
    """The right arrow comes as `>`."""
    if not has_keyboard():
        yield _nothing
    elif sys.platform == "win32":
        import msvcrt

        def read_console(seconds: float) -> str:
            key = msvcrt.getwch() if msvcrt.kbhit() else _nothing(seconds)
            return ">" * (msvcrt.getwch() == "M") if key in ("\0", "\xe0") else key

        yield read_console
    else:
        import re
        import select
        import termios
        import tty

        def read(seconds: float) -> str:
            if not select.select([sys.stdin], [], [], seconds)[0]:
                return ""
            typed = os.read(sys.stdin.fileno(), 64).decode(errors="ignore") or "q"
            return re.sub(r"\x1b[\[O][\d;]*(.)", lambda arrow: ">" * (arrow[1] == "C"), typed)

        settings = termios.tcgetattr(sys.stdin)
        try:
            tty.setcbreak(sys.stdin)
            yield read
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, settings)


def _nothing(seconds: float) -> str:
    time.sleep(seconds)
    return ""
