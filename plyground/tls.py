"""A client's end of TLS: whom it trusts, and a socket that several threads may share."""

import hashlib
import socket
import ssl
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from plyground.errors import BadInput

#: The first byte of a handshake, and of an alert.
HANDSHAKE, _ALERT = b"\x16", b"\x15"
#: OpenSSL's codes for a chain that leads to no authority that we know.
_UNKNOWN_ISSUER = (2, 18, 19, 20, 21)
_ROUTES = (
    "; ask its host for the address that ends in #sha256=..., "
    "or name a private authority's certificate with #ca=FILE"
)


class Untrusted(Exception):
    """Why a server cannot be taken for the one that was meant. Nothing has been sent to it."""


def fingerprint(certificate: bytes) -> str:
    """Of a certificate in DER, as browsers and `openssl x509 -fingerprint -sha256` compute it."""
    return hashlib.sha256(certificate).hexdigest()


def trusting(pinned: bool, authority: str | None) -> ssl.SSLContext:
    """With neither a pin nor an authority's file, the system's authorities are trusted."""
    if pinned:  # the fingerprint stands in for the chain, the name and the dates
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        return context
    try:
        return ssl.create_default_context(cafile=authority and Path(authority).expanduser())
    except (ssl.SSLError, ValueError, RuntimeError):
        raise BadInput(f"{authority} holds no certificate in PEM form") from None
    except OSError as error:
        raise BadInput(f"cannot read {authority}: {error.strerror}") from None


class SecureSocket(socket.socket):
    """Takes over a connected socket. Only `sendall` and `recv` go through TLS.

    An `ssl.SSLSocket` cannot be read and written at once. Here the cipher works on memory, under a
    lock that is never held while waiting for the network.
    """

    def __init__(self, plain: socket.socket, context: ssl.SSLContext, host: str) -> None:
        timeout = plain.gettimeout()
        super().__init__(fileno=plain.detach())
        self.settimeout(timeout)
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        name = host.partition("%")[0].removesuffix(".") or host
        self._cipher = context.wrap_bio(self._incoming, self._outgoing, server_hostname=name)
        self._ciphering, self._sending = threading.Lock(), threading.Lock()

    def shake_hands(self, pin: str | None) -> None:
        """Raises `Untrusted` or `OSError`."""
        heard = False
        while not self._advance():
            data = super().recv(1 << 16)
            if not data:
                raise ConnectionError("it hung up during the TLS handshake")
            if not heard and not data.startswith((HANDSHAKE, _ALERT)):
                raise Untrusted("it does not speak TLS; if that is as meant, leave out tls://")
            heard = True
            self._incoming.write(data)
        if pin and fingerprint(self._cipher.getpeercert(binary_form=True) or b"") != pin:
            raise Untrusted(
                "its certificate does not have the fingerprint in the address; "
                "ask its host whether the address has changed"
            )

    def _advance(self) -> bool:
        try:
            self._cipher.do_handshake()
        except ssl.SSLWantReadError:
            return False
        except ssl.SSLCertVerificationError as error:
            advice = _ROUTES if error.verify_code in _UNKNOWN_ISSUER else ""
            why = error.verify_message.rstrip(".")
            raise Untrusted(f"its certificate is refused ({why}){advice}") from None
        finally:
            with suppress(ConnectionError):  # the next read tells
                super().sendall(self._outgoing.read())
        return True

    def sendall(self, data: Any, flags: int = 0, /) -> None:
        with self._sending:  # records must leave in the order in which they were sealed
            with self._ciphering:
                self._cipher.write(data)
                sealed = self._outgoing.read()
            super().sendall(sealed, flags)

    def recv(self, most: int, flags: int = 0, /) -> bytes:
        while True:
            with self._ciphering, suppress(ssl.SSLWantReadError):
                return self._cipher.read(most)
            if not (sealed := super().recv(1 << 16, flags)):
                return b""
            with self._ciphering:
                self._incoming.write(sealed)
