"""Runs the real program for tests."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

from plyground import Connection
from plyground.protocol import State

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT.parent / "shared" / "data"
PLYGROUND = [sys.executable, "-P", "-m", "plyground"]
PATIENCE = 60


def plyground(*arguments, stdin="", check=True, **options):
    """Run a command to its end."""
    command = [*PLYGROUND, *map(str, arguments)]
    done = subprocess.run(
        command, input=stdin, capture_output=True, text=True, timeout=3 * PATIENCE, **options
    )
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


def json_lines(*arguments, **options):
    lines = plyground(*arguments, "--json", **options).stdout.splitlines()
    return [json.loads(line) for line in lines]


def refusal(*arguments, **options):
    """The message of a command that must fail cleanly."""
    done = plyground(*arguments, check=False, **options)
    assert done.returncode != 0, done.stdout
    assert "Traceback" not in done.stderr, done.stderr
    return done.stderr


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return value


def next_event(connection, kind=State, where=lambda event: True):
    """Skip ahead to the next event of a kind that meets a condition."""
    while True:
        event = connection.event(PATIENCE)
        assert event is not None, f"no such {kind.__name__} came"
        if isinstance(event, kind) and where(event):
            return event


def install_plugins(folder, distribution, entries, sources=ROOT):
    """Make a folder look like an installed distribution, and return an environment that sees it.

    `entries` is like {"games": {"nim": "tests.nim:Nim"}}, whose modules are in `sources`.
    """
    info = folder / f"{distribution.replace('-', '_')}-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {distribution}\nVersion: 1.0\n")
    sections = [
        f"[plyground.{kind}]\n" + "".join(f"{name} = {target}\n" for name, target in named.items())
        for kind, named in entries.items()
    ]
    (info / "entry_points.txt").write_text("".join(sections))
    return {**os.environ, "PYTHONPATH": os.pathsep.join([str(folder), str(sources)])}


def customised(folder, code):
    """An environment in which Python runs some code first."""
    (folder / "sitecustomize.py").write_text(code)
    return {**os.environ, "PYTHONPATH": os.pathsep.join([str(folder), str(ROOT)])}


class ServerProcess:
    """`plyground serve` on a free port, which it keeps across restarts. `settings` is TOML.

    Given a `url`, it serves that database, and `db` only says where its own files go.
    """

    def __init__(self, db, settings="", env=None, url=None, program=PLYGROUND):
        self.db, self.env, self.port, self.program = url or db, env, 0, program
        self.config = db.with_suffix(".toml")
        quiet = "" if "log_level" in settings else 'log_level = "warning"\n'
        self.config.write_text(quiet + settings)
        self.log = db.with_suffix(".log")
        self.connections = []
        #: The link to the browser pages, if the settings have `web_port = 0`.
        self.pages = None
        #: As the server prints them, if the settings have TLS or `monitor_port = 0`.
        self.secure_address = self.metrics = None

    @property
    def address(self):
        return self.secure_address or f"127.0.0.1:{self.port}"

    def start(self):
        flags = ["--db", self.db, "--port", self.port, "--config", self.config]
        if self.pages and self.pages.startswith(("http://127.", "https://127.")):
            flags += ["--web-port", urlsplit(self.pages).port]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.program, "serve", *map(str, flags)],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env=self.env,
            )
        with self.process.stdout:
            line = self.process.stdout.readline()
            if "web_port" in self.config.read_text():
                self.pages = self.process.stdout.readline().removeprefix("pages at ").strip()
            if "tls_" in self.config.read_text():
                self.secure_address = self.process.stdout.readline().rpartition(" ")[2].strip()
            if "monitor_port" in self.config.read_text():
                self.metrics = self.process.stdout.readline().removeprefix("metrics at ").strip()
        assert line.startswith("listening on "), self.log.read_text()
        self.port = int(line.rpartition(":")[2])

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()

    def connect(self, name=None, **options):
        self.connections.append(Connection(self.address, name, **options))
        return self.connections[-1]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        for connection in self.connections:
            connection.close()
        self.process.terminate()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.kill()
