"""One client's side of the protocol: requests in, exactly one reply to each out."""

import logging
from collections.abc import Callable
from typing import Any

from plyground.errors import Refused
from plyground.protocol import VERSION, Error, Hello, Ok, Ping, Pong, Request, Welcome
from plyground.wire import BadRequest, pack, read_request
from plyground_server.accounts import HOUSE, digest
from plyground_server.limits.fields import check_fields
from plyground_server.limits.gate import Line
from plyground_server.limits.peers import LOOPBACK, Peer
from plyground_server.limits.quotas import cost_of
from plyground_server.requests import HANDLERS, as_refusal, hello
from plyground_server.server import Server
from plyground_server.switchboard import Link, Session
from plyground_server.tasks import spawn

log = logging.getLogger(__name__)

#: With requests of this cost unanswered, the next waits unread.
_MOST_UNANSWERED = 256


class Conversation:
    """A transport calls `hear` only while `ready`. `resume` tells it when to look again."""

    def __init__(
        self, server: Server, link: Link, resume: Callable[[], None], guests: bool = True
    ) -> None:
        #: The socket, if there is one. The transport sets it before the first request.
        self.line: Line | None = None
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
        if self.line:
            self.peer = self.line.peer  # a proxy names it only after connecting
        try:
            request = read_request(body)
        except BadRequest as error:
            self.refuse(error.request_id, error)
        else:
            by_operator = self._session and self._session.operator
            cost = 1 if by_operator else cost_of(request, len(body))
            self._unanswered += cost
            self._server.tally.requests[type(request)] += 1
            spawn(self._answer(request, cost))

    def refuse(self, number: int | None, refusal: Refused) -> None:
        self._server.tally.errors[refusal.code] += 1
        self._link.send(pack(Error(number, refusal.code, refusal.message, refusal.retry_after)))

    def end(self) -> None:
        self._ended = True
        # Those whom a shutdown sends away have not left their matches.
        if self._session and not self._server.stopping:
            self._server.leave(self._session)

    async def _answer(self, request: Request[Any], cost: int) -> None:
        session, handler = self._session, HANDLERS.get(type(request))
        quotas, toll = self._server.quotas, None
        try:
            if not session:
                self._admit_stranger(request, cost)
            if session and not quotas.is_free(session, request):
                toll = await quotas.admit(session, self.peer, request, cost)
            check_fields(request)
            if session and handler:
                relay = self._server.board.relay
                self._reply(request, await relay.answer(handler, self._server, session, request))
            elif isinstance(request, Ping):
                self._reply(request, Pong(self._server.id))
            elif isinstance(request, Hello):
                await self._welcome(request)
            else:
                raise Refused("auth", "say hello first")
            if toll:
                toll.keep()
        except Exception as error:
            self.refuse(request.id, as_refusal(error, request))
        if toll:
            toll.settle()
        if self.line and self.line.refusal and not isinstance(request, Ping):
            self._link.close()
        self._unanswered -= cost
        self._resume()

    def _admit_stranger(self, request: Request[Any], cost: int) -> None:
        """However crowded the server is, the operator and the house bots get in."""
        if isinstance(request, Hello):
            name, house = request.name or "", self._server.house
            if hello.is_operator(self._server, request) or (
                name.startswith(HOUSE)
                and any(house.admits(each, request.token or "") for each in house.residents)
            ):
                return
        if not (self.line and self.line.refusal):
            self._server.quotas.admit_stranger(self.peer, cost)
        elif not isinstance(request, Ping):  # a local command pings before it says hello
            raise self.line.refusal

    def _reply(self, request: Request[Any], reply: Ok) -> None:
        reply.id = request.id
        self._link.send(pack(reply))

    async def _welcome(self, request: Hello) -> None:
        if self._session:
            raise Refused("bad_request", "this connection has already said hello")
        operator = hello.is_operator(self._server, request)
        account, token = await hello.sign_in(self._server, request, self._guests, self.peer)
        operator |= account.operator
        if self._ended:
            return
        self._server.board.relay.require_lease()
        if not operator:
            self._server.quotas.admit_session(account.id, self.peer)
        if self.line:
            self._server.gate.welcome(self.line)
        account.listed = not (request.unlisted and account.guest)
        matches = self._server.rooms.tables_of(account.id)
        live = [m.id for m in matches if m.status == "live" and m.seat_of(account.id) is not None]
        self._reply(request, Welcome(VERSION, account.name, account.guest, live, token))
        self._session = Session(self._link, account, request, operator)
        if account.id not in self._server.house.residents:
            self._session.token = digest(token or request.token or "")
        self._server.enter(self._session)
        log.info("signed in", extra={"player": account.name, "address": self.peer.host})
