"""The server's certificate: reading it, reading it again when it is renewed, and making one."""

import ipaddress
import logging
import os
import socket
import ssl
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID
from filelock import FileLock

from plyground.address import Remote
from plyground.errors import BadInput
from plyground.home import write_private
from plyground.tls import fingerprint

log = logging.getLogger(__name__)

_SOON = timedelta(days=14)
#: A new certificate would mean a new address for every player.
_SELF_SIGNED_LIFE = timedelta(days=20 * 365)
_LONGEST_FILE = 1 << 20


class Certificate:
    """A chain and its key, each in a PEM file, or both in one."""

    _context: ssl.SSLContext
    #: Its fingerprint, if it is self-signed, since clients have nothing else to go by.
    pin: str | None
    #: The hosts that it is for, without wildcards.
    names: list[str]
    expires: datetime

    def __init__(self, chain: Path, key: Path) -> None:
        self._chain, self._key = chain, key
        self._load()

    def context(self) -> ssl.SSLContext:
        """For a new connection. Looking at the files costs a hundredth of its handshake."""
        if self._stamps() != self._loaded:
            self.reload()
        return self._context

    def reload(self) -> None:
        try:
            self._load()
        except BadInput as error:
            log.error("the old certificate stays in use: %s", error)

    def address(self, direct: Remote, public_name: str | None) -> Remote:
        """What a client must dial to reach a port and be satisfied with this certificate."""
        fits = self.pin or direct.host in self.names
        host = public_name or (direct.host if fits or not self.names else self.names[0])
        return Remote(host, direct.port, tls=True, pin=self.pin)

    def _stamps(self) -> list[tuple[int, ...]]:
        try:
            found = [path.stat() for path in (self._chain, self._key)]
        except OSError:
            return []
        return [(each.st_ino, each.st_size, each.st_mtime_ns, each.st_ctime_ns) for each in found]

    def _load(self) -> None:
        self._loaded = self._stamps()
        leaf, names = _read_leaf(self._chain)
        _check_key(self._key, leaf, self._chain)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.minimum_version = ssl.TLSVersion.TLSv1_2
        context.options |= ssl.OP_NO_RENEGOTIATION
        try:
            context.load_cert_chain(self._chain, self._key, password="")
        except OSError as error:
            code = getattr(error, "reason", None) or "its lines are not in PEM form"
            reason = code.lower().replace("_", " ") if code.isupper() else code
            raise BadInput(f"cannot use the certificate in {self._chain}: {reason}") from None
        digest = fingerprint(leaf.public_bytes(serialization.Encoding.DER))
        self._context, self.names, self.expires = context, names, leaf.not_valid_after_utc
        self.pin = digest if leaf.issuer == leaf.subject else None
        fields = {"file": str(self._chain), "sha256": digest, "expires": self.expires.isoformat()}
        left = self.expires - datetime.now(UTC)
        if left < timedelta(0):
            log.warning("the certificate has expired", extra=fields)
        elif left < _SOON:
            log.warning("the certificate expires soon", extra=fields)
        else:
            log.info("certificate loaded", extra=fields)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_LONGEST_FILE)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None


def _read_leaf(path: Path) -> tuple[x509.Certificate, list[str]]:
    content = _read(path)
    try:
        leaf = x509.load_pem_x509_certificates(content)[0]
        values = [extension.value for extension in leaf.extensions]
    except (ValueError, x509.InvalidVersion, x509.DuplicateExtension):
        raise BadInput(f"{path} holds no certificate in PEM form") from None
    names = [
        str(name.value).lower()
        for value in values
        if isinstance(value, x509.SubjectAlternativeName)
        for name in value
        if isinstance(name, x509.DNSName | x509.IPAddress)
    ]
    return leaf, [name for name in names if "*" not in name]


def _check_key(path: Path, leaf: x509.Certificate, chain: Path) -> None:
    """OpenSSL would say only "PEM lib", or stop to ask for a pass phrase."""
    content = _read(path)
    try:
        fits = serialization.load_pem_private_key(content, None).public_key() == leaf.public_key()
    except TypeError:
        raise BadInput(f"the key in {path} is encrypted; give one with no pass phrase") from None
    except (ValueError, UnsupportedAlgorithm):
        advice = "; name the key's file with tls_key" if path == chain else ""
        raise BadInput(f"{path} holds no private key in PEM form{advice}") from None
    if not fits:
        raise BadInput(f"the key in {path} is not that of the first certificate in {chain}")


def keep_self_signed(path: Path, hosts: Iterable[str]) -> None:
    """Make a certificate and its key in one owner-only file, unless the file is there."""
    try:
        if not os.path.lexists(path):
            # Nodes that start together must all end up with the one that is kept.
            with FileLock(path.with_name(f"{path.name}.lock")):
                if not os.path.lexists(path):
                    write_private(path, _self_signed(hosts))
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None


def _self_signed(hosts: Iterable[str]) -> bytes:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Plyground")])
    every = dict.fromkeys([*hosts, socket.gethostname(), "localhost", "127.0.0.1"])
    names = x509.SubjectAlternativeName([_name(host) for host in every if host.isascii()])
    made = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + _SELF_SIGNED_LIFE)
        .add_extension(names, critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return made.public_bytes(pem) + secret


def _name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host)
