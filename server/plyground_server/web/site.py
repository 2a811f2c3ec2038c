"""HTTP itself: connections and their limits, and the headers that every response gets."""

# What is inherited from twisted.web has no annotations.
# mypy: allow-untyped-calls

import gzip
from functools import lru_cache
from io import BytesIO
from typing import Any

from twisted.web import http

from plyground.errors import Refused
from plyground.protocol import Error
from plyground.wire import frame
from plyground_server.limits.gate import SLOWEST_READER
from plyground_server.limits.peers import peer_at
from plyground_server.ports.tcp import LINGER, Door
from plyground_server.server import Server
from plyground_server.tasks import spawn
from plyground_server.web.answers import answer, header, plain, too_busy
from plyground_server.web.origins import Origins
from plyground_server.web.visit import Response

_MOST_BODY = 4096
_IDLE = 60
#: What a page and a download count as, in requests. These others, which are ready made, count one.
_PAGE_COST, _DOWNLOAD_COST = 5, 25
_READY_MADE = (b"/static/", b"/theme.css", b"/api/cover/", b"/healthz")
#: Below this size gzip saves no packet, and above it it would hold up the matches.
_WORTH_GZIP = range(1000, 1 << 18)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Vary": "Accept-Encoding",
    "X-Content-Type-Options": "nosniff",
}


class Site(Door):
    """The factory for the pages' port. Its `streams` are the WebSockets."""

    kind = "websocket"

    def __init__(self, server: Server, host: str, pages: bool = True) -> None:
        super().__init__(server)
        self._pages = pages
        #: Where those who bring frames here should have gone.
        self.protocol_port: int | None = None
        self.origins = Origins(server.settings, host)
        self.channels: set[_Channel] = set()

    def buildProtocol(self, addr: object) -> Any:
        return _Channel(self)

    async def answer(self, request: http.Request) -> Response | None:
        if (monitor := self.server.monitor) and request.method in (b"GET", b"HEAD"):
            path = request.uri.decode("latin-1").partition("?")[0]
            if response := await monitor.answer(path, is_public=self._pages):
                return response
        if not self._pages:
            return plain(404, "this port has only /healthz and /metrics")
        return await answer(self, self.origins, request)

    def misdirected(self) -> bytes:
        """The answer to a client that takes this for the protocol's port."""
        words = f"this port is for {'browsers' if self._pages else 'monitoring'}"
        if self.protocol_port:
            words += f"; other clients use the server's port {self.protocol_port}"
        return frame(Error(None, "bad_request", words))

    def close(self) -> None:
        super().close()
        for channel in list(self.channels):
            channel.loseConnection()

    def log(self, request: http.Request) -> None:
        """Keep no access log: the address of a private table is its key."""


