import pytest

from tests.server.web.visitors import Visitor, serving


@pytest.fixture(scope="package")
def running(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("site"), "backlog = 262144") as server:
        yield server


@pytest.fixture
def site(running):
    """One server for many tests, none of which may make it log anything."""
    before = running.log.read_text()
    yield running
    while running.connections:
        running.connections.pop().close()
    assert running.log.read_text() == before


@pytest.fixture
def stranger(site):
    return Visitor(site.pages)
