import logging

import pytest

from plyground_server.storage import serials
from tests.server.cluster.farm import Farm


@pytest.fixture(autouse=True)
def no_slot_outlives_a_test(monkeypatch):
    monkeypatch.setattr(serials, "_slot", None)


@pytest.fixture
def make_rig(new_database):
    farms = []

    def make(games=(), **settings):
        farms.append(Farm(new_database(f"farm{len(farms)}.db"), games, **settings))
        return farms[-1]

    yield make
    for farm in farms:
        farm.exits.close()


@pytest.fixture
def farm(make_rig, caplog):
    yield make_rig()
    errors = [r.message for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert [each for each in errors if " is failing: " not in each] == []


@pytest.fixture
def east(farm):
    """The first node, and so the steward."""
    return farm.add()


@pytest.fixture
def west(farm, east):
    return farm.add()


@pytest.fixture
def ann(east):
    return east.client("ann")


@pytest.fixture
def bob(west):
    return west.client("bob")
