"""Keeps the seeks, and starts a match whenever some of them fit together."""

import random
from itertools import islice

from plyground.protocol import Paired, Seeks, Sought
from plyground_server.catalogue import Terms
from plyground_server.rooms import Rooms
from plyground_server.seeks import Pool, Seeker
from plyground_server.switchboard import Session
from plyground_server.tasks import spawn

#: How often waiting seeks are looked at again, with their wider ranges.
_SWEEP = 0.5
#: The lobby lists this many sets of terms, and names this many players for each.
_MOST_LISTED, _MOST_NAMED = 100, 4


class Matchmaker:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._pools: dict[Terms, Pool[Session]] = {}
        self._sweeping = False
        #: Whether the lobby has news. It waits for the next sweep, so that a rush costs one event.
        self._changed = False

    def seek(self, session: Session, terms: Terms) -> None:
        self._add(session, terms)
        self._pair(terms)

    def withdraw(self, session: Session) -> None:
        for pool in self._pools.values():
            if pool.waiting.pop(session, None):
                self._changed = True

    def sought(self, game: str | None = None) -> list[Sought]:
        """What is being waited for, in one game or in all, oldest first."""
        wanted = (
            _listing(terms, pool)
            for terms, pool in self._pools.items()
            if pool.waiting and game in (None, terms.name)
        )
        return list(islice(wanted, _MOST_LISTED))

    def _add(self, session: Session, terms: Terms) -> None:
        settings, timebase, account = self._rooms.settings, self._rooms.timebase, session.account
        if terms not in self._pools:
            self._pools[terms] = Pool(terms.game.seats, settings.seek_range, settings.seek_widening)
        rating = account.skill(terms.name).rating
        self._pools[terms].add(account.id, rating, timebase.now(), session)
        self._changed = True
        if not self._sweeping:
            self._sweeping = True
            timebase.later(_SWEEP, self._sweep)

    def _sweep(self) -> None:
        for terms in list(self._pools):
            self._pair(terms)
        board = self._rooms.board
        if self._changed and board.lobby:
            board.tell(board.lobby, Seeks(self.sought()))
        self._changed = False
        self._sweeping = bool(self._pools)
        if self._sweeping:
            self._rooms.timebase.later(_SWEEP, self._sweep)

    def _pair(self, terms: Terms) -> None:
        pool = self._pools[terms]
        tables = list(pool.tables(self._rooms.timebase.now()))
        if not pool.waiting:
            del self._pools[terms]
        for table in tables:
            self._changed = True
            spawn(self._start(terms, table))

    async def _start(self, terms: Terms, table: list[Seeker[Session]]) -> None:
        sessions = random.sample([seeker.ticket for seeker in table], len(table))
        seats = [session.occupant(terms.name) for session in sessions]
        match = self._rooms.draw_up(terms, seats)
        changes = self._rooms.seal(match)
        try:
            await self._rooms.store.commit(*changes)
        except Exception:
            for session in sessions:
                if session.connected:
                    self._add(session, terms)
            raise
        self._rooms.board.tell(sessions, Paired(match.id, terms.name))
        self._rooms.admit(match)


def _listing(terms: Terms, pool: Pool[Session]) -> Sought:
    first = {session.account.id: session for session in islice(pool.waiting, _MOST_NAMED)}
    players = tuple(session.occupant(terms.name).player for session in first.values())
    return Sought(terms.name, terms.game.options, terms.clock, terms.rated, players)
