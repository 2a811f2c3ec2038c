"""Counts the connections of every port, and drops those that stall or hoard memory."""

# What is inherited from twisted.internet has no annotations.
# mypy: allow-untyped-calls

import socket
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from twisted.internet import main, tcp
from twisted.python.failure import Failure

from plyground.errors import Refused
from plyground_server.limits.buckets import Buckets
from plyground_server.limits.peers import Peer, peer_at
from plyground_server.limits.proxies import Proxies, read_header
from plyground_server.limits.quotas import REDIAL
from plyground_server.settings import Settings
from plyground_server.timebase import Timebase

_TICK = 0.25
#: This many connections at once may wait, for this long, to be told that there is no room.
_MOST_REFUSED, _REFUSED_WAIT = 64, 3.0
#: Descriptors that connections leave for the database, the house bots and those who are refused.
_KEPT_BACK = 64 + _MOST_REFUSED
#: A client is given time to read what it is sent at this many bytes a second.
SLOWEST_READER = 32_768


class Line(tcp.Server):
    """A connection's socket, whatever is spoken over it."""

    #: Why there is no room for it. It gets that as its first answer, and is closed.
    refusal: Refused | None = None
    #: Called instead of closing, when the client has shut its sending half.
    on_end: Callable[[], None] | None = None
    #: Called when all that was written has been sent.
    on_drain: Callable[[], None] | None = None

    def __init__(self, gate: "Gate", *arguments: Any) -> None:
        super().__init__(*arguments)
        self._gate = gate
        self.peer = gate.peer_at(str(self.client[0]))
        self._header = b"" if gate.expects_header(self.peer) else None
        gate.enter(self)

    def doRead(self) -> Any:
        return super().doRead() if self._header is None else self._read_header(self._header)

    def _read_header(self, start: bytes) -> Exception | None:
        """The header may be missing: commands on the proxy's own machine come without one."""
        try:
            # What follows the header stays in the socket, where TLS will look for it.
            data = self.socket.recv(self.bufferSize, socket.MSG_PEEK)
            if not data:
                return main.CONNECTION_DONE
            found = read_header(start + data)
            if found is None:
                self._header = start + self.socket.recv(len(data))
                return None
            host, length = found
            if length:
                self.socket.recv(length - len(start))
            elif start:
                return main.CONNECTION_LOST
        except BlockingIOError:
            return None
        except (OSError, ValueError):
            return main.CONNECTION_LOST
        self._header = None
        if host:
            self._gate.move(self, host)
        return None

    def unsent(self) -> int:
        return len(self.dataBuffer) - self.offset + self._tempDataLen

    def stopWriting(self) -> None:
        super().stopWriting()
        if self.on_drain:
            self.on_drain()

    def readConnectionLost(self, reason: Failure) -> None:
        if self.on_end:
            self.on_end()
        else:
            super().readConnectionLost(reason)

    def connectionLost(self, reason: Failure) -> None:
        self._gate.leave(self)
        self.on_end = self.on_drain = None
        self.dataBuffer, self._tempDataBuffer = b"", []  # now, and not when the collector comes
        super().connectionLost(reason)


