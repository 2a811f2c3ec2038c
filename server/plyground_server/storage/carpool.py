"""Lets many small reads of one kind share a trip to the database."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import sqlalchemy as sa
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from plyground_server.storage.store import Store

K = TypeVar("K")
T = TypeVar("T")

#: Few enough that acting on their results does not hold up the moves.
_SEATS = 100


class Carpool(Generic[K, T]):
    """Keys gather while a read is under way, and go into the next. A lone one waits for nothing.

    `work` returns a result for each key. Every read begins after its keys were asked for.
    """

    def __init__(
        self, store: Store, work: Callable[[sa.Connection, Sequence[K]], Sequence[T]]
    ) -> None:
        self._store, self._work = store, work
        self._waiting: list[tuple[K, Deferred[T]]] = []
        self._away = False

    def read(self, key: K) -> Deferred[T]:
        self._waiting.append((key, done := Deferred[T]()))
        if not self._away:
            self._set_off()
        return done

    def _set_off(self) -> None:
        riders, self._waiting = self._waiting[:_SEATS], self._waiting[_SEATS:]
        self._away = bool(riders)
        if riders:
            trip = self._store.read(self._work, [key for key, _ in riders])
            trip.addBoth(self._arrive, [done for _, done in riders])

    def _arrive(self, results: Sequence[T] | Failure, riders: list[Deferred[T]]) -> None:
        self._set_off()
        for seat, done in enumerate(riders):
            done.errback(results) if isinstance(results, Failure) else done.callback(results[seat])
