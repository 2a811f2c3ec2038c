import os
import subprocess
from contextlib import ExitStack

import pytest

from tests.clients.bot.scramble import ENTRIES
from tests.harness import PLYGROUND, ServerProcess, install_plugins


@pytest.fixture(scope="package")
def toys(tmp_path_factory):
    """A PYTHONPATH on which the toy games are installed."""
    return install_plugins(tmp_path_factory.mktemp("toys"), "toys", ENTRIES)["PYTHONPATH"]


@pytest.fixture(autouse=True)
def toys_for_commands(toys, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", toys)


@pytest.fixture(scope="package")
def shared(toys, tmp_path_factory):
    """One server for the tests that do it no harm. Each must use names of its own."""
    folder = tmp_path_factory.mktemp("shared")
    env = {**os.environ, "PYTHONPATH": toys, "PLYGROUND_HOME": str(folder)}
    with ServerProcess(folder / "server.db", env=env) as server:
        yield server


@pytest.fixture
def launch():
    """Start a command in the background. It is killed after the test."""
    with ExitStack() as stack:

        def start(*arguments, **options):
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            command = [*PLYGROUND, *map(str, arguments)]
            process = stack.enter_context(subprocess.Popen(command, text=True, **pipes, **options))
            stack.callback(process.kill)
            return process

        yield start
