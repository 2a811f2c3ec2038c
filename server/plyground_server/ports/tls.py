"""TLS beneath a TCP transport, so that what lies above it cannot tell the difference.

Twisted's own TLS wraps the protocol instead. It has no half-close, and polls a pull producer
without pause. Here a connection's protocol is built at once, as on a plain port, so its limits and
deadlines cover the handshake too.
"""

# What is inherited from twisted.internet has no annotations.
# mypy: allow-untyped-calls

import logging
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

from twisted.internet import tcp
from twisted.internet.main import CONNECTION_DONE, CONNECTION_LOST

from plyground.tls import HANDSHAKE

log = logging.getLogger(__name__)

#: With none read ahead, OpenSSL holds back nothing that the reactor would not be woken for.
_RECORD = 1 << 14


class SecureTransport(tcp.Server):
    """A client that does not begin with a handshake is sent `refusal`, in the clear."""

    socket: Any
    protocol: Any

    def __init__(self, context: Callable[[], ssl.SSLContext], refusal: bytes, *args: Any) -> None:
        self._context, self._refusal = context, refusal
        self._stage: Literal["new", "shaking", "open", "closing"] = "new"
        super().__init__(*args)

    def doRead(self) -> Any:
        try:
            if self._stage == "closing":  # unread input would turn our goodbye into a reset
                return None if self.socket.recv(1 << 16) else CONNECTION_DONE
            if self._stage != "open":
                return self._greet()
            data = self.socket.recv(_RECORD)
        except (ssl.SSLWantReadError, BlockingIOError):
            return None
        except OSError as error:
            log.debug("TLS failed", extra={"address": self.client[0], "error": str(error)})
            return CONNECTION_LOST
        if not data:
            return CONNECTION_DONE
        self.protocol.dataReceived(data)
        return None

    def _greet(self) -> Any:
        if self._stage == "new":
            first = self.socket.recv(1, socket.MSG_PEEK)
            if not first:
                return CONNECTION_DONE
            if first != HANDSHAKE:
                self.socket.send(self._refusal)
                self._closeWriteConnection()
                return None
            self._wrap()
        self.socket.do_handshake()  # our part of it fits in an empty socket's buffer
        self._stage = "open"
        self.startWriting()
        return None

    def _wrap(self) -> None:
        self.stopReading()  # a failure closes the socket, which the reactor must not be watching
        self.stopWriting()
        self.socket = self._context().wrap_socket(
            self.socket, server_side=True, do_handshake_on_connect=False
        )
        self.fileno, self._stage = self.socket.fileno, "shaking"
        self.startReading()

    def doWrite(self) -> Any:
        if self._stage == "open":
            return super().doWrite()
        self.stopWriting()  # what is written before the handshake ends waits for it
        return CONNECTION_DONE if self.disconnecting else None

    def writeSomeData(self, data: bytes) -> Any:
        """What is not taken must be offered again, which is also what OpenSSL asks."""
        sent, rest = 0, memoryview(data)[: self.SEND_LIMIT]
        try:
            while self._stage == "open" and sent < len(rest):
                sent += self.socket.send(rest[sent:])
        except (ssl.SSLWantWriteError, ssl.SSLWantReadError):
            pass
        except OSError:
            return CONNECTION_LOST
        return sent

    def _postLoseConnection(self) -> Any:
        self._closeWriteConnection()
        return CONNECTION_DONE

    def _closeWriteConnection(self) -> None:
        if self._stage == "open":
            with suppress(OSError):  # it says goodbye, and then fails to hear the answer
                self.socket.unwrap()
        self._stage = "closing"
        super()._closeWriteConnection()
