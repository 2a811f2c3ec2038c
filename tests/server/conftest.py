import logging

import pytest

from tests.server.rig import Rig


@pytest.fixture
def make_rig(new_database):
    rigs = []

    def make(games=(), **settings):
        rigs.append(Rig(new_database(f"rig{len(rigs)}.db"), games, **settings))
        return rigs[-1]

    yield make
    for rig in rigs:
        rig.exits.close()


@pytest.fixture
def rig(make_rig, caplog):
    """A server that must get through the test without logging an error."""
    yield make_rig()
    assert not [r.message for r in caplog.get_records("call") if r.levelno >= logging.ERROR]


@pytest.fixture
def ann(rig):
    return rig.client("ann")


@pytest.fixture
def bob(rig):
    return rig.client("bob")


@pytest.fixture
def cat(rig):
    return rig.client("cat")
