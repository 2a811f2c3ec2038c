"""Takes up what the roll gives a node, and gives it all up if the node is evicted."""

import logging
from typing import TYPE_CHECKING

from plyground_server.cluster.directory import listed, outline
from plyground_server.revision import revise
from plyground_server.tasks import spawn

if TYPE_CHECKING:
    from plyground_server.cluster.node import Node

log = logging.getLogger(__name__)

#: Matches are adopted this many at a time, so that the first need not wait for the last.
_BATCH = 250


class Succession:
    def __init__(self, node: "Node") -> None:
        self._node, self._server = node, node.server
        #: The numbers of the matches that are ours in the database, and not yet in memory.
        self.inherited: list[int] = []
        self.busy = False
        self._may_have_missed_news = False

    def doubt(self) -> None:
        """Letters have been lost, or a node has gone and may have left some unwritten."""
        self._may_have_missed_news = True
        self._node.mirror.endings.doubt()

    async def catch_up(self) -> None:
        """If the database fails halfway, the next roll call takes this up again."""
        if self.busy:
            return
        node, self.busy = self._node, True
        try:
            async with self._server.locks.hold("node"):
                if node.steward == node.post.me and not node.relay.is_steward:
                    await self._become_steward()
                else:
                    await self._adopt()
                await node.mirror.endings.trace()
        finally:
            self.busy = False
        if self._may_have_missed_news:
            self._may_have_missed_news = False
            spawn(revise(self._server, None))

    def abdicate(self) -> None:
        server, node = self._server, self._node
        for match in server.rooms.unfinished():
            node.mirror.directory.file(outline(listed(match)), None)
        server.rooms.abandon()
        server.circuit.abandon()
        node.relay.is_steward, self.inherited = False, []
        server.house.review()
        self.doubt()

    async def _adopt(self) -> None:
        """Only what is there now: more may come meanwhile, together with the stewardship."""
        numbers = self.inherited[:]
        for start in range(0, len(numbers), _BATCH):
            batch = numbers[start : start + _BATCH]
            await self._server.rooms.adopt(batch)
            del self.inherited[: len(batch)]
        if numbers:
            log.warning("adopted %d matches", len(numbers))

    async def _become_steward(self) -> None:
        circuit = self._server.circuit
        if not circuit.directors:
            await circuit.recover()
        await self._adopt()
        self._node.relay.is_steward = True
        circuit.resume()
        self._server.house.review()
