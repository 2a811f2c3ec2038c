"""One server's life in a cluster: joining, keeping the roll, and coming back if evicted.

No clock is compared with another. A node is evicted when its beat has stood still through a lease's
worth of a neighbour's roll calls in a row. While the database or Redis is down for all, no roll
call counts, and so nobody is evicted for it.
"""

import logging
import math
from collections import deque
from contextlib import suppress

from msgspec.structs import replace
from twisted.internet.defer import Deferred

from plyground.errors import BadInput, Refused
from plyground_server.cluster.letters import Answer, Everything, Letter, Parted, Question
from plyground_server.cluster.mirror import Mirror
from plyground_server.cluster.post import Bus, Neighbour, Post
from plyground_server.cluster.relay import ClusterRelay
from plyground_server.cluster.router import Router
from plyground_server.cluster.succession import Succession
from plyground_server.server import Server
from plyground_server.storage import facts, nodes
from plyground_server.storage.lease import Lease
from plyground_server.storage.nodes import Roll
from plyground_server.storage.serials import SLOTS
from plyground_server.tasks import spawn

log = logging.getLogger(__name__)

_BEAT = 0.5
#: Clocks wait this long after the bus works again, while the streams catch up.
_CATCH_UP = 1.0
_JOINING_STEP = 0.05


