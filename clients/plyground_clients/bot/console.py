"""Output for commands that run a user's agent, which may print whatever it likes."""

import os
import sys
from collections.abc import Callable

import msgspec


def say(text: str) -> None:
    """Tell the user how things are going, on standard error and in one piece."""
    sys.stderr.write(f"{text}\n")


def reserve_stdout() -> Callable[[object], None]:
    """Keep standard output for the returned function, which prints a line of JSON.

    From now on all else goes to standard error, even from a C library or a child process.
    """
    sys.stdout.flush()
    reserved = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr

    def print_json(value: object) -> None:
        reserved.write(msgspec.json.encode(value) + b"\n")
        reserved.flush()

    return print_json
