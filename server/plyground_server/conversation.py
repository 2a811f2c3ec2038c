"""One client's side of the protocol: requests in, exactly one reply to each out."""

import logging
from collections.abc import Callable
from typing import Any

from plyground.errors import Refused
from plyground.protocol import VERSION, Error, Hello, Ok, Ping, Pong, Request, Welcome
from plyground.wire import BadRequest, pack, read_request
from plyground_server.limits.peers import LOOPBACK, Peer
from plyground_server.requests import HANDLERS, hello
from plyground_server.server import Server
from plyground_server.switchboard import Link, Session
from plyground_server.tasks import spawn

log = logging.getLogger(__name__)

#: With this many requests unanswered, the next waits unread.
_MOST_UNANSWERED = 256


class Conversation:
    """A transport calls `hear` only while `ready`. `resume` tells it when to look again."""

    def __init__(
        self, server: Server, link: Link, resume: Callable[[], None], guests: bool = True
    ) -> None:
        #: The transport sets it, before the first request.
        self.peer: Peer = LOOPBACK
        self._guests = guests
        self._server, self._link, self._resume = server, link, resume
        self._session: Session | None = None
        self._unanswered = 0
        self._ended = False

    @property
    def ready(self) -> bool:
        # What follows a `hello` depends on how it turns out.
        return self._unanswered < (_MOST_UNANSWERED if self._session else 1)

    @property
    def busy(self) -> bool:
        return self._unanswered > 0

    def hear(self, body: bytes | bytearray) -> None:
        if self._server.stopping:
            return  # the line is about to close, which tells the client to ask again
        try:
            request = read_request(body)
        except BadRequest as error:
            self.refuse(error.request_id, error)
        else:
            self._unanswered += 1
            self._server.tally.requests[type(request)] += 1
            spawn(self._answer(request))

    def refuse(self, number: int | None, refusal: Refused) -> None:
        self._server.tally.errors[refusal.code] += 1
        self._link.send(pack(Error(number, refusal.code, refusal.message, refusal.retry_after)))

    def end(self) -> None:
        self._ended = True
        # Those whom a shutdown sends away have not left their matches.
        if self._session and not self._server.stopping:
            self._server.leave(self._session)

    async def _answer(self, request: Request[Any]) -> None:
        session, handler = self._session, HANDLERS.get(type(request))
        try:
            if session and handler:
                self._reply(request, await handler(self._server, session, request))
            elif isinstance(request, Ping):
                self._reply(request, Pong(self._server.id))
            elif isinstance(request, Hello):
                await self._welcome(request)
            else:
                raise Refused("auth", "say hello first")
        except Refused as refusal:
            self.refuse(request.id, refusal)
        except Exception:
            log.exception("cannot answer a %s", type(request).__name__.lower())
            trouble = Refused("unavailable", "the server could not do that; try again", 1.0)
            self.refuse(request.id, trouble)
        self._unanswered -= 1
        self._resume()

    def _reply(self, request: Request[Any], reply: Ok) -> None:
        reply.id = request.id
        self._link.send(pack(reply))

    async def _welcome(self, request: Hello) -> None:
        if self._session:
            raise Refused("bad_request", "this connection has already said hello")
        operator = hello.is_operator(self._server, request)
        account, token = await hello.sign_in(self._server, request, self._guests)
        if self._ended:
            return
        account.listed = not (request.unlisted and account.guest)
        matches = (room.match for room in self._server.rooms.of(account.id) if room.match)
        live = [m.id for m in matches if m.status == "live" and m.seat_of(account.id) is not None]
        self._reply(request, Welcome(VERSION, account.name, account.guest, live, token))
        self._session = Session(self._link, account, request, operator)
        self._server.enter(self._session)
        log.info("signed in", extra={"player": account.name, "address": self.peer.host})