class _Exchange(http.Request):
    """One request and its response."""

    channel: "_Channel"

    def __init__(self, channel: "_Channel", queued: object = None) -> None:
        super().__init__(channel, parsePOSTFormSubmission=False)
        self._size = 0

    def gotLength(self, length: int | None) -> None:
        self.content = BytesIO()
        self._require_small(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._size += len(data)
        self._require_small(self._size)
        if self.channel.is_open:
            super().handleContentChunk(data)

    def _require_small(self, size: int) -> None:
        if size > _MOST_BODY:
            self.channel.turn_away(plain(413, f"a request is limited to {_MOST_BODY} bytes"))

    def process(self) -> None:
        if self.channel.is_open:
            self.channel.stop_waiting()
            # Not at once: a client that sends many requests together would nest them all.
            self.channel.factory.server.timebase.later(0, spawn, self._respond(self.channel))

    async def _respond(self, channel: "_Channel") -> None:
        site = channel.factory
        if channel.is_open:
            try:
                self._admit(site.server, channel.transport)
            except Refused as refusal:
                response = too_busy(self, refusal)
            else:
                response = await site.answer(self)
            if response is None:
                site.channels.discard(channel)
            elif channel.is_open:
                self._send(response)
                channel.await_next()

    def _admit(self, server: Server, line: Any) -> None:
        path, peer = self.uri.partition(b"?")[0], line.peer
        if forwarded := b",".join(self.requestHeaders.getRawHeaders(b"X-Forwarded-For", [])):
            # Even a proxy that is not to be believed shows that loopback is not this machine alone.
            host = server.gate.proxies.client(peer.host, forwarded.decode("latin-1"))
            peer = peer_at(host, spare_loopback=False)
            if path == b"/ws":
                server.gate.move(line, host)
                self.channel.persistent = False  # if it fails, the proxy must not use it again
        # A socket is told at its `hello`, and a full server is when monitoring matters most.
        if line.refusal and path not in (b"/ws", b"/healthz", b"/metrics"):
            self.channel.persistent = False
            raise line.refusal
        cost = _DOWNLOAD_COST if path.rstrip(b"/").endswith(b"/download") else _PAGE_COST
        server.quotas.admit_page(peer, 1 if path.startswith(_READY_MADE) else cost)

    def _send(self, response: Response) -> None:
        body, status, headers = response.body, response.status, _HEADERS | response.headers
        tag = headers.get("ETag")
        if tag and tag in (header(self, "If-None-Match") or ""):
            body, status = b"", 304
        elif response.kind:
            if len(body) in _WORTH_GZIP and "gzip" in (header(self, "Accept-Encoding") or ""):
                body = _gzip_once(body) if tag else gzip.compress(body, 1)
                headers["Content-Encoding"] = "gzip"
            headers |= {"Content-Type": response.kind, "Content-Length": str(len(body))}
        self.setResponseCode(status)
        self.setHeader("Date", http.datetimeToString())
        for name, value in headers.items():
            self.setHeader(name, value)
        self.write(body)
        self.finish()


class _Channel(http.HTTPChannel):
    """One HTTP connection."""

    requestFactory: Any = _Exchange
    factory: Any
    transport: Any

    def __init__(self, site: Site) -> None:
        super().__init__()
        self.factory, self.is_open, self._gate = site, True, site.server.gate
        self._is_new = True

    def connectionMade(self) -> None:
        super().connectionMade()
        self.factory.channels.add(self)
        self.transport.on_drain = self._hold

    def connectionLost(self, reason: Any = None) -> None:
        self.is_open, self._buffer, self._dataBuffer = False, b"", []
        self.factory.channels.discard(self)
        super().connectionLost(reason)

    def dataReceived(self, data: bytes) -> None:
        if self._is_new and data.startswith(b"\0"):  # as a frame does, and no HTTP request
            self._end_with(self.factory.misdirected())
        self._is_new = False
        if self.is_open:
            if not self._handlingRequest:
                self._gate.expect(self.transport, "input", self.factory.server.settings.stall)
            super().dataReceived(data)
            self._hold()

    def stop_waiting(self) -> None:
        """A request has arrived whole."""
        self._gate.excuse(self.transport, "input")
        self._gate.excuse(self.transport, "output")
        if not self.transport.refusal:
            self._gate.excuse(self.transport, "hello")

    def await_next(self) -> None:
        """The client has a while to read the response, and to ask for another."""
        unsent = self.transport.unsent()
        if (
            self._handlingRequest
            and self.persistent
            and unsent > self.factory.server.settings.backlog
        ):
            self.is_open = False
            self._gate.drop(self.transport)
        self._gate.expect(self.transport, "output", _IDLE + unsent / SLOWEST_READER)
        self._hold()

    def _hold(self) -> None:
        unread = len(self._buffer) + sum(map(len, self._dataBuffer)) + self._receivedHeaderSize
        self._gate.hold(self.transport, unread + self.transport.unsent())

    def lineReceived(self, line: bytes) -> None:
        if self.is_open:
            super().lineReceived(line)

    def lineLengthExceeded(self, line: bytes) -> None:
        self._respondToBadRequestAndDisconnect()

    def _respondToBadRequestAndDisconnect(self) -> None:
        """Twisted's own answer has no body, which a browser shows as a broken site."""
        self.turn_away(plain(400, "this request is malformed, or too long"))

    def turn_away(self, response: Response) -> None:
        self._end_with(
            f"HTTP/1.1 {response.status} {http.RESPONSES[response.status].decode()}\r\n"
            f"Content-Type: {response.kind}\r\nContent-Length: {len(response.body)}\r\n"
            "Connection: close\r\n\r\n".encode()
            + response.body
        )

    def _end_with(self, answer: bytes) -> None:
        """Answer a request that will not be read to its end, and leave time for that to arrive."""
        if self.is_open:
            self.is_open = False
            self.transport.write(answer)
            self.transport.loseWriteConnection()
            self.factory.server.timebase.later(LINGER, self.transport.abortConnection)


@lru_cache(maxsize=128)
def _gzip_once(body: bytes) -> bytes:
    return gzip.compress(body)
