"""Lets many small reads or writes of one kind share a trip to the database."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import sqlalchemy as sa
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

K = TypeVar("K")
T = TypeVar("T")

#: Few enough that acting on their results does not hold up the moves.
_SEATS = 100


class Carpool(Generic[K, T]):
    """Keys gather while a trip is under way, and go into the next. A lone one waits for nothing.

    `way` is a store's `read` or `write`, and `work` gives a result for each key. Every trip begins
    after its keys were asked for.
    """

    def __init__(
        self,
        way: Callable[..., Deferred[Sequence[T]]],
        work: Callable[[sa.Connection, Sequence[K]], Sequence[T]],
    ) -> None:
        self._way, self._work = way, work
        self._waiting: list[tuple[K, Deferred[T]]] = []
        self._away = False

    def ask(self, key: K) -> Deferred[T]:
        self._waiting.append((key, done := Deferred[T]()))
        if not self._away:
            self._set_off()
        return done

    def _set_off(self) -> None:
        riders, self._waiting = self._waiting[:_SEATS], self._waiting[_SEATS:]
        self._away = bool(riders)
        if riders:
            trip = self._way(self._work, [key for key, _ in riders])
            trip.addBoth(self._arrive, [done for _, done in riders])

    def _arrive(self, results: Sequence[T] | Failure, riders: list[Deferred[T]]) -> None:
        self._set_off()
        for seat, done in enumerate(riders):
            done.errback(results) if isinstance(results, Failure) else done.callback(results[seat])
