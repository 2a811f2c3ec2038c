"""The ports that the server listens on, announced to the local network unless on loopback."""

import logging
import socket
from functools import partial
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from twisted.internet.error import CannotListenError

from plyground._common import nearby
from plyground.address import Remote, is_loopback
from plyground.errors import BadInput
from plyground.protocol import Error
from plyground.wire import frame
from plyground_server.limits.gate import Line
from plyground_server.ports.tcp import Door
from plyground_server.ports.tls import SecureTransport
from plyground_server.server import Server
from plyground_server.settings import Settings

if TYPE_CHECKING:
    from plyground_server.web.site import Site

log = logging.getLogger(__name__)

#: What a port with TLS tells those who come without it.
_USE_TLS = frame(
    Error(None, "bad_request", "this server speaks only TLS; use its address that begins tls://")
)
_USE_HTTPS = (
    b"HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n"
    b"this server speaks only TLS; begin its address with https://\n"
)


class _PlainLine(Line):
    def writeSomeData(self, data: bytes) -> Any:
        """Twisted's own way round is needed only when something is amiss."""
        try:
            return self.socket.send(data)
        except OSError:
            return super().writeSomeData(data)


class _SecureLine(Line, SecureTransport):
    """A proxy's header comes before the handshake."""


class Listener:
    """A port for the protocol and, with `web_port`, one for the pages.

    With `or_any`, a port that is taken gives way to a free one.
    """

    def __init__(
        self,
        reactor: Any,
        server: Server,
        host: str,
        port: int,
        web_port: int | None = None,
        or_any: bool = True,
    ) -> None:
        self._reactor, self._server, self._or_any = reactor, server, or_any
        self._doors: list[Door] = []
        self._advert: nearby.Advert | None = None
        self.bound = self._open(Door(server), host, port, _USE_TLS)
        ways_in = self._ways_in(self.bound)
        self.addresses = [str(each) for each in ways_in]
        self.pages: list[str] = []
        if web_port is not None:
            site = site_for(reactor, server, host)
            site.protocol_port = self.bound.port
            try:
                site.origins.listen_at(self._ways_in(self._open(site, host, web_port, _USE_HTTPS)))
            except BadInput:
                self.close()
                raise
            self.pages = site.origins.links
        if server.settings.advertise:
            self._advert = nearby.Advert(self.bound, ways_in[0] if server.certificate else None)
        reactor.addSystemEventTrigger("before", "shutdown", self._withdraw)
        if not (server.certificate or is_loopback(self.bound.host)):
            log.warning(
                "listening beyond loopback without TLS, so the network can read tokens and "
                "passwords; give --tls-cert or --tls-self-signed",
                extra={"address": str(self.bound)},
            )

    def close(self) -> None:
        """Stop listening, and send away those who came in this way."""
        self._withdraw()
        for door in self._doors:
            if port := self._server.doors.pop(door, None):
                port.stopListening()
            door.close()

    def _open(self, door: Door, host: str, port: int, refusal: bytes) -> Remote:
        try:
            bound = open_port(self._reactor, self._server, door, host, port)
        except BadInput:
            if self._or_any and port:
                return self._open(door, host, 0, refusal)
            raise
        self._doors.append(door)
        if certificate := self._server.certificate:
            secure = partial(_SecureLine, self._server.gate, certificate.context, refusal)
            self._server.doors[door].transport = secure
        return bound

    def _ways_in(self, bound: Remote) -> list[Remote]:
        direct = nearby.reachable(bound)
        if certificate := self._server.certificate:
            name = public_name(self._server.settings)
            return list(dict.fromkeys(certificate.address(each, name) for each in direct))
        return direct

    def _withdraw(self) -> None:
        if self._advert:
            self._advert.close()


def open_port(reactor: Any, server: Server, door: Door, host: str, port: int) -> Remote:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        interface = min(found, key=lambda each: each[0] != socket.AF_INET)[4][0]
        server.doors[door] = listening = reactor.listenTCP(port, door, 1024, interface)
    except (OSError, UnicodeError, CannotListenError) as error:
        cause = getattr(error, "socketError", error)
        reason = getattr(cause, "strerror", None) or cause
        raise BadInput(f"cannot listen on {Remote(host, port)}: {reason}") from None
    listening.transport = partial(_PlainLine, server.gate)
    return Remote(listening.getHost().host, listening.getHost().port)


def close_ports(server: Server) -> None:
    """Take no more connections, and keep those that there are."""
    for port in server.doors.values():
        port.stopListening()


def site_for(reactor: Any, server: Server, host: str, pages: bool = True) -> "Site":
    from plyground_server.web.monitoring import Monitor
    from plyground_server.web.site import Site

    server.monitor = server.monitor or Monitor(reactor, server)
    return Site(server, host, pages)


def public_name(settings: Settings) -> str | None:
    return urlsplit(settings.web_url or "").hostname
