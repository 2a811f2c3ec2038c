"""An outside program that is spoken to in lines of text, and that never outlives us."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections import deque
from contextlib import suppress
from pathlib import Path
from queue import Empty, Full, Queue
from typing import IO

from plyground import BadInput, PlygroundError

#: Debian keeps engines here, which is often missing from PATH.
_GAMES = "/usr/games", "/usr/local/games"
_LONGEST_LINE = 1 << 16
_POLL = 0.02
_GRACE_SECONDS = 0.5


class Gone(PlygroundError):
    """The program has exited, or has stopped answering."""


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
        raise BadInput(f"there is no program {name!r} to run: install it, or give its path")
    return [path, *words[1:]]


class Program:
    def __init__(self, words: list[str]) -> None:
        self.name = Path(words[0]).name
        pipe = subprocess.PIPE
        try:  # in a session of its own, so that whatever it starts can be ended with it
            self._process = subprocess.Popen(
                words, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            raise BadInput(f"cannot run {words[0]}: {error.strerror}") from None
        self._lines: Queue[bytes] = Queue(1000)
        self._last_words: deque[bytes] = deque(maxlen=3)
        closed = threading.Event()
        #: Ends the program. It is also called when we exit, or are collected.
        self.close = weakref.finalize(self, _end, self._process, closed)
        output, errors = self._process.stdout, self._process.stderr
        threading.Thread(target=_relay, args=(output, self._lines, closed), daemon=True).start()
        self._listener = threading.Thread(
            target=_tail, args=(errors, self._last_words), daemon=True
        )
        self._listener.start()

    def write(self, line: str) -> None:
        assert self._process.stdin is not None
        try:
            self._process.stdin.write(f"{line}\n".encode())
            self._process.stdin.flush()
        except OSError:
            raise self._exited() from None

    def read(self, deadline: float, cancelled: threading.Event) -> str:
        """The next line, without its ending. `deadline` is by `time.monotonic`."""
        while time.monotonic() < deadline and not cancelled.is_set():
            with suppress(Empty):
                if not (line := self._lines.get(timeout=_POLL)):
                    raise self._exited()
                return line.decode(errors="replace").rstrip("\r\n")
        raise Gone(f"{self.name} did not answer in time")

    def _exited(self) -> Gone:
        self.close()
        self._listener.join(_GRACE_SECONDS)
        said = " ".join(b" ".join(self._last_words.copy()).decode(errors="replace").split())
        status = f"{self.name} exited with status {self._process.returncode}"
        return Gone(f"{status}, saying {said[-300:]!r}" if said else status)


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


def _tail(errors: IO[bytes], last_words: deque[bytes]) -> None:
    with errors:
        while line := errors.readline(_LONGEST_LINE):
            last_words.append(line)


def _end(process: "subprocess.Popen[bytes]", closed: threading.Event) -> None:
    closed.set()
    assert process.stdin is not None
    with suppress(OSError):
        process.stdin.close()
    with suppress(subprocess.TimeoutExpired):
        process.wait(_GRACE_SECONDS)
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
