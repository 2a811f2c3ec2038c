"""Servers as child processes, and what they use of the machine."""

import json
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress

import psutil

from plyground.home import cache_folder


class Host:
    """`with Host("--db=a.db") as host:` has it listening, and fails if it logs an error."""

    def __init__(self, *flags: str, program: Sequence[str] = ("-m", "plyground")) -> None:
        self._log = tempfile.TemporaryFile("w+")  # noqa: SIM115
        command = [sys.executable, *program, "serve", "--port=0", *flags]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=self._log, text=True
        )
        self.pid = self.process.pid

    def __enter__(self) -> "Host":
        if not (line := self.process.stdout.readline()):
            self._log.seek(0)
            sys.exit(f"the server did not start: {self._log.read()}")
        self.port = int(line.rpartition(":")[2])
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.communicate()
        with self._log as log:
            log.seek(0)
            lines = [line for line in log if '"level":"info"' not in line]
        if faults := [line for line in lines if '"level":"warning"' not in line]:
            sys.exit(f"the server logged {json.dumps(faults[:3])}")

    def megabytes(self) -> float:
        return psutil.Process(self.pid).memory_info().rss / 1e6


def cpu_seconds(pid: int) -> float:
    """With its children, living and dead."""
    process, total = psutil.Process(pid), 0.0
    for each in (process, *process.children()):
        with suppress(psutil.NoSuchProcess):
            total += sum(each.cpu_times()[:4])
    return total


def on_disk() -> tempfile.TemporaryDirectory[str]:
    """Not in the system's temporary folder, which may be memory and make syncing free."""
    cache_folder().mkdir(parents=True, exist_ok=True)
    return tempfile.TemporaryDirectory(dir=cache_folder())


def allow_sockets(count: int) -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if most != resource.RLIM_INFINITY and most < count + 200:
        sys.exit(f"this needs {count + 200:,} open files, and `ulimit -Hn` is {most:,}")
    resource.setrlimit(resource.RLIMIT_NOFILE, (count + 200, most))


def spread(latencies: Sequence[float]) -> str:
    ordered = sorted(latencies)
    median, p99 = (ordered[int(len(ordered) * share)] * 1000 for share in (0.5, 0.99))
    return f"median {median:.1f} ms, 99% under {p99:.1f} ms, slowest {ordered[-1] * 1000:.0f} ms"


def report(line: str) -> None:
    print(f"{line}  [load {os.getloadavg()[0]:.1f}]", flush=True)
