import pytest

from tests.clients.gui.driver import Driver
from tests.clients.gui.strangers import installed
from tests.harness import ServerProcess


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """A server that a module shares. It also has games which this process has not."""
    folder = tmp_path_factory.mktemp("host")
    with ServerProcess(folder / "host.db", "first_move = 600", installed(folder)) as running:
        yield running


@pytest.fixture
def name(request):
    """One that no other test uses on the host."""
    return f"ada{abs(hash(request.node.name)) % 10**8}"


@pytest.fixture
def ada(host, name):
    with Driver(host.address, name) as window:
        window.find("Checkers")
        window.name = name
        yield window


@pytest.fixture
def bob(host, name):
    with host.connect(name.replace("ada", "bob")) as connection:
        yield connection
