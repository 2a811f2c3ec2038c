"""The one thread that writes, and shares each sync of the disk among all who are waiting."""

import queue
import threading
from collections.abc import Callable, Sequence
from typing import Any

import sqlalchemy as sa
from msgspec import Struct
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure


class Job(Struct, frozen=True):
    #: Given a connection and the items of every job with this function, returns a result for each.
    write: Callable[[sa.Connection, Sequence[Any]], Sequence[Any]]
    item: Any
    done: Deferred[Any]


class Writer:
    """Jobs gather while a transaction is under way, and all go into the next one."""

    def __init__(self, reactor: Any, engine: sa.Engine) -> None:
        self._reactor = reactor
        self._engine = engine
        self._gathered: list[Job] = []
        self._busy = False
        self._batches: queue.SimpleQueue[list[Job] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def submit(self, job: Job) -> None:
        self._gathered.append(job)
        if not self._busy:
            self._busy = True
            self._reactor.callLater(0, self._hand_over)  # once the rest of this turn has spoken

    def close(self) -> None:
        """Write what has been submitted, and stop."""
        self._hand_over()
        self._batches.put(None)
        self._thread.join()

    def _hand_over(self) -> None:
        batch, self._gathered = self._gathered, []
        self._busy = bool(batch)
        if batch:
            self._batches.put(batch)

    def _report(self, outcomes: list[tuple[Job, Any]]) -> None:
        self._hand_over()
        for job, outcome in outcomes:
            job.done.callback(outcome)  # a Failure takes the error road

    def _run(self) -> None:
        with self._engine.connect() as connection:
            while batch := self._batches.get():
                self._reactor.callFromThread(self._report, transact(connection, batch))


def transact(connection: sa.Connection, batch: list[Job]) -> list[tuple[Job, Any]]:
    """Each job with its result or its `Failure`."""
    kinds: dict[Any, list[Job]] = {}
    for job in batch:
        kinds.setdefault(job.write, []).append(job)
    try:
        with connection.begin():
            return [
                pair
                for write, jobs in kinds.items()
                for pair in zip(jobs, write(connection, [job.item for job in jobs]), strict=True)
            ]
    except Exception as error:
        outage = connection.dialect.loaded_dbapi.OperationalError
        if len(batch) == 1 or isinstance(getattr(error, "orig", error), outage):
            return [(job, Failure(error)) for job in batch]
    # The database is well, so one of the jobs is at fault. The others must not suffer for it.
    return [outcome for job in batch for outcome in transact(connection, [job])]
