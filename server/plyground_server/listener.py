"""The ports that the server listens on, announced to the local network unless on loopback."""

import socket
from typing import Any

from twisted.internet.error import CannotListenError

from plyground import nearby
from plyground.address import Remote
from plyground.errors import BadInput
from plyground_server.server import Server
from plyground_server.tcp import Door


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
        self._reactor, self._or_any = reactor, or_any
        self._doors: dict[Door, Any] = {}
        self._advert: nearby.Advert | None = None
        self.bound = self._open(Door(server), host, port)
        self.addresses = [str(each) for each in nearby.reachable(self.bound)]
        self.pages: list[str] = []
        if web_port is not None:
            from plyground_server.web.site import Site

            site = Site(server, host)
            try:
                site.origins.listen_at(nearby.reachable(self._open(site, host, web_port)))
            except BadInput:
                self.close()
                raise
            self.pages = site.origins.links
        self._advert = nearby.Advert(self.bound) if server.settings.advertise else None
        reactor.addSystemEventTrigger("before", "shutdown", self._withdraw)

    def close(self) -> None:
        """Stop listening, and send away those who came in this way."""
        self._withdraw()
        for door, port in self._doors.items():
            port.stopListening()
            door.close()

    def _open(self, door: Door, host: str, port: int) -> Remote:
        try:
            found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
            interface = min(found, key=lambda each: each[0] != socket.AF_INET)[4][0]
            self._doors[door] = listening = self._reactor.listenTCP(port, door, 1024, interface)
        except (OSError, UnicodeError, CannotListenError) as error:
            if self._or_any and port:
                return self._open(door, host, 0)
            cause = getattr(error, "socketError", error)
            reason = getattr(cause, "strerror", None) or cause
            raise BadInput(f"cannot listen on {Remote(host, port)}: {reason}") from None
        return Remote(listening.getHost().host, listening.getHost().port)

    def _withdraw(self) -> None:
        if self._advert:
            self._advert.close()
