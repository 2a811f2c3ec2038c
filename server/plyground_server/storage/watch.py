"""Stops time while the database cannot be written, since nobody can move then."""

from collections.abc import Callable

from twisted.python.failure import Failure

from plyground_server.storage import facts
from plyground_server.storage.lease import Evicted
from plyground_server.storage.store import Store
from plyground_server.timebase import Timebase

#: Seconds between tries of a database that has failed.
_PROBE = 0.5


class Watch:
    def __init__(self, store: Store, timebase: Timebase) -> None:
        self._store, self._timebase = store, timebase
        self.failing = self._will_probe = False
        #: Called, perhaps more than once, with a node of ours that has lost its lease.
        self.on_eviction: Callable[[int], None] = lambda node: None
        store.on_failure = self._notice

    def _notice(self) -> None:
        if not self.failing:
            self.failing = True
            self._timebase.stop(self)
            self._probe()
        else:
            # The probe itself may be in a doubtful commit, which only a further write settles.
            self._probe_later()

    def _probe_later(self) -> None:
        def probe() -> None:
            self._will_probe = False
            self._probe()

        if not self._will_probe:
            self._will_probe = True
            self._timebase.later(_PROBE, probe)

    def _probe(self) -> None:
        self._store.write(facts.probe).addCallbacks(self._recover, self._persist)

    def _recover(self, _: object) -> None:
        self.failing = False
        self._timebase.resume(self)

    def _persist(self, failure: Failure) -> None:
        self._probe_later()
        if isinstance(failure.value, Evicted):
            self.on_eviction(failure.value.node)
