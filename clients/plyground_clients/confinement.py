"""What a child process does to itself before it runs code that may misbehave."""

import io
import os
import sys
from contextlib import suppress
from typing import IO


def take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """From now on, standard input is empty and standard output goes to the log."""
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(2, 1)
    for stream in (sys.stdout, sys.stderr):
        assert isinstance(stream, io.TextIOWrapper)
        stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)

    def let_go() -> None:
        """A fork that kept the pipes would hide this process's death."""
        for pipe in (orders, replies):
            os.dup2(nothing, pipe.fileno())

    if sys.platform != "win32":
        os.register_at_fork(after_in_child=let_go)
    return orders, replies


def limit_memory(megabytes: int) -> None:
    """Have the system refuse more, where it can, and write no core file."""
    if sys.platform != "win32":
        import resource

        for kind, most in ((resource.RLIMIT_DATA, megabytes << 20), (resource.RLIMIT_CORE, 0)):
            with suppress(ValueError, OSError):  # there is a lower limit already
                resource.setrlimit(kind, (most, most))
