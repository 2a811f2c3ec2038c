"""Several nodes on fake time, with one real database and a bus that a test can spoil."""

from collections import deque

from twisted.internet import defer, task
from twisted.python.failure import Failure

from plyground_server.cluster.node import Node
from plyground_server.server import Server
from plyground_server.storage.lease import Lease
from tests.server.rig import Rig, SteppedStore


class Machine:
    """One node, which is also its own end of the bus. Its clients take it for their rig."""

    stranger, client = Rig.stranger, Rig.client

    def __init__(self, farm):
        self.farm, self.settle, self.tokens = farm, farm.settle, farm.tokens
        self.clock, self.lease = task.Clock(), Lease(sole=False)
        self.store = SteppedStore(farm.engine, self.lease)
        self.server = Server(self.clock, farm.settings, self.store, farm.games)
        self.node = Node(self.server, self, self.lease)
        self.channel, self.post = None, deque()
        #: While it is not None, the node stands still, and this is how long it has done so.
        self.frozen = None
        #: Whether it has lost the bus without being told.
        self.deaf = self.mute = False

    def listen(self, channel, on_message, on_fault):
        self.channel, self.on_message, self.on_fault = channel, on_message, on_fault

    def send(self, messages):
        for channel, message in () if self.mute else messages:
            for each in self.farm.machines:
                if each.channel == channel and not each.deaf:
                    each.post.append(message)

    def step(self):
        """Tell whether there was anything to do."""
        if self.frozen is not None:
            return False
        self.clock.advance(0)
        busy = bool(self.post)
        for _ in range(len(self.post)):
            self.on_message(self.post.popleft())
        self.clock.advance(0)
        return self.store.step() or busy

    def kill(self):
        self.farm.machines.remove(self)

    def freeze(self):
        self.frozen = 0

    def wake(self):
        slept, self.frozen = self.frozen, None
        self.clock.advance(slept)

    def stop(self):
        self.server.stopping = True
        defer.Deferred.fromCoroutine(self.node.retire())
        self.settle()
        self.kill()


class Farm(Rig):
    def restart(self):
        self.machines = []

    def add(self):
        self.machines.append(machine := Machine(self))
        joined = defer.Deferred.fromCoroutine(machine.node.join())
        for _ in range(200):
            if not joined.called:
                self.wait(1 / 8)
        assert joined.called and not isinstance(joined.result, Failure), joined.result
        return machine

    def settle(self):
        quiet = 0
        while quiet < 2:
            busy = [each.step() for each in self.machines]
            quiet = 0 if any(busy) else quiet + 1

    def wait(self, seconds):
        for _ in range(round(seconds * 8)):
            for each in self.machines:
                if each.frozen is None:
                    each.clock.advance(1 / 8)
                else:
                    each.frozen += 1 / 8
            self.settle()

    def cut_bus(self, cut=True):
        for each in self.machines:
            each.deaf = each.mute = cut
            if cut and each.frozen is None:
                each.on_fault("the test has cut it")

    def owner(self, match):
        (owner,) = [m for m in self.machines if m.frozen is None and m.server.rooms.holds(match)]
        return owner
