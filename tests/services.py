"""Real PostgreSQL and Redis servers on loopback, each in a temporary folder of its own."""

import itertools
import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from tests.harness import PATIENCE, eventually

# Told each pid in turn. Its input ends when the tests' process does, however that comes about.
_UNDERTAKER = """
while read -r line; do pid=$line; done
if [ -n "$pid" ]; then kill -s "$1" "$pid"; kill -s CONT "$pid"; sleep 1; fi
rm -rf "$2"
"""


class Missing(Exception):
    """A program is not installed."""


class Service:
    """`with Redis() as redis:` starts it. It keeps its port and its files across restarts."""

    #: The signals that end it in good order, and at once.
    polite, curt = signal.SIGTERM, "KILL"

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix=f"plyground-{type(self).__name__.lower()}-"))
        self.log = self.folder / "log"
        self.process, self.identity = None, {}
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._undertaker = subprocess.Popen(
            ["sh", "-c", _UNDERTAKER, "sh", self.curt, self.folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            text=True,
            start_new_session=True,
        )

    def start(self):
        """Return once it answers. Nothing happens if it is running."""
        if self.process:
            return
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                list(map(str, self.command())),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self.folder,
                **self.identity,
            )
        print(self.process.pid, file=self._undertaker.stdin, flush=True)
        eventually(lambda: self.process.poll() is not None or self.answers())
        assert self.process.poll() is None, self.log.read_text()

    def stop(self):
        if self.process:
            self.process.send_signal(self.polite)
            self._reap()

    def kill(self):
        """As a crash would, with all its children."""
        if self.process:
            self.process.send_signal(signal.SIGSTOP)
            children = psutil.Process(self.process.pid).children()
            for each in (*children, self.process):
                with suppress(psutil.NoSuchProcess):
                    each.kill()
            self._reap()
            eventually(lambda: not any(map(_is_alive, children)))

    def _reap(self):
        self.process.wait(PATIENCE)
        self.process = None
        print(file=self._undertaker.stdin, flush=True)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        if self.process:
            self.process.send_signal(signal.Signals[f"SIG{self.curt}"])
            self.process.send_signal(signal.SIGCONT)
            self._reap()
        self._undertaker.communicate()


class Postgres(Service):
    """It does not sync the disk unless `synced`. What it commits survives `kill` all the same."""

    polite, curt = signal.SIGINT, "QUIT"

    def __init__(self, *, synced=False):
        self.programs = _postgres_programs()
        super().__init__()
        self.synced, self.password, self._numbers = synced, secrets.token_hex(8), itertools.count()
        self.url = self._url("postgres")
        (self.folder / "password").write_text(self.password)
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            import pwd

            user = pwd.getpwnam("nobody")
            self.identity = {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}
            for path in (self.folder, self.folder / "password"):
                os.chown(path, user.pw_uid, user.pw_gid)
        flags = "-D data -U plyground -A scram-sha-256 --pwfile password -E UTF8 --locale C -N"
        # Most real databases sort by the rules of a language, as SQLite never does.
        for collation in ("--locale-provider icu --icu-locale en", ""):
            made = subprocess.run(
                [self.programs / "initdb", *flags.split(), *collation.split()],
                cwd=self.folder,
                capture_output=True,
                text=True,
                **self.identity,
            )
            if made.returncode == 0:
                break
        assert made.returncode == 0, made.stderr

    def command(self):
        settings = {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "",
            "dynamic_shared_memory_type": "mmap",
            "fsync": "on" if self.synced else "off",
        }
        flags = [f"--{name}={value}" for name, value in settings.items()]
        return [self.programs / "postgres", "-D", self.folder / "data", *flags]

    def answers(self):
        import psycopg

        with suppress(psycopg.OperationalError), psycopg.connect(self.url, connect_timeout=5):
            return True
        return False

    def new_database(self, options=""):
        """The URL of an empty database. `options` are those of CREATE DATABASE."""
        name = f"test{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name} {options}")
        return self._url(name)

    def drop_database(self, url):
        self.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def execute(self, statement, url=None):
        """Run a statement by itself, and return its rows if it has any."""
        import psycopg

        with psycopg.connect(url or self.url, autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def _url(self, name):
        return f"postgresql://plyground:{self.password}@127.0.0.1:{self.port}/{name}"


class Redis(Service):
    """It keeps nothing on the disk, so it starts again empty."""

    def __init__(self):
        self.program = shutil.which("redis-server")
        if not self.program:
            raise Missing("Redis is not installed (Debian's package is redis-server)")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}"

    def command(self):
        return [self.program, "--bind", "127.0.0.1", "--port", self.port, "--save", ""]

    def answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 5) as line:
            line.sendall(b"PING\r\n")
            return line.recv(7) == b"+PONG\r\n"
        return False


def _postgres_programs():
    """The folder of the version on PATH, or else of the newest where Debian keeps them."""
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    installed = list(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not installed:
        raise Missing("PostgreSQL is not installed (Debian's package is postgresql)")
    return max(installed, key=lambda path: list(map(int, re.findall(r"\d+", str(path))))).parent


def _is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
