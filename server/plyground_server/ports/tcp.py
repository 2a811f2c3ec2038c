"""Carries the protocol over TCP."""

import logging
import socket
import time
from collections import deque
from typing import Any

from twisted.internet.protocol import Factory, Protocol

from plyground.errors import Refused
from plyground.wire import LARGE, Frames, Oversized
from plyground_server.conversation import Conversation
from plyground_server.limits.gate import SLOWEST_READER
from plyground_server.server import Server
from plyground_server.switchboard import passer_by

log = logging.getLogger(__name__)

#: How long a client that is being sent away has to read why.
LINGER = 2.0
#: One connection's requests get this many seconds at a time, and all that are queued get this many
#: in a turn of the reactor. So a flood delays others little, over however many connections.
_SLICE, _QUEUE_SLICE = 0.001, 0.005
#: A slice that runs on for this long is counted against the address.
_OVERRUN = 0.02
#: A client whose network has vanished is noticed within a minute, and not the usual two hours.
_KEEP_ALIVE = {
    "TCP_KEEPIDLE": 30,
    "TCP_KEEPINTVL": 10,
    "TCP_KEEPCNT": 3,
    "TCP_USER_TIMEOUT": 60_000,
}
#: How a browser's request begins, read as a frame's length, and what it is told.
_GET = int.from_bytes(b"GET ")
_NO_PAGES = (
    b"HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n"
    b"This is Plyground's port for programs. Browsers use the one that serve --web-port opens.\n"
)


