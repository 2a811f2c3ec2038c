"""What the server's parts ask of other nodes, and tell them. A server that is alone has none."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from plyground.protocol import Ok, Request
    from plyground_server.catalogue import Terms
    from plyground_server.match.match import Match
    from plyground_server.match.transcript import Transcript
    from plyground_server.ratings import Skill
    from plyground_server.server import Server
    from plyground_server.switchboard import Session

Handler = Callable[["Server", "Session", Any], Awaitable["Ok"]]


class Relay:
    """`cluster.relay` overrides all of this. A call in the past tense tells what was just done."""

    #: Whether this node runs the tournaments, pairs the seeks and keeps the house bots.
    is_steward = True

    def answer(
        self, handler: Handler, server: "Server", session: "Session", request: "Request[Any]"
    ) -> Awaitable["Ok"]:
        """Run a request's handler on the node that has what the request is about."""
        return handler(server, session, request)

    def require_lease(self) -> None:
        """Refuse if what this node remembers of its matches may be out of date."""

    def tables(self) -> Iterable["Transcript"]:
        """The other nodes' unfinished matches, without their moves."""
        return ()

    def tables_of(self, account: int) -> Iterable["Transcript"]:
        return ()

    def entered(self, session: "Session") -> None: ...

    def left(self, session: "Session") -> None: ...

    def followed(self, session: "Session", name: str, follows: bool) -> None: ...

    def announced(self, body: bytes, accounts: Collection[int], people: bool) -> None: ...

    def listed(self, match: "Match") -> None: ...

    def adopted(self, match: "Match") -> None: ...

    def staged(self, tournament: str, over: bool) -> None: ...

    def rated(self, account: int, game: str, skill: "Skill") -> None: ...

    def sought(self, session: "Session", terms: "Terms | None", wanted: bool) -> None:
        """None stands for every seek of the session."""

    def paired(self, terms: "Terms", table: Sequence["Session"], match: str) -> None: ...

    def unpaired(self, match: str) -> None: ...

    def revised(self, accounts: Collection[int] | None) -> None: ...

    def gave_up(self, house_bot: int) -> None: ...
