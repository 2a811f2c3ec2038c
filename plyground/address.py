"""Where a server is: at a host and port, or wherever the one for a local database listens."""

import hashlib
import ipaddress
import os
import re
import socket
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol, Self

import msgspec

from plyground.errors import BadInput, Disconnected, brief
from plyground.home import data_folder, write_private
from plyground.postgres_url import split_password
from plyground.protocol import DEFAULT_PORT

#: The exit status of `serve` when another server already has the database.
BUSY = 75
_CONNECT_SECONDS = 10.0
_START_SECONDS = 60.0
_REMOTE = re.compile(
    r"(?P<tls>(?i:tls)://)?(?:\[(?P<ipv6>[\w:.%]+)\]|(?P<host>[\w.-]+))(?::(?P<port>[0-9]{1,5}))?"
    r"(?(tls)/?(?:#(?P<trust>.*))?)"
)
#: When a server dies, each of this process's connections finds out at once. One start is enough.
_starting = threading.Lock()
#: The locks which show that this process's notices for PostgreSQL databases are not stale.
_posted: dict["Local", Any] = {}


class Line(NamedTuple):
    """An open socket, with the operator's token if the server is the local one."""

    socket: socket.socket
    operator: str | None = None


class Address(Protocol):
    def dial(self) -> Line:
        """Open a socket to the server, or raise `Disconnected`."""


@dataclass(frozen=True)
class Remote:
    host: str
    port: int = DEFAULT_PORT
    tls: bool = False
    #: The SHA-256 fingerprint of the one certificate to accept.
    pin: str | None = None
    #: A file of the authorities to trust, in place of the system's.
    authority: str | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `HOST`, `HOST:PORT` or `[IPV6]:PORT`.

        With `tls://` before it, it may end in `#sha256=FINGERPRINT` or `#ca=FILE`.
        """
        if link := re.match(r"(https?)://(\[[\w:]+\]|[\w.-]{1,100})", text.strip()):
            address = f"{'tls://' if link[1] == 'https' else ''}{link[2]}:{DEFAULT_PORT}"
            raise BadInput(f"that link is for a browser; its server is most likely {address}")
        found = _REMOTE.fullmatch(text.strip())
        if not found or not 0 < int(found["port"] or DEFAULT_PORT) < 65536:
            raise BadInput(
                "a server is HOST:PORT or tls://HOST:PORT, such as localhost:7474, "
                f"not {brief(text)}"
            )
        host, port = found["ipv6"] or found["host"], int(found["port"] or DEFAULT_PORT)
        if found["trust"] is None:
            return cls(host, port, bool(found["tls"]))
        kind, _, value = found["trust"].partition("=")
        pin = value.replace(":", "").lower()
        if kind == "sha256" and re.fullmatch("[0-9a-f]{64}", pin):
            return cls(host, port, True, pin=pin)
        if kind == "ca" and value:
            return cls(host, port, True, authority=value)
        raise BadInput(
            "a server's address may end in #sha256= and 64 hexadecimal digits, or in #ca=FILE, "
            f"not in {brief('#' + found['trust'])}"
        )

    def dial(self) -> Line:
        try:
            opened = socket.create_connection((self.host, self.port), _CONNECT_SECONDS)
            opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return Line(self._secure(opened) if self.tls else opened)
        except (OSError, UnicodeError) as error:
            reason = getattr(error, "strerror", None) or error
            raise Disconnected(f"cannot reach a server at {self.label}: {reason}") from None

    def _secure(self, plain: socket.socket) -> socket.socket:
        from plyground import tls

        with plain:
            context = tls.trusting(self.pin is not None, self.authority)
            secure = tls.SecureSocket(plain, context, self.host)
        try:
            secure.shake_hands(self.pin)
        except BaseException as error:
            secure.close()
            if isinstance(error, tls.Untrusted):
                # Not `Disconnected`, which is tried again in silence. Someone has to see this.
                raise BadInput(f"cannot trust the server at {self.label}: {error}") from None
            raise
        return secure

    def aliases(self, peer: "Remote") -> tuple[list[str], list[str]]:
        """What tokens are saved under, and where else one is looked for.

        With TLS that is only what was verified, so that no token is later sent in the clear or
        to another certificate. One from before the server had TLS still serves.
        """
        if not self.tls:
            return [str(self).lower(), str(peer)], []
        verified = f"sha256={self.pin}" if self.pin else self.label.lower()
        return [verified], [str(Remote(self.host, self.port)).lower()]

    @property
    def label(self) -> str:
        """The address without what is trusted there, which is too long to show."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{'tls://' if self.tls else ''}{host}:{self.port}"

    def __str__(self) -> str:
        if self.pin:
            return f"{self.label}#sha256={self.pin}"
        return f"{self.label}#ca={self.authority}" if self.authority else self.label


class Notice(msgspec.Struct, frozen=True):
    """What a running server leaves beside its database for local commands."""

    host: str
    port: int
    pid: int
    operator: str
    embedded: bool
    #: What players connect to. An embedded server has nothing to hand out.
    address: str | None = None