class Gate:
    """An idle connection costs one entry here, and no timer."""

    def __init__(self, settings: Settings, timebase: Timebase) -> None:
        self._settings, self._timebase = settings, timebase
        self.proxies = Proxies(settings.proxies)
        #: How many connections the system allows, whoever they are from.
        self._capacity = _descriptors() - _KEPT_BACK
        self._lines: set[Line] = set()
        self._by_network: Counter[str] = Counter()
        self._refused: dict[Line, None] = {}
        #: By what is waited for, each line's deadline.
        self._due: dict[str, dict[Line, float]] = {"hello": {}, "input": {}, "output": {}}
        #: It goes by ticks, so that a server that was frozen blames nobody.
        self._clock, self._ticking = 0.0, False
        #: By address, the seconds that its large frames may take to decode, sound or not.
        self.decoding = Buckets(timebase, 0.5, 10, "large frames")
        self._held: dict[Line, int] = {}
        #: The bytes in all the buffers that `hold` has been told of.
        self.held = 0

    def __len__(self) -> int:
        return len(self._lines)

    # Counting

    def peer_at(self, host: str) -> Peer:
        return peer_at(host, self._settings.spare_loopback and not self._settings.proxies)

    def expects_header(self, peer: Peer) -> bool:
        return self._settings.proxy_protocol and peer.host in self.proxies

    def enter(self, line: Line) -> None:
        self._lines.add(line)
        self._by_network[line.peer.network] += 1
        self._expect_hello(line)
        self._judge(line)

    def move(self, line: Line, host: str) -> None:
        """Count a line under the address that a proxy gives for it."""
        if line in self._lines:
            self._uncount(line)
            line.peer = peer_at(host, spare_loopback=False)
            self._by_network[line.peer.network] += 1
            self._judge(line)

    def _judge(self, line: Line) -> None:
        if line.refusal or not (refusal := self._objection(line.peer)):
            return
        line.refusal, self._refused[line] = refusal, None
        self._expect_hello(line)
        if len(self._refused) > _MOST_REFUSED:
            self.drop(next(iter(self._refused)))

    def welcome(self, line: Line) -> None:
        """It has signed in, and may now be idle for as long as it likes."""
        line.refusal = None
        self._refused.pop(line, None)
        self.excuse(line, "hello")

    def renew(self, line: Line) -> None:
        """It has become a WebSocket, and must sign in like any new connection."""
        line.on_drain = None
        self.hold(line, 0)
        for what in self._due:
            self.excuse(line, what)
        self._expect_hello(line)

    def _expect_hello(self, line: Line) -> None:
        wait = self._settings.hello_wait
        self.excuse(line, "hello")
        self.expect(line, "hello", min(wait, _REFUSED_WAIT) if line.refusal else wait)

    def leave(self, line: Line) -> None:
        if line in self._lines:
            self.hold(line, 0)
            self._lines.remove(line)
            self._uncount(line)
            self._refused.pop(line, None)
            for due in self._due.values():
                due.pop(line, None)

    def drop(self, line: Line) -> None:
        self.leave(line)
        line.abortConnection()

    def _objection(self, peer: Peer) -> Refused | None:
        settings, count = self._settings, len(self._lines) - len(self._refused)
        if count > self._capacity or (count > settings.connections and not peer.spared):
            return Refused("unavailable", "the server has all the connections it can hold", REDIAL)
        most = settings.connections_an_address
        if self._by_network[peer.network] > most and not (peer.spared or peer.host in self.proxies):
            message = f"your address has {most} connections, the most that it may"
            return Refused("rate_limited", message, REDIAL)
        return None

    def _uncount(self, line: Line) -> None:
        self._by_network[line.peer.network] -= 1
        if not self._by_network[line.peer.network]:
            del self._by_network[line.peer.network]

    # Time

    def expect(self, line: Line, what: str, seconds: float) -> None:
        """Drop a line unless it is excused in time. A wait that has begun does not begin again."""
        if line in self._lines:
            self._due[what].setdefault(line, self._clock + _TICK + seconds)
            self._tick_later()

    def excuse(self, line: Line, what: str) -> None:
        self._due[what].pop(line, None)

    def _tick_later(self) -> None:
        if not self._ticking:
            self._ticking = True
            self._timebase.later(_TICK, self._tick)

    def _tick(self) -> None:
        self._clock += _TICK
        self._ticking = False
        for due in self._due.values():
            for line in [line for line, when in due.items() if when <= self._clock]:
                self.drop(line)
        if any(self._due.values()):
            self._tick_later()

    # Memory

    def hold(self, line: Line, size: int) -> None:
        """Note how much of a line's input and output is waiting in memory."""
        self.held -= self._held.pop(line, 0)
        if size and line in self._lines:
            self._held[line] = size
            self.held += size
            if self.held > self._settings.buffers:
                self._shed()

    def _shed(self) -> None:
        """Free a quarter, beginning with the address that holds most, however it spreads that."""
        by_network: Counter[str] = Counter()
        for line, size in self._held.items():
            by_network[line.peer.network] += size
        weights = {line: (by_network[line.peer.network], n) for line, n in self._held.items()}
        for line in sorted(weights, key=weights.__getitem__, reverse=True):
            if self.held > self._settings.buffers * 3 // 4:
                self.drop(line)


def _descriptors() -> int:
    """How many sockets this process can serve. The usual limit of 1,024 is raised if it may be."""
    if sys.platform == "win32":
        return 512  # of `select`
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 1 << 20 if hard == resource.RLIM_INFINITY else min(hard, 1 << 20)
    if sys.platform == "darwin":
        wanted = min(wanted, 1024)  # of `select`
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
        return wanted
    return soft
