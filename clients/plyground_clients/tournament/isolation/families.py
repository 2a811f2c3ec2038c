"""Ends a process with all that it has started.

Run as a program, it is the sweeper. It reads `+PID` and `-PID` lines, and when its input ends, as
it does however the command dies, it ends the families that are still on its list.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import psutil

#: For `Popen`: a group of its own, which Ctrl-C does not reach and which can be ended as one.
APART: dict[str, Any] = {"start_new_session": True}
if sys.platform == "win32":
    APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}


def descendants(head: psutil.Process) -> list[psutil.Process]:
    with suppress(psutil.Error):
        return list(head.children(recursive=True))
    return []


def end_family(head: psutil.Process, known: Iterable[psutil.Process] = ()) -> None:
    """`known` are descendants that were seen earlier, and may have been orphaned since."""
    _kill(head, *descendants(head), *known)
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(head.pid, signal.SIGKILL)


def end_own_descendants() -> None:
    _kill(*descendants(psutil.Process()))


def _kill(*processes: psutil.Process) -> None:
    for process in processes:
        with suppress(psutil.Error):  # psutil also makes sure that the pid has not been reused
            process.kill()


def _sweep() -> None:
    heads: dict[int, psutil.Process] = {}
    for pid in map(int, sys.stdin):
        if pid < 0:
            heads.pop(-pid, None)
        else:
            with suppress(psutil.Error):
                heads[pid] = psutil.Process(pid)
    for head in heads.values():
        end_family(head)


if __name__ == "__main__":
    _sweep()