@dataclass(frozen=True)
class Local:
    """The server for a database on this machine. Dialling starts one if none is running."""

    #: The SQLite file. For PostgreSQL, only the stem of the files that would lie beside it.
    database: Path
    #: A PostgreSQL database's URL, less its password.
    url: str | None = None
    password: str | None = field(default=None, repr=False, compare=False)

    @classmethod
    def usual(cls) -> Self:
        """The database in the data folder."""
        return cls((data_folder() / "plyground.db").resolve())

    @classmethod
    def parse(cls, text: str | None) -> Self:
        """Read a path, or a `sqlite:///` or `postgresql://` URL. None is the default database."""
        if text is None:
            text = os.environ.get("PLYGROUND_DB") or None
        if text is None:
            return cls.usual()
        if split := split_password(text):
            stem = hashlib.sha256(os.fsencode(split[0])).hexdigest()[:16]
            return cls((data_folder() / "postgresql" / stem).resolve(), *split)
        path = text.removeprefix("sqlite:///")
        if re.match(r"(?i)postgres(ql)?:|.*://", path) or path in ("", ":memory:"):
            shown = brief(re.sub(r"(?s)(:/+).+", r"\1...", text))  # the rest may hold a password
            raise BadInput(
                f"a database is a path, or a sqlite:/// or postgresql:// URL, not {shown}"
            )
        return cls(Path(path).expanduser().resolve())

    def beside(self, ending: str) -> Path:
        return self.database.with_name(f"{self.database.name}.{ending}")

    def post(self, notice: Notice) -> None:
        """Tell local commands where this process serves the database."""
        from filelock import FileLock

        own = self._own()
        try:
            if self.url:
                self.database.parent.mkdir(parents=True, exist_ok=True)
                _posted[self] = FileLock(own.beside("lock"))
                _posted[self].acquire()
            write_private(own.beside("server"), msgspec.json.encode(notice))
        except OSError as error:
            raise BadInput(f"cannot write {own.beside('server')}: {error.strerror}") from None

    def withdraw(self) -> None:
        self._own().beside("server").unlink(missing_ok=True)
        if lock := _posted.pop(self, None):
            lock.release()
            self._own().beside("lock").unlink(missing_ok=True)

    def _own(self) -> "Local":
        """Several servers may share PostgreSQL, so each has a notice and a lock of its own."""
        return Local(self.beside(str(os.getpid()))) if self.url else self

    def notice(self) -> Notice | None:
        if self.url:
            return next(iter(self._nodes()), None)
        try:
            return msgspec.json.decode(self.beside("server").read_bytes(), type=Notice)
        except (OSError, msgspec.DecodeError):
            return None

    def _nodes(self) -> list[Notice]:
        """The servers of a PostgreSQL database that are alive here, with any frozen ones last."""
        found = []
        for path in sorted(self.database.parent.glob(f"{self.database.name}.*.server")):
            node = Local(path.with_suffix(""))
            if not node._is_served():
                path.unlink(missing_ok=True)
                node.beside("lock").unlink(missing_ok=True)
            elif notice := node.notice():
                found.append(notice)
        return sorted(found, key=lambda notice: _is_frozen(notice.pid))

    def dial(self) -> Line:
        deadline, is_elsewhere = time.monotonic() + _START_SECONDS, False
        while time.monotonic() < deadline:
            with _starting:
                is_elsewhere = not self._is_served() and not self._start() and bool(self.url)
            if is_elsewhere:  # unless it is here, and about to post its notice
                deadline = min(deadline, time.monotonic() + _CONNECT_SECONDS)
            for notice in self._nodes() if self.url else filter(None, [self.notice()]):
                try:
                    return Line(Remote(notice.host, notice.port).dial().socket, notice.operator)
                except Disconnected:
                    pass  # it is on its way out
            time.sleep(0.05)
        if is_elsewhere:
            raise Disconnected(
                f"{self} is being served, but not from here; run this command on a server's "
                "machine, as its user and with the same URL"
            )
        raise Disconnected(f"the server for {self} does not answer")

    def _is_served(self) -> bool:
        """A killed server leaves its notice behind, so it is the lock that tells."""
        from filelock import FileLock, Timeout

        if self.url:
            return bool(self._nodes())
        if not self.beside("server").exists():
            return False
        try:
            with FileLock(self.beside("lock"), timeout=0):
                return False
        except Timeout:
            return True
        except OSError as error:
            raise BadInput(f"cannot use {self.database}: {error.strerror}") from None

    def _start(self) -> bool:
        """True once an embedded server listens, and False if it found that another was quicker."""
        command = ["serve", "--embedded", "--port", "0", "--db", str(self)]
        # Anyone on the machine can read a command line.
        secret = {} if self.password is None else {"PGPASSWORD": self.password}
        with tempfile.TemporaryFile() as complaints:
            child = subprocess.Popen(
                [sys.executable, "-P", "-m", "plyground", *command],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=complaints,
                env=os.environ | secret,
                start_new_session=True,  # Ctrl-C is for the client; others may share the server
            )
            assert child.stdout is not None
            with child.stdout:
                listening = child.stdout.readline()
            if listening:
                threading.Thread(target=child.wait, daemon=True).start()
            elif child.wait() != BUSY:
                complaints.seek(0)
                said = complaints.read().decode(errors="replace").strip().removeprefix("error: ")
                raise BadInput(said or f"the server for {self} did not start")
        return bool(listening)

    def __str__(self) -> str:
        return self.url or str(self.database)


def _is_frozen(pid: int) -> bool:
    """Such a process still takes connections, and never answers."""
    import psutil

    try:
        return bool(psutil.Process(pid).status() == psutil.STATUS_STOPPED)
    except psutil.Error:
        return False


def locate(server: str | None = None, db: str | None = None) -> Address:
    """The address that the `--server` and `--db` flags describe."""
    if server is not None and db is not None:
        raise BadInput("give --server or --db, not both")
    return Local.parse(db) if server is None else Remote.parse(server)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
