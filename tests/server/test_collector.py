import gc
import weakref

import pytest
from twisted.internet.task import Clock

from plyground_server.operating import collector


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def clock():
    thresholds, clock = gc.get_threshold(), Clock()
    collector.Collector(clock).start()
    yield clock
    gc.set_threshold(*thresholds)
    gc.unfreeze()


def test_young_garbage_goes_at_the_next_step(clock):
    knot = weakref.ref(Knot())
    assert knot()
    clock.advance(0.2)
    assert knot() is None


def test_old_garbage_waits_until_memory_has_grown(clock, monkeypatch):
    kept = Knot()
    knot = weakref.ref(kept)
    clock.advance(0.2)
    del kept
    clock.pump([0.2] * 100)
    assert knot()
    blocks = collector.sys.getallocatedblocks()
    monkeypatch.setattr(collector.sys, "getallocatedblocks", lambda: 2 * blocks)
    clock.pump([0.2] * 50)
    assert knot() is None
