"""The tournaments that this server is running: opening them, finding them and taking them up."""

import logging
from collections.abc import Sequence

from plyground.errors import Refused
from plyground_server.catalogue import Terms
from plyground_server.director import Director
from plyground_server.house import House
from plyground_server.locks import Locks
from plyground_server.match.match import Match
from plyground_server.rooms import Elsewhere, Rooms, new_id
from plyground_server.storage import contests
from plyground_server.storage.serials import next_serial
from plyground_server.switchboard import Session
from plyground_server.tournament import reports
from plyground_server.tournament.contest import Contest
from plyground_server.tournament.events import Announced, Event

log = logging.getLogger(__name__)


class Circuit:
    """An unfinished tournament stays in memory. A finished one is read whenever it is needed."""

    def __init__(self, rooms: Rooms, house: House, locks: Locks) -> None:
        self.rooms, self.house, self.locks = rooms, house, locks
        self.directors: dict[str, Director] = {}
        rooms.observers.append(self._notice)

    async def recover(self) -> None:
        """Before the matches, so that none can end unnoticed. Nothing moves until `resume`."""
        for contest in await self.rooms.store.read(contests.read_unfinished):
            terms = contest.terms
            try:
                game = self.rooms.catalogue.game_of(terms)
            except Refused as refusal:
                log.warning("tournament %s cannot go on: %s", contest.id, refusal)
                contest.held = refusal.message
                self._direct(contest, None)
            else:
                self._direct(contest, Terms(terms.game, game, terms.clock, terms.rated))

    def resume(self) -> None:
        for director in self.directors.values():
            director.start()

    def abandon(self) -> None:
        for director in self.directors.values():
            director.dismiss()
        self.directors = {}

    async def open(
        self, terms: Terms, announced: Announced, entries: Sequence[Event], claim: str | None
    ) -> str:
        if not self.rooms.board.relay.is_steward:
            raise Elsewhere
        contest = Contest(next_serial(), new_id(), announced)
        await self.rooms.store.write(contests.announce, contest, entries, claim)
        for event in entries:
            contest.apply(event)
        self._direct(contest, terms).start()
        return contest.id

    async def find(self, name: str) -> Contest:
        director = self.directors.get(name)
        return director.contest if director else await self.rooms.store.read(contests.read, name)

    async def director(self, name: str) -> Director:
        if name in self.directors:
            return self.directors[name]
        if (await self.find(name)).status == "over":
            raise Refused("over", "the tournament is over")
        raise Elsewhere

    def greet(self, session: Session) -> None:
        """Tell a new connection of the tournaments that its account has a part in."""
        for director in self.directors.values():
            if session.account.id in director.contest.members():
                self.rooms.board.tell([session], reports.summary(director.contest))

    def forget(self, contest: Contest) -> None:
        self.directors.pop(contest.id, None)

    def _direct(self, contest: Contest, terms: Terms | None) -> Director:
        self.directors[contest.id] = Director(self, contest, terms)
        return self.directors[contest.id]

    def _notice(self, match: Match) -> None:
        billing = match.opened.billing
        if billing and match.status == "over" and billing.tournament in self.directors:
            self.directors[billing.tournament].conclude(billing.fixture, match)
