"""An outside program that is spoken to in lines of text, and that never outlives us."""

import os
import shlex
import shutil
import subprocess
import sys
import threading
import time
import weakref
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, Full, Queue, SimpleQueue
from typing import IO

from plyground import BadInput, PlygroundError

#: Debian keeps engines here, which is often missing from PATH.
_GAMES = "/usr/games", "/usr/local/games"
_LONGEST_LINE = 1 << 16
_POLL = 0.02
_GRACE_SECONDS = 0.5
#: Waits for the end of its input, which comes however we end, and then kills its process group.
_WARDEN = "/bin/sh", "-c", "read -r never; kill -s KILL 0"

Process = subprocess.Popen[bytes]


class Gone(PlygroundError):
    """The program has exited, or has stopped answering."""


class Silent(Gone):
    """The time for an answer is up, or it is no longer wanted."""


class NoProgram(BadInput):
    """The program is not installed."""


def find_program(command: str) -> list[str]:
    """The words of a command, split as a shell would, with the program's whole path."""
    try:
        words = [word.strip('"') for word in shlex.split(command, posix=sys.platform != "win32")]
    except ValueError as error:
        raise BadInput(f"cannot read the command {command!r}: {error}") from None
    if not words or "\0" in command:
        raise BadInput(f"{command!r} is not a command")
    name, folders = os.path.expanduser(words[0]), [*os.get_exec_path(), *_GAMES]  # noqa: PTH111
    if not (path := shutil.which(name, path=os.pathsep.join(folders))):
        if os.path.isfile(name):  # noqa: PTH113 - a Path would raise for a name that is too long
            advice = "make it executable and give its path, or name its interpreter first"
            raise BadInput(f"the file {name!r} cannot be run as it is: {advice}")
        raise NoProgram(f"there is no program {name!r} to run: install it, or give its path")
    return [path, *words[1:]]


class Program:
    """With `echo`, what it writes to standard error is passed on to ours."""

    def __init__(self, words: list[str], *, echo: bool = False) -> None:
        self.name = Path(words[0]).name
        self._process, self._warden = _start(words)
        self._outbox: SimpleQueue[bytes] = SimpleQueue()
        self._lines: Queue[bytes] = Queue(1000)
        self._last_words: deque[bytes] = deque(maxlen=3)
        process, closed = self._process, threading.Event()
        #: Ends the program. It is also called when we exit, or are collected.
        self.close = weakref.finalize(self, _end, process, self._warden, self._outbox, closed)
        _in_background(_feed, process.stdin, self._outbox)
        _in_background(_relay, process.stdout, self._lines, closed)
        self._listener = _in_background(_tail, process.stderr, self._last_words, echo)

    def write(self, line: str) -> None:
        """It never waits, even for a program that has stopped reading."""
        self._outbox.put(f"{line}\n".encode())

    def read(self, deadline: float, cancelled: threading.Event | None = None) -> str:
        """The next line, without its ending. `deadline` is by `time.monotonic`."""
        while time.monotonic() < deadline and not (cancelled and cancelled.is_set()):
            try:
                line = self._lines.get(timeout=_POLL)
            except Empty:
                if self._process.poll() is not None:
                    _dismiss(self._warden)  # or a child of its own could hold the output open
                continue
            if not line:
                raise self._exited()
            return line.decode(errors="replace").rstrip("\r\n").removeprefix("\ufeff")
        raise Silent(f"{self.name} did not answer in time")

    def _exited(self) -> Gone:
        self.close()
        self._listener.join(_GRACE_SECONDS)
        said = " ".join(b" ".join(self._last_words.copy()).decode(errors="replace").split())
        code = self._process.returncode or 0
        how = f"was ended by signal {-code}" if code < 0 else f"exited with status {code}"
        return Gone(f"{self.name} {how}, saying {said[-300:]!r}" if said else f"{self.name} {how}")


def _start(words: list[str]) -> tuple[Process, Process | None]:
    """The program, in the process group of a warden. That ends it, and all that it has started."""
    pipe, nowhere, warden = subprocess.PIPE, subprocess.DEVNULL, None
    try:
        if sys.platform != "win32":
            warden = subprocess.Popen(
                _WARDEN, stdin=pipe, stdout=nowhere, stderr=nowhere, process_group=0
            )
        group = warden.pid if warden else None
        process = subprocess.Popen(words, stdin=pipe, stdout=pipe, stderr=pipe, process_group=group)
    except OSError as error:
        _dismiss(warden)
        raise BadInput(f"cannot run {words[0]}: {error.strerror}") from None
    return process, warden


def _dismiss(warden: Process | None) -> None:
    if warden and warden.stdin:
        warden.stdin.close()
        warden.wait()


def _in_background(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, name="program", daemon=True)
    thread.start()
    return thread


def _feed(sink: IO[bytes], outbox: SimpleQueue[bytes]) -> None:
    """Write each line, up to an empty one. If the program has gone, reading will show it."""
    with suppress(OSError), sink:
        while line := outbox.get():
            sink.write(line)
            sink.flush()


def _relay(output: IO[bytes], lines: Queue[bytes], closed: threading.Event) -> None:
    """Pass on each line, and then an empty one for the end."""
    with output:
        while True:
            line = output.readline(_LONGEST_LINE)
            while not closed.is_set():
                with suppress(Full):
                    lines.put(line, timeout=_POLL)
                    break
            if not line:
                return


def _tail(errors: IO[bytes], last_words: deque[bytes], echo: bool) -> None:
    with errors:
        while line := errors.readline(_LONGEST_LINE):
            last_words.append(line)
            if echo:
                with suppress(OSError, ValueError):
                    print(line.decode(errors="replace"), end="", file=sys.stderr, flush=True)


def _end(
    process: Process, warden: Process | None, outbox: SimpleQueue[bytes], closed: threading.Event
) -> None:
    closed.set()
    outbox.put(b"")
    with suppress(subprocess.TimeoutExpired):
        process.wait(_GRACE_SECONDS)
    _dismiss(warden)
    process.kill()
    process.wait()
