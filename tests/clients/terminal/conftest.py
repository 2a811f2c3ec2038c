from contextlib import ExitStack, closing

import pytest

from tests.clients.terminal.user import User
from tests.harness import ServerProcess, install_plugins, plyground


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    """A shared server with games that the client has no plugin for."""
    folder = tmp_path_factory.mktemp("host")
    names = ("Whisper", "Dice", "Grab", "Dash")
    games = {name.lower(): f"tests.clients.terminal.oddities:{name}" for name in names}
    env = install_plugins(folder / "site", "oddities", {"games": games})
    with ServerProcess(folder / "host.db", env=env) as running:
        yield running


@pytest.fixture
def play(host):
    """Pipe lines into `play`, and return what it printed."""

    def run(*arguments, lines=()):
        typed = "".join(f"{line}\n" for line in lines)
        return plyground("play", *arguments, "--server", host.address, stdin=typed).stdout

    return run


@pytest.fixture
def user():
    with ExitStack() as stack:
        yield lambda *arguments, **how: stack.enter_context(closing(User(*arguments, **how)))
