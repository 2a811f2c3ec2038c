"""Holds agents' processes to their limits, and sees to it that none outlives the command."""

import subprocess
import sys
import threading
from contextlib import suppress
from typing import TYPE_CHECKING, Self

from plyground import PlygroundError
from plyground_clients.tournament.isolation import families

if TYPE_CHECKING:
    from plyground_clients.tournament.isolation.process import AgentProcess

#: Time is counted in ticks, so that a suspended command or a sleeping laptop costs no agent a game.
TICK = 0.1


class Warden:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._wards: set[AgentProcess] = set()
        self._closed = threading.Event()
        self._sweeper = subprocess.Popen(
            [sys.executable, "-P", "-m", families.__name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            **families.APART,
        )
        threading.Thread(target=self._patrol, name="warden", daemon=True).start()

    def admit(self, ward: "AgentProcess") -> None:
        with self._lock:
            if not self._closed.is_set():
                self._wards.add(ward)
                self._tell(ward.pid)
                return
        ward.end()
        raise PlygroundError("the tournament is stopping")

    def release(self, ward: "AgentProcess") -> None:
        with self._lock:
            self._wards.discard(ward)
            self._tell(-ward.pid)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        try:
            for ward in self._roll():
                ward.end()
        finally:
            self._sweeper.communicate()

    def _roll(self) -> "list[AgentProcess]":
        with self._lock:
            return list(self._wards)

    def _tell(self, pid: int) -> None:
        assert self._sweeper.stdin
        with suppress(OSError, ValueError):
            self._sweeper.stdin.write(b"%+d\n" % pid)

    def _patrol(self) -> None:
        while not self._closed.wait(TICK):
            for ward in self._roll():
                ward.inspect()
