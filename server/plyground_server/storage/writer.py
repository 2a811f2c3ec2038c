"""The one thread that writes, and shares each sync of the disk among all who are waiting."""

import queue
import threading
import time
from collections.abc import Callable
from typing import Any

import sqlalchemy as sa

from plyground_server.polling import end_of_turn
from plyground_server.storage.lease import Lease
from plyground_server.storage.transactions import Job, Outcomes, transact

#: A transaction that is found under way twice, this many seconds apart, is taken to hang.
_HANGING = 1.0


class Writer:
    """Jobs gather while a transaction is under way, and all go into the next one."""

    def __init__(
        self, reactor: Any, engine: sa.Engine, lease: Lease | None, on_doubt: Callable[[], None]
    ) -> None:
        """After `on_doubt`, some jobs have no answer until the database gives one again."""
        self._reactor, self._lease, self._on_doubt = reactor, lease, on_doubt
        self._soon = end_of_turn(reactor)
        self._connection = engine.connect()
        self._gathered: list[Job] = []
        self._busy = False
        self._under_way: list[Job] = []
        self._watching = False
        #: Told the size and the seconds of each transaction, on the writer's thread.
        self.on_commit: Callable[[int, float], None] = lambda jobs, seconds: None
        self._batches: queue.SimpleQueue[list[Job] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def submit(self, job: Job) -> None:
        self._gathered.append(job)
        if not self._busy:
            self._busy = True
            self._soon(self._hand_over)

    def close(self) -> None:
        """Write what has been submitted, and stop."""
        self._hand_over()
        self._batches.put(None)
        self._thread.join()

    def _hand_over(self) -> None:
        batch, self._gathered = self._gathered, []
        self._busy, self._under_way = bool(batch), batch
        if batch:
            self._batches.put(batch)
            if not self._watching:
                self._watch(None)

    def _watch(self, before: list[Job] | None) -> None:
        """A database that says nothing must stop time as one that fails does."""
        self._watching = bool(self._under_way)
        if self._watching:
            self._reactor.callLater(_HANGING, self._watch, self._under_way)
            if self._under_way is before:
                self._on_doubt()

    def _report(self, outcomes: Outcomes, doubt: bool) -> None:
        if doubt:
            self._on_doubt()
        self._hand_over()
        for job, outcome in outcomes:
            job.done.callback(outcome)  # a Failure takes the error road

    def _run(self) -> None:
        lease = self._lease
        with self._connection as connection:
            while batch := self._batches.get():
                began = time.perf_counter()
                outcomes = transact(connection, batch, lease)
                self.on_commit(len(batch), time.perf_counter() - began)
                self._reactor.callFromThread(self._report, outcomes, bool(lease and lease.doubtful))