class Node:
    def __init__(self, server: Server, bus: Bus, lease: Lease) -> None:
        self.server, self._lease, self._timebase = server, lease, server.timebase
        self.post = Post(bus, server.timebase, self)
        self.mirror = Mirror(server)
        self.router = Router(self)
        self._succession = Succession(self)
        self.relay = server.board.relay = ClusterRelay(self)
        self.steward: int | None = None
        #: Each neighbour's last beat, and for how many roll calls it has stood there.
        self._beats: dict[int, tuple[int, int]] = {}
        #: The nodes that were evicted last, which a roll that was called earlier may still name.
        self._parted: deque[int] = deque(maxlen=SLOTS)
        #: When the last roll call that got through was made, and the last that was counted.
        self._confirmed = self._counted = -math.inf
        self._faulted: float | None = None
        self._calling = self._rejoining = self._joined = False
        self.post.on_stranger = lambda: spawn(self._call_roll())
        self.post.on_fault = self._lose_bus
        server.storage.on_eviction = lambda node: spawn(self._rejoin(node))
        server.health.add("cluster", self._is_well)
        server.farewells.append(self.retire)

    async def join(self) -> None:
        """Return once every other node has been heard from, or has been evicted and succeeded."""
        await self.server.prepare()
        self.post.open(self.server.id, self._lease.node)
        self._timebase.later(_BEAT, self._beat)
        deadline = self._timebase.elapsed() + 3 * self.server.settings.lease
        while self._succession.busy or (
            not self._knows_all() and self._timebase.elapsed() <= deadline
        ):
            self.post.beat()
            await self._call_roll()
            self._timebase.later(_JOINING_STEP, (step := Deferred[None]()).callback, None)
            await step
        if not self.post.works:
            raise BadInput("Redis does not deliver what this node publishes")
        if not self._knows_all():
            log.warning("some nodes cannot be reached; do all of them use the same Redis?")
        self._joined = True

    async def retire(self) -> None:
        self.post.collect()
        await self.server.store.write(nodes.retire)

    def require_lease(self) -> None:
        if self._timebase.elapsed() - self._confirmed > self.server.settings.lease:
            raise Refused("unavailable", "this node is out of touch; try again", 1.0)

    async def _is_well(self) -> bool:
        return self.post.works

    def _knows_all(self) -> bool:
        post = self.post
        steward_is_up = self.relay.is_steward or self.steward in post.neighbours
        reaches_all = all(map(post.reaches, post.neighbours.values()))
        return post.works and steward_is_up and reaches_all and not self._succession.inherited

    # What the post asks of us

    def everything(self) -> Everything:
        return replace(self.mirror.everything(), parted=list(self._parted))

    def read(self, sender: Neighbour, letter: Letter) -> None:
        if isinstance(letter, Answer):
            self.router.hear(letter)
        elif isinstance(letter, Question):
            spawn(self.router.serve(sender, letter))
        elif isinstance(letter, Parted):
            self._bury(letter.node)
        else:
            for node in letter.parted if isinstance(letter, Everything) else ():
                self._bury(node)
            self.mirror.read(sender, letter)

    def lost(self, neighbour: Neighbour, outbound: bool) -> None:
        self.router.give_up(neighbour)
        if outbound:
            self.mirror.repeat_for(neighbour)
        elif self._joined:
            self.mirror.seek_again(neighbour)
            self._succession.doubt()

    # Twice a second

    def _beat(self) -> None:
        if self.server.stopping:
            return
        self._timebase.later(_BEAT, self._beat)
        self.post.beat()
        self.router.give_up()
        if self._joined and not self.post.works:
            self._lose_bus("it does not deliver")
        elif self._faulted is not None and self._timebase.elapsed() - self._faulted > _CATCH_UP:
            log.warning("Redis works again")
            self._faulted = None
            self._timebase.resume(self)
        spawn(self._call_roll())

    def _lose_bus(self, reason: str) -> None:
        """Players on other nodes cannot move, so time stands still."""
        if self._faulted is None:
            log.error("Redis is failing: %s", reason)
            self._timebase.stop(self)
        self._faulted = self._timebase.elapsed()

    async def _call_roll(self) -> None:
        if self._calling or self._rejoining or self.server.stopping:
            return
        made, fit = self._timebase.elapsed(), self.post.works
        limit = self.server.settings.lease / _BEAT
        silent = {node: beat for node, (beat, calls) in self._beats.items() if calls >= limit}
        self._calling = True
        try:
            roll = await self.server.store.write(nodes.call_roll, fit, silent)
        except Refused:
            self._beats = {}
            return
        finally:
            self._calling = False
        self._confirmed = made
        self._count(roll, fit, made)
        self._take_in(roll)

    def _count(self, roll: Roll, fit: bool, made: float) -> None:
        # The roll is also called out of turn, which must not hurry an eviction.
        if counts := made - self._counted > 0.9 * _BEAT:
            self._counted = made
        before, self._beats = self._beats, {}
        for node, beat in roll.beats.items():
            if fit and node != self.post.me:
                last, calls = before.get(node, (None, 0))
                self._beats[node] = beat, calls + counts if beat == last else 0

    def _take_in(self, roll: Roll) -> None:
        known, living = self.post.neighbours.keys(), roll.beats.keys() - {self.post.me}
        for node in sorted(known - living):
            self._bury(node)
        for node in sorted(living.difference(known, self._parted)):
            log.info("a node has joined", extra={"node": node})
            self.post.meet(node)
        self.steward = roll.steward
        self._succession.inherited += roll.inherited
        spawn(self._succession.catch_up())

    def _bury(self, node: int) -> None:
        if node not in self._parted:
            self._parted.append(node)
        if node in self.post.neighbours:
            log.warning("a node has left", extra={"node": node})
            self._part_with(node)
            self.post.tell_all(Parted(node))
            self._succession.doubt()

    def _part_with(self, node: int) -> None:
        neighbour = self.post.neighbours.pop(node)
        self.mirror.part_with(neighbour)
        self.router.give_up(neighbour)

    # Being evicted

    async def _rejoin(self, evicted: int) -> None:
        """Give up all that was ours, and come back as a new node with the same clients."""
        if self._rejoining or self.server.stopping or evicted != self._lease.node:
            return
        log.warning("this node was taken for dead, and joins again as a new one")
        self._rejoining, self._confirmed = True, -math.inf
        async with self.server.locks.hold("node"):
            self._succession.abdicate()
            self.steward, self._beats = None, {}
            for node in list(self.post.neighbours):
                self._part_with(node)
            # Writes go in order, so once this has failed, so has all that the old node wanted.
            with suppress(Refused):
                await self.server.store.write(facts.probe)
            self._lease.renew()
            self.post.open(self.server.id, self._lease.node)
            self._rejoining = False
