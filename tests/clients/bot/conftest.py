import os

import pytest

from tests.clients.bot.scramble import ENTRIES
from tests.harness import ServerProcess, install_plugins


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
