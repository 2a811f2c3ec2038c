"""The machines of a simulation: a lone server or a cluster, and all that can go wrong with them."""

import random
import secrets
import sqlite3
import time
from collections import deque
from contextlib import contextmanager
from unittest.mock import patch

from twisted.internet import defer, task
from twisted.python.failure import Failure

from plyground.errors import BadInput, Refused
from plyground_server.cluster.node import Node
from plyground_server.match.events import Ended
from plyground_server.server import Server
from plyground_server.storage import logs, serials
from plyground_server.storage.lease import Lease
from plyground_server.storage.transactions import Conflict, Outage, transact
from tests.server.cluster.farm import Farm, Machine
from tests.server.rig import SteppedStore


class Violation(AssertionError):
    """A promise of the server's has been broken. The message begins with which."""


def require(condition, promise, *evidence):
    if not condition:
        raise Violation(f"{promise}: {evidence!r:.1500}")


class FlakyStore(SteppedStore):
    """Beyond being `stalled` or `broken`, it can be `slow` to answer, or lose a commit's answer."""

    def __init__(self, world, lease):
        super().__init__(world.engine, lease)
        self.world, self.slow = world, False
        #: Whether the next commit, whose answer will be lost, is to land.
        self.doomed = None
        self._reads, self._outcomes = [], []

    def read(self, work, *args):
        if self.broken:
            return defer.fail(Outage("no reads")).addErrback(self._failed)
        late = defer.Deferred()
        super().read(work, *args).addBoth(lambda found: self._reads.append((late, found)))
        return late

    def step(self):
        rng, busy = self.world.rng, False
        while self._reads and not self.stalled and (not self.slow or rng.random() < 0.1):
            late, found = self._reads.pop(rng.randrange(len(self._reads)) if self.slow else 0)
            late.callback(found)
            busy = True
        if self.jobs and not (self.stalled or self._outcomes):
            jobs, self.jobs, busy = self.jobs, [], True
            failed = [(job, Failure(Outage("no writes"))) for job in jobs if self.broken]
            self._outcomes = failed or self._write(jobs)
            if self.lease and self.lease.doubtful:
                self.on_failure()
        if self._outcomes and (not self.slow or rng.random() < 0.2):
            outcomes, self._outcomes, busy = self._outcomes, [], True
            for job, outcome in outcomes:
                job.done.callback(outcome)
        return busy

    def _write(self, jobs):
        world, changes = self.world, [job for job in jobs if job.write is logs.append]
        owners = dict(world.rows("SELECT * FROM unfinished")) if changes else {}
        with self.engine.connect() as connection:
            if changes and self.lease and self.doomed is not None:
                with patch.object(self.engine.dialect, "do_commit", self._lose_answer):
                    outcomes = transact(connection, jobs, self.lease)
            else:
                outcomes = transact(connection, jobs, self.lease)
        for job, outcome in outcomes + (self.lease.doubtful if self.lease else []):
            error = outcome.value if isinstance(outcome, Failure) else None
            if job.write is logs.append and (error is None or isinstance(error, Conflict)):
                for change in job.item:
                    match, owner = change.match, owners.get(change.match.number)
                    if world.clustered and owner and any(job is each for each in changes):
                        require(owner == self.lease.node, "one writer", match.id)
                    if error is None and isinstance(change.entry.events[-1], Ended):
                        world.ended[match.id] = world.tick()
        return outcomes

    def _lose_answer(self, connection):
        lands, self.doomed = self.doomed, None
        connection.commit() if lands else connection.rollback()
        if lands is None:  # a further transaction of the same batch
            raise sqlite3.OperationalError("the line is still broken")
        self.world.faults["answer lost" if lands else "commit lost"] += 1
        raise sqlite3.OperationalError("the line has broken")


class Host(Machine):
    """Its letters can be lost, or lag on their way to the bus, or on their way from it."""

    def __init__(self, world):
        self.farm, self.clock, self.node = world, task.Clock(), None
        self.lease = Lease(sole=not world.clustered) if world.leases else None
        self.store = FlakyStore(world, self.lease)
        self.server = Server(self.clock, world.settings, self.store, world.games)
        self.server.timebase.wall = world.wall
        self.channel, self.post, self._unsent = None, deque(), []
        if world.clustered:
            self.node = Node(self.server, self, self.lease)
        world.operator_tokens.append(self.server.operator_token)
        #: A node that is fading is mute for a while, and then dies.
        self.frozen, self.fading = None, False
        self.mend()
        self.opening = defer.Deferred.fromCoroutine(
            self.node.join() if self.node else self.server.start()
        )

    def mend(self):
        if self.fading and self in self.farm.machines:
            self.kill()
        self.deaf = self.mute = self.lossy = self.sends_late = self.hears_late = False
        self.store.broken = self.store.stalled = self.store.slow = False
        if self.frozen is not None:
            self.wake()

    @property
    def is_open(self):
        awake = self.frozen is None and self in self.farm.machines
        return awake and self.opening.called and not self.server.stopping

    def send(self, messages):
        rng = self.farm.rng
        self._unsent += [each for each in messages if not (self.lossy and rng.random() < 0.3)]

    def step(self):
        if self.frozen is not None:
            return False
        if isinstance(getattr(self.opening, "result", None), Failure):  # as the process would exit
            error = self.opening.result.value
            require(isinstance(error, BadInput | Refused), "no errors", error)
            self.opening.addErrback(lambda _: None)
            self.kill()
            return False
        held = self.post if self.hears_late else None
        if held is not None:
            self.post = deque()
        busy = super().step()
        if held is not None:
            self.post = held
        if self._unsent and not self.sends_late:
            unsent, self._unsent, busy = self._unsent, [], True
            super().send(unsent)
        return busy

    def stop(self):
        self.server.stopping = True
        self.farm.settle()
        if self.node:
            defer.Deferred.fromCoroutine(self.node.retire()).addErrback(lambda _: None)
            self.farm.settle()
        if self in self.farm.machines:
            self.kill()


class World(Farm):
    def __init__(self, db, rng, faults, *, clustered, leases, **settings):
        super().__init__(db, **settings)
        self.rng, self.faults, self.clustered, self.leases = rng, faults, clustered, leases
        self.seconds, self._ticks, self.operator_tokens = 0.0, 0, []
        #: By match, the tick at which its end was written.
        self.ended = {}

    def wall(self):
        return 1.8e9 + self.seconds

    def tick(self):
        """A count that puts all that happens in order."""
        self._ticks += 1
        return self._ticks

    def add(self):
        self.machines.append(Host(self))

    def settle(self):
        quiet = turns = 0
        while quiet < 2:
            busy = [each.step() for each in list(self.machines)]
            quiet, turns = 0 if any(busy) else quiet + 1, turns + 1
            require(turns < 1000, "nothing spins", [list(each.post)[:2] for each in self.machines])

    def wait(self, seconds):
        for _ in range(round(seconds * 8)):
            self.seconds += 1 / 8
            super().wait(1 / 8)

    @contextmanager
    def without_luck(self):
        """Ids, keys, tokens and serials come from the seed too, so that a run can be repeated."""
        source, before = random.Random(self.rng.random()), random.getstate()
        random.seed(source.random())
        try:
            with (
                patch.multiple(secrets, token_bytes=source.randbytes, randbits=source.getrandbits),
                patch.multiple(time, time=self.wall, time_ns=lambda: int(self.wall() * 1e9)),
                patch.multiple(serials, _last=0, _slot=None),
            ):
                yield
        finally:
            random.setstate(before)
