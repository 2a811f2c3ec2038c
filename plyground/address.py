"""Where a server is: at a host and port, or wherever the one for a local database listens."""

import ipaddress
import re
import socket
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol, Self

import msgspec

from plyground.errors import BadInput, Disconnected, brief
from plyground.home import data_folder, write_private
from plyground.protocol import DEFAULT_PORT

#: The exit status of `serve` when another server already has the database.
BUSY = 75
_CONNECT_SECONDS = 10.0
_START_SECONDS = 60.0
#: When a server dies, each of this process's connections finds out at once. One start is enough.
_starting = threading.Lock()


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

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `HOST`, `HOST:PORT` or `[IPV6]:PORT`."""
        found = re.fullmatch(r"(?:\[([\w:.%]+)\]|([\w.-]+))(?::([0-9]{1,5}))?", text.strip())
        if not found or not 0 < int(found[3] or DEFAULT_PORT) < 65536:
            raise BadInput(f"a server is HOST:PORT, such as localhost:7474, not {brief(text)}")
        return cls(found[1] or found[2], int(found[3] or DEFAULT_PORT))

    def dial(self) -> Line:
        try:
            opened = socket.create_connection((self.host, self.port), _CONNECT_SECONDS)
        except (OSError, UnicodeError) as error:
            reason = getattr(error, "strerror", None) or error
            raise Disconnected(f"cannot reach a server at {self}: {reason}") from None
        opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return Line(opened)

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class Notice(msgspec.Struct, frozen=True):
    """What a running server leaves beside its database for local commands."""

    host: str
    port: int
    pid: int
    operator: str
    embedded: bool


@dataclass(frozen=True)
class Local:
    """The server for a database on this machine. Dialling starts one if none is running."""

    database: Path

    @classmethod
    def parse(cls, text: str | None) -> Self:
        """Read a path or a `sqlite:///` URL. None is the default database."""
        if text is None:
            return cls((data_folder() / "plyground.db").resolve())
        path = text.removeprefix("sqlite:///")
        if "://" in path or path in ("", ":memory:"):
            raise BadInput(f"a database is a file's path or a sqlite:/// URL, not {brief(text)}")
        return cls(Path(path).expanduser().resolve())

    def beside(self, ending: str) -> Path:
        return self.database.with_name(f"{self.database.name}.{ending}")

    def post(self, notice: Notice) -> None:
        write_private(self.beside("server"), msgspec.json.encode(notice))

    def notice(self) -> Notice | None:
        try:
            return msgspec.json.decode(self.beside("server").read_bytes(), type=Notice)
        except (OSError, msgspec.DecodeError):
            return None

    def dial(self) -> Line:
        deadline = time.monotonic() + _START_SECONDS
        while time.monotonic() < deadline:
            with _starting:
                if not self._is_served():
                    self._start()
            if notice := self.notice():
                try:
                    return Line(Remote(notice.host, notice.port).dial().socket, notice.operator)
                except Disconnected:
                    pass  # it is on its way out
            time.sleep(0.05)
        raise Disconnected(f"the server for {self.database} does not answer")

    def _is_served(self) -> bool:
        """A killed server leaves its notice behind, so it is the lock that tells."""
        from filelock import FileLock, Timeout

        if not self.beside("server").exists():
            return False
        try:
            with FileLock(self.beside("lock"), timeout=0):
                return False
        except Timeout:
            return True
        except OSError as error:
            raise BadInput(f"cannot use {self.database}: {error.strerror}") from None

    def _start(self) -> None:
        """Return once an embedded server listens, or has found that another was quicker."""
        command = ["serve", "--embedded", "--port", "0", "--db", str(self.database)]
        with tempfile.TemporaryFile() as complaints:
            child = subprocess.Popen(
                [sys.executable, "-P", "-m", "plyground", *command],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=complaints,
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
                raise BadInput(said or f"the server for {self.database} did not start")

    def __str__(self) -> str:
        return str(self.database)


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
