"""The server's door to the database. A transaction is a plain function of a connection."""

import logging
from collections.abc import Callable, Sequence
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

import sqlalchemy as sa
from twisted.internet.defer import Deferred
from twisted.internet.threads import deferToThreadPool
from twisted.python.failure import Failure
from twisted.python.threadpool import ThreadPool

from plyground.errors import Refused
from plyground_server.storage import logs, rows
from plyground_server.storage.database import reading
from plyground_server.storage.lease import Evicted, Lease
from plyground_server.storage.logs import Change, Rated
from plyground_server.storage.transactions import Job, Outage, is_outage
from plyground_server.storage.writer import Writer

log = logging.getLogger(__name__)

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
    #: An outage is logged once, however many requests it spoils.
    _complained = False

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
        return done.addCallbacks(self._written, self._failed)

    def _written(self, result: T) -> T:
        if self._complained:
            self._complained = False
            log.warning("the database works again")
        return result

    def _failed(self, failure: Failure) -> Failure:
        error = failure.value
        if isinstance(error, Outage | Evicted) or not isinstance(error, Refused):
            self.on_failure()
        return self._complain(failure)

    def _complain(self, failure: Failure) -> Failure:
        if isinstance(failure.value, Outage) and not self._complained:
            self._complained = True
            log.error("the database is failing: %s", failure.value.cause)
        return failure


class ThreadedStore(BatchingStore):
    def __init__(self, reactor: Any, engine: sa.Engine, lease: Lease | None = None) -> None:
        self._reactor, self._engine = reactor, engine
        self._writer = Writer(reactor, engine, lease, lambda: self.on_failure())
        self._readers = ThreadPool(0, 3, "reader")
        self._readers.start()

    def submit(self, job: Job) -> None:
        self._writer.submit(job)

    def read(
        self, work: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> Deferred[T]:
        def run() -> T:
            try:
                with reading(self._engine) as connection:
                    return work(connection, *args, **kwargs)
            except Exception as error:
                if is_outage(self._engine.dialect, error):
                    raise Outage(error) from None
                raise

        return deferToThreadPool(self._reactor, self._readers, run).addErrback(self._unread)

    def _unread(self, failure: Failure) -> Failure:
        """Nobody can sign in again while reads fail, so that stops time too."""
        return self._failed(failure) if isinstance(failure.value, Outage) else failure

    def report_commits(self, observer: Callable[[int, float], None]) -> None:
        self._writer.on_commit = observer

    def close(self) -> None:
        self._writer.close()
        self._readers.stop()


def _each(connection: sa.Connection, works: Sequence[Callable[[sa.Connection], Any]]) -> list[Any]:
    rows.take_turn(connection)
    return [work(connection) for work in works]
