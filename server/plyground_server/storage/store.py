"""The server's door to the database. A transaction is a plain function of a connection."""

from collections.abc import Callable, Sequence
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

import sqlalchemy as sa
from twisted.internet.defer import Deferred
from twisted.internet.threads import deferToThreadPool
from twisted.python.failure import Failure
from twisted.python.threadpool import ThreadPool

from plyground.errors import Refused
from plyground_server.storage import logs
from plyground_server.storage.database import reading
from plyground_server.storage.logs import Change, Rated
from plyground_server.storage.writer import Job, Writer

T = TypeVar("T")
P = ParamSpec("P")


class Store(Protocol):
    """No call blocks the reactor, and a write's Deferred fires only once it is on the disk."""

    #: Called when a write has failed, before its Deferred says so.
    on_failure: Callable[[], None]

    def commit(self, *changes: Change) -> Deferred[Rated]:
        """Append to logs, all or none."""

    def write(
        self, work: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> Deferred[T]: ...

    def read(
        self, work: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> Deferred[T]: ...


class BatchingStore:
    """Turns calls into jobs. A subclass says where they run."""

    on_failure: Callable[[], None] = staticmethod(lambda: None)

    def submit(self, job: Job) -> None:
        raise NotImplementedError

    def commit(self, *changes: Change) -> Deferred[Rated]:
        done: Deferred[Rated] = Deferred()
        self.submit(Job(logs.append, changes, done))
        return done.addErrback(self._failed)

    def write(
        self, work: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> Deferred[T]:
        done: Deferred[T] = Deferred()
        self.submit(Job(_each, lambda connection: work(connection, *args, **kwargs), done))
        return done.addErrback(self._failed)

    def _failed(self, failure: Failure) -> Failure:
        if not isinstance(failure.value, Refused):
            self.on_failure()
        return failure


class ThreadedStore(BatchingStore):
    def __init__(self, reactor: Any, engine: sa.Engine) -> None:
        self._reactor, self._engine = reactor, engine
        self._writer = Writer(reactor, engine)
        self._readers = ThreadPool(0, 3, "reader")
        self._readers.start()

    def submit(self, job: Job) -> None:
        self._writer.submit(job)

    def read(
        self, work: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> Deferred[T]:
        def run() -> T:
            with reading(self._engine) as connection:
                return work(connection, *args, **kwargs)

        return deferToThreadPool(self._reactor, self._readers, run)

    def close(self) -> None:
        self._writer.close()
        self._readers.stop()


def _each(connection: sa.Connection, works: Sequence[Callable[[sa.Connection], Any]]) -> list[Any]:
    return [work(connection) for work in works]
