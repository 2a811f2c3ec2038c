"""Keeps the seeks, and starts a match whenever some of them fit together."""

import random

from plyground.protocol import Paired
from plyground_server.catalogue import Terms
from plyground_server.rooms import Rooms
from plyground_server.seeks import Pool, Seeker
from plyground_server.switchboard import Session
from plyground_server.tasks import spawn

#: How often waiting seeks are looked at again, with their wider ranges.
_SWEEP = 0.5


class Matchmaker:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._pools: dict[Terms, Pool[Session]] = {}
        self._sweeping = False

    def seek(self, session: Session, terms: Terms) -> None:
        self._add(session, terms)
        self._pair(terms)

    def withdraw(self, session: Session) -> None:
        for pool in self._pools.values():
            pool.waiting.pop(session, None)

    def _add(self, session: Session, terms: Terms) -> None:
        settings, timebase, account = self._rooms.settings, self._rooms.timebase, session.account
        if terms not in self._pools:
            self._pools[terms] = Pool(terms.game.seats, settings.seek_range, settings.seek_widening)
        rating = account.skill(terms.name).rating
        self._pools[terms].add(account.id, rating, timebase.now(), session)
        if not self._sweeping:
            self._sweeping = True
            timebase.later(_SWEEP, self._sweep)

    def _sweep(self) -> None:
        for terms in list(self._pools):
            self._pair(terms)
        self._sweeping = bool(self._pools)
        if self._sweeping:
            self._rooms.timebase.later(_SWEEP, self._sweep)

    def _pair(self, terms: Terms) -> None:
        pool = self._pools[terms]
        tables = list(pool.tables(self._rooms.timebase.now()))
        if not pool.waiting:
            del self._pools[terms]
        for table in tables:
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
