"""The relay of a node that has neighbours: what happens here becomes letters to them."""

from collections.abc import Awaitable, Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from plyground.protocol import Ok, Request
from plyground_server import publisher
from plyground_server.catalogue import Terms
from plyground_server.cluster import letters
from plyground_server.cluster.directory import listed
from plyground_server.cluster.mirror import wish_for
from plyground_server.match.match import Match
from plyground_server.match.transcript import Transcript
from plyground_server.ratings import Skill
from plyground_server.relay import Handler, Relay
from plyground_server.server import Server
from plyground_server.switchboard import Session

if TYPE_CHECKING:
    from plyground_server.cluster.node import Node


class ClusterRelay(Relay):
    def __init__(self, node: "Node") -> None:
        self._node, self._mirror, self._tell = node, node.mirror, node.post.tell_all
        self.is_steward = False

    def answer(
        self, handler: Handler, server: Server, session: Session, request: Request[Any]
    ) -> Awaitable[Ok]:
        return self._node.router.answer(handler, session, request)

    def require_lease(self) -> None:
        self._node.require_lease()

    def tables(self) -> Iterable[Transcript]:
        return self._mirror.directory.matches.values()

    def tables_of(self, account: int) -> Iterable[Transcript]:
        return self._mirror.directory.of(account)

    def entered(self, session: Session) -> None:
        if not session.remote:
            self._mirror.add(session)
            self._tell(self._mirror.describe(session))
            for match in self.tables_of(session.account.id):
                publisher.send_invitation(self._node.server.board, match, [session])

    def left(self, session: Session) -> None:
        key = self._mirror.remove(session)
        if not session.remote:
            self._tell(letters.Left(key))

    def followed(self, session: Session, name: str, follows: bool) -> None:
        self._tell(letters.Followed(self._mirror.keys[session], name, follows))

    def announced(self, body: bytes, accounts: Collection[int], people: bool) -> None:
        self._tell(letters.Announced(body, list(accounts), people))

    def listed(self, match: Match) -> None:
        self._mirror.directory.remove(match.id)
        if match.result and match.started is not None:
            audience = publisher.audience(self._node.server.board, match)
            told = [self._mirror.keys[session] for session, _ in audience if session.remote]
            self._tell(letters.Concluded(listed(match), told))
        else:
            self._tell(listed(match))

    def adopted(self, match: Match) -> None:
        known = self._mirror.directory.matches.get(match.id)
        if known is None or listed(known) != listed(match):  # the news died with the last owner
            publisher.send_listing(self._node.server.board, match, known.status if known else None)
        self.listed(match)

    def staged(self, tournament: str, over: bool) -> None:
        self._mirror.endings.stage(tournament, over)
        self._tell(letters.Staged(tournament, over))

    def rated(self, account: int, game: str, skill: Skill) -> None:
        self._tell(letters.Rated(account, game, skill))

    def sought(self, session: Session, terms: Terms | None, wanted: bool) -> None:
        wish = None if terms is None else wish_for(terms)
        self._tell(letters.Sought(self._mirror.keys[session], wish, wanted))

    def paired(self, terms: Terms, table: Sequence[Session], match: str) -> None:
        keys = [self._mirror.keys[each] for each in table]
        self._tell(letters.Paired(wish_for(terms), keys, match))

    def unpaired(self, match: str) -> None:
        self._tell(letters.Unpaired(match))

    def revised(self, accounts: Collection[int] | None) -> None:
        self._tell(letters.Revised(None if accounts is None else list(accounts)))

    def gave_up(self, house_bot: int) -> None:
        self._tell(letters.GaveUp(house_bot))
