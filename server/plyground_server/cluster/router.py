"""Takes each request to the node that has what it is about, and brings back the one reply."""

import itertools
import zlib
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec
from msgspec.structs import replace
from twisted.internet.defer import Deferred

from plyground import protocol
from plyground.errors import Refused
from plyground.protocol import Error, Ok, Request
from plyground.wire import pack, read_request, reply_type
from plyground_server.cluster.letters import Answer, Question
from plyground_server.cluster.post import Neighbour
from plyground_server.relay import Handler
from plyground_server.requests import HANDLERS, as_refusal
from plyground_server.rooms import Elsewhere
from plyground_server.switchboard import Session, passer_by

if TYPE_CHECKING:
    from plyground_server.cluster.node import Node

#: How long a request waits for its owner. It outlasts an adoption, so clients seldom notice one.
_PATIENCE = 8.0
_AGAIN = 0.1
#: The pages ask these, and the answer is the same for everyone.
_PUBLIC = {protocol.Tournaments, protocol.Standings, protocol.Pairings}
#: These name a match, but need only the database.
_STORED = {protocol.Record, protocol.Replay, protocol.Annotate, protocol.Annotations}
#: To do one of these twice is to do it once.
_REPEATABLE = {protocol.Move, protocol.Join, protocol.Watch, protocol.Unwatch, *_PUBLIC}
_REPEATABLE |= {protocol.Enter, protocol.Begin}


class _Unanswered(Refused):
    def __init__(self) -> None:
        doubt = "another node did not answer, so this may or may not have been done"
        super().__init__("unavailable", doubt, 1.0)


class _Errand(NamedTuple):
    owner: Neighbour
    deadline: float
    #: Fires with the `Answer`, or with None if there will be none.
    done: Deferred[Answer | None]


class Router:
    def __init__(self, node: "Node") -> None:
        self._node, self._server, self._timebase = node, node.server, node.server.timebase
        self._errands: dict[int, _Errand] = {}
        self._tickets = itertools.count()
        self._waiting: list[Deferred[None]] = []

    async def answer(self, handler: Handler, session: Session, request: Request[Any]) -> Ok:
        deadline, in_doubt = self._timebase.elapsed() + _PATIENCE, False
        while True:
            try:
                owner = self._owner(request)
                if owner is None:
                    return await handler(self._server, session, request)
                return await self._ask(owner, session, request, deadline)
            except Refused as refusal:
                if isinstance(refusal, _Unanswered):
                    in_doubt, again = True, _is_repeatable(request)
                else:
                    again = isinstance(refusal, Elsewhere)  # so nothing has been done
                if not again or self._timebase.elapsed() >= deadline or self._server.stopping:
                    # That a later try could not be made says nothing of how an earlier one went.
                    if in_doubt and refusal.code == "unavailable":
                        raise _Unanswered from None
                    raise
            await self._pause()

    def hear(self, letter: Answer) -> None:
        if errand := self._errands.pop(letter.ticket, None):
            errand.done.callback(letter)

    def give_up(self, neighbour: Neighbour | None = None) -> None:
        """Stop waiting for the answers that are overdue, and for all of a neighbour's."""
        now = self._timebase.elapsed()
        for ticket, errand in list(self._errands.items()):
            if errand.owner is neighbour or errand.deadline <= now:
                del self._errands[ticket]
                errand.done.callback(None)

    async def serve(self, sender: Neighbour, question: Question) -> None:
        """Answer another node's client. A request is never passed on a second time."""
        answer, request = Answer(question.ticket, None), read_request(question.request)
        key = question.session
        session = passer_by() if key is None else self._node.mirror.sessions.get(key)
        try:
            if session and self._may_serve(request):
                answer.reply = pack(await HANDLERS[type(request)](self._server, session, request))
        except Elsewhere:
            pass
        except Exception as error:
            refusal = as_refusal(error, request)
            answer.refused = True
            answer.reply = pack(Error(None, refusal.code, refusal.message, refusal.retry_after))
        sender.send(answer)

    def _may_serve(self, request: Request[Any]) -> bool:
        node = self._node
        if self._server.stopping or (_is_for_steward(request) and not node.relay.is_steward):
            return False
        node.require_lease()
        return True

    def _owner(self, request: Request[Any]) -> Neighbour | None:
        """None is this node."""
        node, match = self._node, getattr(request, "match", None)
        post, directory = node.post, node.mirror.directory
        if match is not None and type(request) not in _STORED:
            node.require_lease()
            if self._server.rooms.holds(match):
                return None
            if match not in directory.matches:
                return self._keeper(match)
            owner = directory.owners.get(match)
        elif _is_for_steward(request):
            node.require_lease()
            if node.relay.is_steward:
                return None
            owner = node.steward
        else:
            return None
        neighbour = post.neighbours.get(owner or 0)
        if neighbour is None or not post.reaches(neighbour):
            raise Elsewhere
        return neighbour

    def _keeper(self, match: str) -> Neighbour | None:
        """A finished match has no owner, but offers of a rematch must all meet in one queue."""
        post = self._node.post
        nodes = sorted([post.me, *(n.id for n in post.neighbours.values() if post.reaches(n))])
        return post.neighbours.get(nodes[zlib.crc32(match.encode()) % len(nodes)])

    async def _ask(
        self, owner: Neighbour, session: Session, request: Request[Any], deadline: float
    ) -> Ok:
        kind, key = type(request), self._node.mirror.keys.get(session)
        if key is None and kind not in _PUBLIC:
            raise Refused("unavailable", "the connection has closed")
        ticket, done = next(self._tickets), Deferred[Answer | None]()
        self._errands[ticket] = _Errand(owner, deadline, done)
        numbered = request if request.id is not None else replace(request, id=0)
        owner.send(Question(ticket, key, msgspec.msgpack.encode(numbered)))
        answer = await done
        if answer is None:
            raise _Unanswered
        if answer.reply is None:
            raise Elsewhere
        if answer.refused:
            error = msgspec.msgpack.decode(answer.reply, type=Error)
            raise Refused(error.code, error.message, error.retry_after)
        return _reader(kind).decode(answer.reply)

    def _pause(self) -> Deferred[None]:
        """All who wait go on together, and so in the order that they came."""
        if not self._waiting:
            self._timebase.later(_AGAIN, self._go_on)
        self._waiting.append(Deferred())
        return self._waiting[-1]

    def _go_on(self) -> None:
        waiting, self._waiting = self._waiting, []
        for each in waiting:
            each.callback(None)


def _is_repeatable(request: Request[Any]) -> bool:
    return type(request) in _REPEATABLE or getattr(request, "key", None) is not None


def _is_for_steward(request: Request[Any]) -> bool:
    about_all = isinstance(request, protocol.Organise | protocol.Tournaments)
    return about_all or getattr(request, "tournament", None) is not None


@cache
def _reader(request: type) -> msgspec.msgpack.Decoder[Ok]:
    return msgspec.msgpack.Decoder(reply_type(request))
