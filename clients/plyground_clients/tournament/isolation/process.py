"""One agent's process, seen from outside. Whatever it does comes back as an answer or an error."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

import msgspec
import psutil

from plyground import PlygroundError, Resignation
from plyground.agent import IllegalChoice
from plyground_clients.bot.failure import TooSlow
from plyground_clients.tournament.isolation import families, messages
from plyground_clients.tournament.isolation.log import Log
from plyground_clients.tournament.isolation.messages import Answer, Ask, Raised, Ready, Renew, Setup
from plyground_clients.tournament.isolation.warden import TICK, Warden

R = TypeVar("R", Ready, Answer)

_decode = msgspec.msgpack.Decoder(messages.Reply).decode
_ERRORS = {kind.__name__: kind for kind in (IllegalChoice, Resignation)}
#: Megabytes of output in one game. Taking in more would slow the other games down.
_FLOOD = 16
#: Ticks between the looks that cost more than a quick move does. A census reads every process.
_NOW_AND_THEN = 10
_LAST_WORDS_SECONDS = 0.5
#: Sets then come out in the same order in each run, and NumPy reserves no memory for each core.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}


@dataclass
class _Wait:
    """`is_overdue` is asked at each tick, with the seconds so far."""

    is_overdue: Callable[[float], bool]
    complaint: str
    ticks: int = 0


class AgentProcess:
    """For one thread at a time, besides the warden's. After an error it has ended."""

    def __init__(self, setup: Setup, folder: str, load_time: float, log: Log, warden: Warden):
        self._setup, self._load_time, self._log, self._warden = setup, load_time, log, warden
        self._wait: _Wait | None = None
        self._verdict: PlygroundError | None = None
        self._descendants: set[psutil.Process] = set()
        self._printed = self._ticks = 0
        self._ending = threading.Lock()
        environment = {**_ENVIRONMENT, **os.environ}
        environment.pop("PLYGROUND_TOKEN", None)
        try:
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.child"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=folder,
                env=environment,
                **families.APART,
            )
        except OSError as error:
            raise PlygroundError(f"cannot start its process in {folder}: {error}") from None
        self.pid, self._head = self._child.pid, psutil.Process(self._child.pid)
        self._scribe = threading.Thread(target=self._take_down, name="log", daemon=True)
        self._scribe.start()
        warden.admit(self)
        self.is_instant = self._get_ready(setup).instant

    @property
    def alive(self) -> bool:
        return self._verdict is None and self._child.poll() is None

    def ask(self, ask: Ask, is_overdue: Callable[[float], bool], complaint: str) -> Answer:
        return self._call(ask, Answer, _Wait(is_overdue, complaint))

    def renew(self) -> None:
        self._printed = 0
        self._get_ready(Renew())

    def inspect(self) -> None:
        """The warden's look, once a tick."""
        if (wait := self._wait) is None:
            return
        wait.ticks += 1
        self._ticks += 1
        if wait.ticks % _NOW_AND_THEN == 3:
            self._take_census()
        is_due = wait.ticks > 1 or self._ticks % _NOW_AND_THEN == 0
        if is_due and self._memory() > self._setup.megabytes << 20:
            self._stop(
                PlygroundError(f"it needed more than {self._setup.megabytes:,} MB of memory")
            )
        elif self._verdict:  # it was asked to go at the last tick
            self._stop(self._verdict)
        elif wait.is_overdue((wait.ticks - 1) * TICK) and wait is self._wait:
            self._verdict = TooSlow(wait.complaint)
            self._take_census()
            self._child.terminate()

    def end(self) -> None:
        """Leave nothing running or open. Twice is harmless."""
        with self._ending:
            assert self._child.stdin and self._child.stdout
            if self._child.stdout.closed:
                return
            families.end_family(self._head, self._descendants)
            self._child.wait()
            self._warden.release(self)
            self._scribe.join(_LAST_WORDS_SECONDS)
            for pipe in (self._child.stdin, self._child.stdout):
                with suppress(OSError):
                    pipe.close()

    def _get_ready(self, order: object) -> Ready:
        limit = self._load_time
        complaint = f"it took more than {limit:g} s to load"
        return self._call(order, Ready, _Wait(lambda seconds: seconds >= limit, complaint))

    def _call(self, order: object, expected: type[R], wait: _Wait) -> R:
        assert self._child.stdin and self._child.stdout
        self._wait = wait
        try:
            messages.write(self._child.stdin, order)
            reply = _decode(messages.read(self._child.stdout))
        except (EOFError, OSError, ValueError):
            reply = None
        finally:
            self._wait = None
        if isinstance(reply, expected) and self._verdict is None:
            return reply
        if reply is None:
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(_LAST_WORDS_SECONDS)
        status = self._child.returncode
        self.end()
        if self._verdict is None and isinstance(reply, Raised):
            raise _ERRORS.get(reply.kind, PlygroundError)(reply.report)
        raise self._verdict or PlygroundError(_manner_of_death(status))

    def _stop(self, verdict: PlygroundError) -> None:
        """Whoever waits for a reply then finds the pipe closed, and clears up."""
        self._verdict = self._verdict or verdict
        families.end_family(self._head, self._descendants)

    def _take_census(self) -> None:
        living = {each for each in self._descendants if each.is_running()}
        self._descendants = living.union(families.descendants(self._head))

    def _memory(self) -> int:
        resident = 0
        for member in (self._head, *self._descendants):
            with suppress(psutil.Error):
                resident += member.memory_info().rss
        return resident

    def _take_down(self) -> None:
        assert self._child.stderr
        with self._child.stderr as pipe:
            while output := os.read(pipe.fileno(), 1 << 16):
                self._log.printed(output)
                self._printed += len(output)
                if self._printed > _FLOOD << 20:
                    self._stop(PlygroundError(f"it printed more than {_FLOOD} MB in one game"))
                    return


def _manner_of_death(status: int | None) -> str:
    if status is None:
        return "its process broke the pipe that it answers through"
    if status < 0:
        return f"its process was ended by a signal: {signal.strsignal(-status)}"
    return f"its process exited with status {status}"
