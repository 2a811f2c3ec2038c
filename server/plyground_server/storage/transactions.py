"""Runs a batch of jobs as one transaction, and says truthfully what became of each."""

from collections.abc import Callable, Sequence
from typing import Any

import sqlalchemy as sa
from msgspec import Struct
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from plyground.errors import Refused
from plyground_server.storage.lease import Evicted, Lease


class Job(Struct, frozen=True):
    #: Given a connection and the items of every job with this function, returns a result for each.
    write: Callable[[sa.Connection, Sequence[Any]], Sequence[Any]]
    item: Any
    done: Deferred[Any]


#: Jobs, each with its result or its `Failure`.
Outcomes = list[tuple[Job, Any]]


class Outage(Refused):
    """The database is out of order, through no fault of the request. Nothing was stored."""

    def __init__(self, cause: BaseException | str) -> None:
        super().__init__("unavailable", "the server's database is failing; try again", 1.0)
        #: For the operator's eyes only.
        self.cause = str(getattr(cause, "orig", cause)).strip().partition("\n")[0]


class Conflict(Refused):
    """Another node has just stored the same key: a repeated request, or an entry of a log."""

    def __init__(self) -> None:
        super().__init__("unavailable", "another request got there first; try again", 0.1)


def is_outage(dialect: sa.Dialect, error: BaseException) -> bool:
    driver = dialect.loaded_dbapi
    faults = driver.OperationalError, driver.InternalError, driver.InterfaceError
    return isinstance(getattr(error, "orig", error), (*faults, sa.exc.TimeoutError))


def transact(connection: sa.Connection, batch: list[Job], lease: Lease | None = None) -> Outcomes:
    """A job whose commit is in doubt is left out. A later call returns it, once that is known."""
    if lease is None or not lease.doubtful:
        return _attempt(connection, batch, lease)
    try:
        landed = lease.settle(connection)
    except Exception as error:
        connection.invalidate()
        return _failing(batch, Outage(error))
    earlier, lease.doubtful = lease.doubtful, []
    if not landed:
        earlier = _failing([job for job, _ in earlier], Outage("a commit was lost"))
    return earlier + _attempt(connection, batch, lease)


def _attempt(connection: sa.Connection, batch: list[Job], lease: Lease | None) -> Outcomes:
    was_connected, begun, outcomes = not connection.invalidated, False, None
    try:
        with connection.begin():
            if lease:
                lease.stamp(connection)
            begun = True
            outcomes = _run(connection, batch)
    except Evicted as error:
        return _failing(batch, error)
    except Exception as error:
        if lease and outcomes is not None:
            connection.invalidate()
            lease.doubtful = outcomes
            return []
        if not is_outage(connection.dialect, error):
            if len(batch) == 1:
                cause, driver = getattr(error, "orig", error), connection.dialect.loaded_dbapi
                lost_a_race = lease and isinstance(cause, driver.IntegrityError)
                return _failing(batch, Conflict() if lost_a_race else error)
            # The database is well, so one of the jobs is at fault. The others must not suffer.
            return [outcome for job in batch for outcome in transact(connection, [job], lease)]
        if lease:
            connection.invalidate()
            if was_connected and not begun:  # the line may have died long ago, while it was idle
                return _attempt(connection, batch, lease)
        return _failing(batch, Outage(error))
    if lease:
        lease.committed()
    return outcomes


def _run(connection: sa.Connection, batch: list[Job]) -> Outcomes:
    kinds: dict[Any, list[Job]] = {}
    for job in batch:
        kinds.setdefault(job.write, []).append(job)
    return [
        pair
        for write, jobs in kinds.items()
        for pair in zip(jobs, write(connection, [job.item for job in jobs]), strict=True)
    ]


def _failing(batch: list[Job], error: Exception) -> Outcomes:
    return [(job, Failure(error)) for job in batch]
