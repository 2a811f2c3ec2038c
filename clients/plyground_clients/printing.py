"""What commands print: results as JSON, and remarks beside them."""

import os
import sys
from collections.abc import Callable
from functools import partial
from typing import BinaryIO


def say(text: str) -> None:
    """Tell the user how things are going, on standard error and in one piece."""
    sys.stderr.write(f"{text}\n")


def print_json(value: object) -> None:
    """Print one line of `--json` output, in UTF-8 whatever the terminal's encoding."""
    sys.stdout.flush()
    _write_json(sys.stdout.buffer, value)


def reserve_stdout() -> Callable[[object], None]:
    """Keep standard output for the returned `print_json`, while a user's agent runs.

    From now on all else goes to standard error, even from a C library or a child process.
    """
    sys.stdout.flush()
    reserved = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return partial(_write_json, reserved)


def _write_json(stream: BinaryIO, value: object) -> None:
    import msgspec

    stream.write(msgspec.json.encode(value) + b"\n")
    stream.flush()
