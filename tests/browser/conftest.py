import itertools
import os
import secrets

import pytest

from tests.harness import ServerProcess, install_plugins

_numbers = itertools.count()


@pytest.fixture(scope="module")
def browser():
    """Playwright runs an event loop while it is open, so it does not outlast a module."""
    from tests.browser import visitor

    if visitor.CHROMIUM is None:
        pytest.skip("neither chromium-headless-shell nor chromium is on PATH")
    with visitor.chromium() as running:
        yield running


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A server with pages, which also has the game `graffiti`."""
    folder = tmp_path_factory.mktemp("site")
    games = {"graffiti": "tests.browser.graffiti:Graffiti"}
    env = install_plugins(folder, "graffiti", {"games": games})
    env["PLYGROUND_HOME"] = os.fspath(folder / "home")
    with ServerProcess(folder / "site.db", "web_port = 0\nfirst_move = 600\n", env) as running:
        yield running


@pytest.fixture
def person(site):
    """Makes a connection over TCP, under a new name. Its `account` lets a browser share it."""

    def connect(name="p", **options):
        name, token = f"{name}{next(_numbers)}", secrets.token_hex(16)
        connection = site.connect(name, token=token, **options)
        connection.account = {"name": name, "token": token}
        return connection

    yield connect
    while site.connections:
        site.connections.pop().close()


@pytest.fixture
def visit(browser, site):
    """Makes visitors, none of whom may meet an error or a breach of the security policy."""
    from tests.browser.visitor import Visitor

    visitors = []

    def arrive(person=None, **options):
        visitors.append(Visitor(browser, site.pages, person and person.account, **options))
        return visitors[-1]

    yield arrive
    for each in visitors:
        each.context.close()
    assert [error for each in visitors for error in each.errors] == []
    assert "Traceback" not in site.log.read_text()