class Stream(Protocol):
    """One TCP connection. All that it is sent in a turn of the reactor goes out in one write.

    Another framing replaces `_feed`, `_unread`, `_step` and `send`, and keeps the rest.
    """

    transport: Any
    _linger: Any = None

    def __init__(self, door: "Door", guests: bool = True) -> None:
        self._door, self._gate = door, door.server.gate
        self._conversation = Conversation(door.server, self, self._resume, guests)
        self._frames = Frames()
        self._outbox: list[bytes] = []
        self._unsent = 0
        self._open = True
        self.congested = False
        #: The bytes that the transport was last left with, and that the gate was last told of.
        self._handed = self._held = 0
        self._reading = True
        #: Reading waits for its turn, or for some requests to be answered.
        self._in_queue = self._blocked = False
        #: Whether the rest of a request is overdue some time, and whether the client has finished.
        self._expected = self._ended = False

    def connectionMade(self) -> None:
        self._door.streams.add(self)
        self._conversation.line, self.transport.on_end = self.transport, self._end
        self.transport.setTcpNoDelay(True)
        self.transport.setTcpKeepAlive(True)
        for name, value in _KEEP_ALIVE.items():
            if hasattr(socket, name):
                self.transport.socket.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
        # As a pull producer, we are resumed each time the transport has sent all that it held.
        self.transport.registerProducer(self, streaming=False)

    def connectionLost(self, reason: object = None) -> None:
        self._open, self._outbox = False, []
        self._frames = Frames()
        if self._linger and self._linger.active():
            self._linger.cancel()
        self._door.streams.discard(self)
        # Without this cycle, we are freed at once and need not wait for a full collection.
        conversation, self._conversation = self._conversation, self._door.silence
        conversation.end()

    @property
    def busy(self) -> bool:
        """Whether a request awaits its reply."""
        return self._conversation.busy

    # Reading

    def dataReceived(self, data: bytes) -> None:
        if not self._open:
            return
        self._feed(data)
        if self._in_queue or self._blocked:
            self._reading = False
            self.transport.pauseProducing()
            self._hold()
        elif self._unread() > LARGE:
            self._await_turn()
        else:
            self._read()

    def _feed(self, data: bytes) -> None:
        self._frames.feed(data)

    def _unread(self) -> int:
        """How many bytes have arrived and are not yet part of a whole request."""
        return len(self._frames)

    def _step(self) -> bool:
        """Deal with the next thing that has arrived whole, and tell whether there was one."""
        body = self._frames.take()
        if body is not None:
            self._hear(body)
        return body is not None

    def _hear(self, body: bytes | bytearray) -> None:
        if self._expected:
            self._excuse()
        self._conversation.hear(body)

    def take_turn(self) -> None:
        if self._unread() <= LARGE or self.transport.peer.spared:
            self._read()
            return
        decoding, network = self._gate.decoding, self.transport.peer.network
        if self._open and (wait := decoding.wait(network, _OVERRUN)):
            self._door.server.timebase.later(wait, self._door.read_soon, self)
            return
        began = time.thread_time()
        self._read()
        if (spent := time.thread_time() - began) > _OVERRUN:
            decoding.charge(network, spent)

    def _read(self) -> None:
        """Answer what has arrived. What does not fit in one slice of time waits for its turn."""
        conversation, self._in_queue = self._conversation, False
        until = time.perf_counter() + _SLICE
        try:
            while self._open and conversation.ready and self._step():
                if time.perf_counter() > until:
                    self._await_turn()
                    return
        except Oversized as error:
            if error.size == _GET:
                self._queue(_NO_PAGES)
            else:
                conversation.refuse(None, Refused("bad_request", str(error)))
            self.close()
        if self._open:
            self._rest()

    def _await_turn(self) -> None:
        self._in_queue = True
        self._door.read_soon(self)
        self._hold()

    def _rest(self) -> None:
        self._blocked = not self._conversation.ready
        if self._reading and not (self._ended or self._held or self.congested or self._unread()):
            return  # as it is after nearly every read
        if self._ended:
            self._finish()
        elif not self._blocked:
            if not self._reading:
                self._reading = True
                self.transport.resumeProducing()
            if self._unread():
                self._expected = True
                self._gate.expect(self.transport, "input", self._door.server.settings.stall)
        self._hold()

    def _excuse(self) -> None:
        if self._expected:
            self._expected = False
            self._gate.excuse(self.transport, "input")

    def _resume(self) -> None:
        """A request has been answered."""
        if self._blocked and self._open and self._conversation.ready:
            self._blocked = False
            self._await_turn()
        elif self._ended:
            self._door.flush_soon(self)

    def _end(self) -> None:
        """The client will send no more, but may be waiting for its last replies."""
        self._ended = True
        if self._open:
            self._excuse()
            self._finish()
        else:
            self.transport.loseConnection()

    def _finish(self) -> None:
        waiting = self._in_queue or self._outbox or self.congested
        if self._open and not waiting and not self.busy:
            self.close()

    def _hold(self) -> None:
        size = self._unread() + (self._unsent + self._handed if self.congested else 0)
        if size != self._held:
            self._held = size
            self._gate.hold(self.transport, size)

    # Writing

    def send(self, body: bytes) -> None:
        self._queue(len(body).to_bytes(4) + body)

    def _queue(self, data: bytes) -> None:
        if not self._open:
            return
        if not self._outbox:
            self._door.flush_soon(self)
        self._outbox.append(data)
        self._unsent += len(data)
        if self.congested:
            if self._unsent > self._door.server.settings.backlog:
                self._drop()  # it loses nothing: a client that comes back is sent whole states
            else:
                self._hold()

    def flush(self) -> None:
        if self._outbox and not self.congested:
            self._write()
        if self._ended:
            self._finish()

    def _write(self) -> None:
        data = b"".join(self._outbox)
        self._outbox, self._unsent = [], 0
        # The transport is empty, so we may write past it. Its own way costs three system calls.
        sent = self.transport.writeSomeData(data)
        if sent != len(data):
            rest = data[sent:] if isinstance(sent, int) else data
            self.congested, self._handed = True, len(rest)
            self.transport.write(rest)
            wait = self._door.server.settings.stall + len(rest) / SLOWEST_READER
            self._gate.expect(self.transport, "output", wait)
            self._hold()

    def close(self) -> None:
        """Closing while the client still sends would reset the line and lose our last words."""
        if self._open:
            self.transport.write(b"".join(self._outbox))
            self._open, self._outbox = False, []
            self.transport.unregisterProducer()
            if self._ended:
                self.transport.loseConnection()
            else:
                self.transport.resumeProducing()
                self.transport.loseWriteConnection()
            self._linger = self._door.server.timebase.later(LINGER, self._drop)

    def _drop(self) -> None:
        self._open, self._outbox = False, []
        self.transport.abortConnection()

    def resumeProducing(self) -> None:
        self.congested = False
        self._gate.excuse(self.transport, "output")
        self.flush()
        self._hold()

    def stopProducing(self) -> None:
        self._open = False


class Door(Factory):
    noisy = False
    #: What its streams are, for the metrics.
    kind = "tcp"

    def __init__(self, server: Server) -> None:
        self.server = server
        self.streams: set[Stream] = set()
        #: What a stream that has been lost is left with.
        self.silence = Conversation(server, passer_by().link, lambda: None)
        self._unflushed: list[Stream] = []
        self._unread: deque[Stream] = deque()

    def buildProtocol(self, addr: object) -> Stream:
        return Stream(self)

    def close(self) -> None:
        for stream in list(self.streams):
            stream.close()

    def read_soon(self, stream: Stream) -> None:
        if not self._unread:
            self.server.timebase.later(0, self._read)
        self._unread.append(stream)

    def _read(self) -> None:
        until = time.perf_counter() + _QUEUE_SLICE
        while self._unread and time.perf_counter() < until:
            try:
                self._unread[0].take_turn()  # it stays, so that no second call is scheduled
            except Exception:
                log.exception("cannot read from a connection")
                self._unread[0].close()
            self._unread.popleft()
        if self._unread:
            self.server.timebase.later(0, self._read)

    def flush_soon(self, stream: Stream) -> None:
        if not self._unflushed:
            self.server.timebase.soon(self._flush)
        self._unflushed.append(stream)

    def _flush(self) -> None:
        streams, self._unflushed = self._unflushed, []
        for stream in streams:
            stream.flush()
