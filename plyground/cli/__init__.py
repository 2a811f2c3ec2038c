"""The `plyground` command. Each subcommand is a plugin: a function for Typer, or a `Typer`."""

import errno
import os
import sys
from contextlib import suppress
from difflib import get_close_matches
from importlib.metadata import version

from plyground.cli.overview import overview
from plyground.cli.usage import HELP_FLAGS, Misuse
from plyground.errors import PlygroundError, conceal, unknown


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")  # a name must not crash an ASCII terminal
    try:
        status = _run(sys.argv[1:])
        sys.stdout.flush()
    except PlygroundError as error:
        status = _complain(str(error), 2 if isinstance(error, Misuse) else 1)
    except KeyboardInterrupt:
        status = 130
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.ENOSPC):
            raise
        with suppress(OSError):  # it may have been another file's trouble
            sys.stdout.flush()
        # Python flushes once more on its way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 141 if error.errno == errno.EPIPE else _complain("the disk is full", 1)
    if status:
        sys.exit(status)


def _run(arguments: list[str]) -> int:
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:], "--help"]
    name, *rest = arguments or ["--help"]
    if name in HELP_FLAGS:
        print(overview())
    elif name == "--version":
        print("plyground", version("plyground"))
    elif name.startswith("-"):
        if near := get_close_matches(name, ["--help", "--version"], 1, cutoff=0.75):
            raise Misuse(unknown("flag", name, near))
        raise Misuse("name the command before its flags; plyground --help lists the commands")
    else:
        from plyground.cli.running import run  # Typer takes as long to load as all the rest

        return run(name, rest)
    return 0


def _complain(message: str, status: int) -> int:
    print(f"error: {conceal(message)}", file=sys.stderr)
    return status
