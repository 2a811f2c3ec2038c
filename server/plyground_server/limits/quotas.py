"""How much each account and each address may ask for, and may have at once."""

from collections import Counter
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

from plyground import protocol
from plyground.errors import Refused
from plyground.protocol import Chat, Create, Join, Move, Organise, Rematch, Request, Seek
from plyground_server.accounts import HOUSE
from plyground_server.limits.buckets import Buckets
from plyground_server.limits.peers import Peer
from plyground_server.storage import logs
from plyground_server.switchboard import Session

if TYPE_CHECKING:
    from plyground_server.server import Server

#: What a request counts as, where that is more than one. Its size adds one for each kilobyte.
COSTS: dict[type, int] = {
    **dict.fromkeys((protocol.Replay, protocol.Record, protocol.Watch), 3),
    **dict.fromkeys((protocol.Games, protocol.Lobby, protocol.Who, protocol.Hello), 10),
    **dict.fromkeys((protocol.History, protocol.Tally, protocol.Ratings, protocol.Ledger), 10),
    **dict.fromkeys((protocol.Tournaments, protocol.Standings, protocol.Pairings), 10),
    **dict.fromkeys((protocol.Annotate, protocol.Annotations), 10),
    **dict.fromkeys((protocol.Tokens, protocol.Revoke, protocol.Password), 10),
    **dict.fromkeys((Organise, protocol.Solve), 50),
}
#: Nobody can tell when a connection will end, so this is only how soon it is worth asking.
REDIAL = 5.0
_SEATING = (Create, Join, Seek, Rematch)

_Charge = tuple[Buckets, Hashable, float]


class _Rate:
    """So many a minute for an account, and a multiple of that for all who share an address."""

    def __init__(self, server: "Server", most: int, what: str) -> None:
        shared = most * server.settings.address_factor
        self.each = Buckets(server.timebase, most, 60, what)
        self.shared = Buckets(server.timebase, shared, 60, f"{what} from your address")

    def charges(self, account: int | None, peer: Peer, cost: float = 1) -> list[_Charge]:
        own: list[_Charge] = [] if account is None else [(self.each, account, cost)]
        return own if peer.spared else [*own, (self.shared, peer.network, cost)]


class Toll:
    """What a request has been let through with. It is settled when the request is answered."""

    def __init__(self, quotas: "Quotas", account: int, charges: list[_Charge], seats: bool) -> None:
        self._quotas, self._account, self._charges, self._seats = quotas, account, charges, seats
        #: Whose invitation the request takes up.
        self.inviter: int | None = None
        self._done = False
        if seats:
            quotas.sitting_down[account] += 1

    def keep(self) -> None:
        """The request has succeeded, so nothing is given back."""
        self._done = True

    def settle(self) -> None:
        quotas = self._quotas
        if self._seats:
            quotas.sitting_down[self._account] -= 1
            if not quotas.sitting_down[self._account]:
                del quotas.sitting_down[self._account]
        if not self._done:
            for buckets, key, cost in self._charges:
                buckets.refund(key, cost)
        elif self.inviter is not None:
            quotas.invitations.refund(self.inviter)


