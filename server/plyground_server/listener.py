"""A port that the server listens on, announced to the local network unless it is on loopback."""

import socket
from typing import Any

from twisted.internet.error import CannotListenError

from plyground import nearby
from plyground.address import Remote
from plyground.errors import BadInput
from plyground_server.server import Server
from plyground_server.tcp import Door


class Listener:
    def __init__(self, reactor: Any, server: Server, host: str, port: int) -> None:
        self._door = Door(server)
        try:
            found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
            interface = min(found, key=lambda each: each[0] != socket.AF_INET)[4][0]
            self._port = reactor.listenTCP(port, self._door, 1024, interface)
        except (OSError, UnicodeError, CannotListenError) as error:
            cause = getattr(error, "socketError", error)
            reason = getattr(cause, "strerror", None) or cause
            raise BadInput(f"cannot listen on {Remote(host, port)}: {reason}") from None
        self.bound = Remote(self._port.getHost().host, self._port.getHost().port)
        self.addresses = [str(each) for each in nearby.reachable(self.bound)]
        self._advert = nearby.Advert(self.bound) if server.settings.advertise else None
        reactor.addSystemEventTrigger("before", "shutdown", self._withdraw)

    def close(self) -> None:
        """Stop listening, and send away those who came in this way."""
        self._withdraw()
        self._port.stopListening()
        for stream in list(self._door.streams):
            stream.close()

    def _withdraw(self) -> None:
        if self._advert:
            self._advert.close()
