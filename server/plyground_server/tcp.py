"""Carries the protocol over TCP."""

import socket
from typing import Any

from twisted.internet.protocol import Factory, Protocol

from plyground.errors import Refused
from plyground.wire import Frames, Oversized
from plyground_server.conversation import Conversation
from plyground_server.limits.peers import peer_at
from plyground_server.server import Server

#: How long a client that is being sent away has to read why.
LINGER = 2.0
#: A client whose network has vanished is noticed within a minute, and not the usual two hours.
_KEEP_ALIVE = {
    "TCP_KEEPIDLE": 30,
    "TCP_KEEPINTVL": 10,
    "TCP_KEEPCNT": 3,
    "TCP_USER_TIMEOUT": 60_000,
}


class Stream(Protocol):
    """One TCP connection. All that it is sent in a turn of the reactor goes out in one write.

    Another framing replaces `_feed`, `_take` and `send`, and keeps the rest.
    """

    transport: Any

    def __init__(self, door: "Door", guests: bool = True) -> None:
        self._door = door
        self._conversation = Conversation(door.server, self, self._resume, guests)
        self._frames = Frames()
        self._outbox: list[bytes] = []
        self._unsent = 0
        self._open = True
        self.congested = False
        self._reading = True

    def connectionMade(self) -> None:
        self._door.streams.add(self)
        self._conversation.peer = peer_at(self.transport.getPeer().host, spare_loopback=True)
        self.transport.setTcpNoDelay(True)
        self.transport.setTcpKeepAlive(True)
        for name, value in _KEEP_ALIVE.items():
            if hasattr(socket, name):
                self.transport.socket.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
        # As a pull producer, we are resumed each time the transport has sent all that it held.
        self.transport.registerProducer(self, streaming=False)

    def connectionLost(self, reason: object = None) -> None:
        self._open, self._outbox = False, []
        self._door.streams.discard(self)
        self._conversation.end()

    @property
    def busy(self) -> bool:
        """Whether a request awaits its reply."""
        return self._conversation.busy

    # Reading

    def dataReceived(self, data: bytes) -> None:
        if self._open:
            self._feed(data)
            self._read()

    def _feed(self, data: bytes) -> None:
        self._frames.feed(data)

    def _take(self) -> bytes | bytearray | None:
        return self._frames.take()

    def _read(self) -> None:
        conversation = self._conversation
        try:
            while conversation.ready and (body := self._take()) is not None:
                conversation.hear(body)
        except Oversized as error:
            conversation.refuse(None, Refused("bad_request", str(error)))
            self.close()
        if not conversation.ready and self._reading:
            self._reading = False
            self.transport.pauseProducing()

    def _resume(self) -> None:
        if not self._reading and self._open:
            self._reading = True
            self.transport.resumeProducing()
            self._read()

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
        if self.congested and self._unsent > self._door.server.settings.backlog:
            self._drop()  # it loses nothing: a client that comes back is sent whole states

    def flush(self) -> None:
        if self.congested or not self._outbox:
            return
        data = b"".join(self._outbox)
        self._outbox, self._unsent = [], 0
        # The transport is empty, so we may write past it. Its own way costs three system calls.
        sent = self.transport.writeSomeData(data)
        if sent != len(data):
            self.congested = True
            self.transport.write(data[sent:] if isinstance(sent, int) else data)

    def close(self) -> None:
        """Closing while the client still sends would reset the line and lose our last words."""
        if self._open:
            self.transport.write(b"".join(self._outbox))
            self._open, self._outbox = False, []
            self.transport.unregisterProducer()
            self.transport.loseWriteConnection()
            self._door.server.timebase.later(LINGER, self._drop)

    def _drop(self) -> None:
        self._open, self._outbox = False, []
        self.transport.abortConnection()

    def resumeProducing(self) -> None:
        self.congested = False
        self.flush()

    def stopProducing(self) -> None:
        self._open = False


class Door(Factory):
    noisy = False
    #: What its streams are, for the metrics.
    kind = "tcp"

    def __init__(self, server: Server) -> None:
        self.server = server
        self.streams: set[Stream] = set()
        self._unflushed: list[Stream] = []

    def buildProtocol(self, addr: object) -> Stream:
        return Stream(self)

    def close(self) -> None:
        for stream in list(self.streams):
            stream.close()

    def flush_soon(self, stream: Stream) -> None:
        if not self._unflushed:
            self.server.timebase.later(0, self._flush)
        self._unflushed.append(stream)

    def _flush(self) -> None:
        streams, self._unflushed = self._unflushed, []
        for stream in streams:
            stream.flush()