class Quotas:
    def __init__(self, server: "Server") -> None:
        settings, timebase = server.settings, server.timebase
        self._server = server
        self._requests = _Rate(server, settings.requests_a_minute, "requests")
        self._pages = _Rate(server, settings.requests_a_minute, "requests for pages")
        self._matches = _Rate(server, settings.matches_a_minute, "new matches")
        self._chat = _Rate(server, settings.chat_a_minute, "chat messages")
        self._newcomers = Buckets(
            timebase, settings.accounts_an_hour, 3600, "new accounts from your address"
        )
        self.invitations = Buckets(
            timebase, settings.invitations_a_minute, 60, "invitations that nobody has taken up"
        )
        #: By account, the unanswered requests that may each add a table.
        self.sitting_down: Counter[int] = Counter()

    def admit_stranger(self, peer: Peer, cost: int) -> None:
        """A request from before `hello`, or `hello` itself."""
        _take(self._requests.charges(None, peer, cost))

    def admit_page(self, peer: Peer, cost: int) -> None:
        _take(self._pages.charges(None, peer, cost))

    def admit_newcomer(self, peer: Peer) -> None:
        """A name that is about to be claimed, or a new guest."""
        if not peer.spared:
            self._newcomers.take(peer.network)

    def admit_session(self, account: int, peer: Peer) -> None:
        if peer.spared or account in self._server.house.residents:
            return
        most = self._server.settings.connections_each
        if len(self._server.board.here([account])) >= most:
            message = f"this account has {most} connections, the most that it may; close one"
            raise Refused("rate_limited", message, REDIAL)

    def is_free(self, session: Session, request: Request[Any]) -> bool:
        """The operator and the house bots are never counted, nor is a move in one's own match."""
        if session.operator or session.account.id in self._server.house.residents:
            return True
        return type(request) is Move and self._server.rooms.has(session.account.id, request.match)

    async def admit(
        self, session: Session, peer: Peer, request: Request[Any], cost: int
    ) -> Toll | None:
        """Count a request, or refuse it. Only a refusal has to wait for anything."""
        account, seats = session.account.id, isinstance(request, _SEATING)
        if isinstance(request, Seek):
            self._require_seek(session, request)
        if seats and peer.spared:
            return None
        asking = self._requests.charges(account, peer, cost)
        doing = self._deeds(account, peer, request)
        try:
            if seats:
                self._require_table(account, request)
            _take(asking + doing)
        except Refused:
            if not (isinstance(request, Create) and request.key):
                raise
            # A repeated key makes no match, and whoever lost the first reply must get it.
            _take(asking)
            if await self._server.store.read(logs.claimed, f"{account}:{request.key}"):
                return None
            if seats:
                self._require_table(account, request)
            _take(doing)
        if not (doing or seats):
            return None
        toll = Toll(self, account, doing, seats)
        if isinstance(request, Join):
            toll.inviter = self._inviter(account, request.match)
        return toll

    def _deeds(self, account: int, peer: Peer, request: Request[Any]) -> list[_Charge]:
        """What a request costs if it succeeds, beyond the asking."""
        if isinstance(request, Chat):
            return self._chat.charges(account, peer)
        if peer.spared or not isinstance(request, Create | Seek | Rematch | Organise):
            return []
        charges = self._matches.charges(account, peer)
        named = request.entrants if isinstance(request, Organise) else getattr(request, "seats", ())
        invited = sum(name[:1] == "@" and not name.startswith(HOUSE, 1) for name in named or ())
        return [*charges, (self.invitations, account, invited)] if invited else charges

    def _require_table(self, account: int, request: Request[Any]) -> None:
        rooms, settings = self._server.rooms, self._server.settings
        # Being invited does not count, or a stranger could fill anyone's allowance.
        own = {
            table.id
            for table in rooms.tables_of(account)
            if table.seat_of(account) is not None or table.invitation_for(account) is None
        }
        if isinstance(request, Join) and request.match in own:
            return
        if len(own) + self.sitting_down[account] >= settings.tables_each:
            most = settings.tables_each
            raise Refused("full", f"you may have {most} unfinished matches; finish one first")
        if not isinstance(request, Join) and rooms.count() >= settings.tables:
            raise Refused("full", "the server has all the matches that it can hold")

    def _require_seek(self, session: Session, request: Seek) -> None:
        server, most = self._server, self._server.settings.seeks_each
        waiting = server.matchmaker.seeks_of(list(server.board.of(session.account.id)))
        if len(waiting) >= most:
            asked = request.game, request.options, request.clock, request.rated
            if (session, server.catalogue.terms(*asked)) not in waiting:
                raise Refused("full", f"you may have {most} seeks waiting; send `unseek` first")

    def _inviter(self, account: int, match: str) -> int | None:
        for table in self._server.rooms.tables_of(account):
            if table.id == match and table.opened.creator and table.seat_of(account) is None:
                return table.opened.creator.account
        return None


def cost_of(request: Request[Any], size: int) -> int:
    cost = COSTS.get(type(request), 1)
    if type(request) is Create and request.position is not None:
        cost = COSTS[Organise]  # a game may have to solve a position in order to check it
    return cost + size // 1024


def _take(charges: list[_Charge]) -> None:
    """All or none. A refusal names the longest wait, after which there is room in every bucket."""
    if charges:
        buckets, key, cost = max(charges, key=lambda each: each[0].wait(each[1], each[2]))
        buckets.check(key, cost)
        for buckets, key, cost in charges:
            buckets.charge(key, cost)
