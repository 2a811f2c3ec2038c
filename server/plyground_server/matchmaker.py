"""Keeps the seeks, and starts a match whenever some of them fit together.

Every node knows every seek. The steward makes the tables, and the node of a table's first player
opens its match.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import islice

from plyground.protocol import Paired, Seeks, Sought
from plyground_server.catalogue import Terms
from plyground_server.rooms import Rooms
from plyground_server.seeks import Pool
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
        if session.connected:
            self._rooms.board.relay.sought(session, terms)
            self.note(session, terms)

    def unseek(self, session: Session) -> None:
        if session.connected:
            self._rooms.board.relay.sought(session, None)
            self.withdraw(session)

    def note(self, session: Session, terms: Terms) -> None:
        """Take in a seek, without a word to other nodes."""
        self._add(session, terms)
        self._pair(terms)

    def waiting(self) -> Iterator[tuple[Session, Terms]]:
        return ((each, terms) for terms, pool in self._pools.items() for each in pool.waiting)

    def take(self, terms: Terms, table: Sequence[Session]) -> None:
        """Act on a table that the steward has made. Some of it may have left meanwhile."""
        waiting = self._pools[terms].waiting if terms in self._pools else {}
        willing = [session for session in table if waiting.pop(session, None)]
        self._changed = True
        if len(willing) == terms.game.seats:
            self._open(terms, willing)
        elif table and not table[0].remote:
            self._put_back(terms, willing)

    def withdraw(self, session: Session) -> None:
        for pool in self._pools.values():
            if pool.waiting.pop(session, None):
                self._changed = True

    def seeks_of(self, sessions: list[Session]) -> list[tuple[Session, Terms]]:
        pools = self._pools.items()
        return [(each, terms) for terms, pool in pools for each in sessions if each in pool.waiting]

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
        relay = self._rooms.board.relay
        tables = list(pool.tables(self._rooms.timebase.now())) if relay.is_steward else []
        if not pool.waiting:
            del self._pools[terms]
        for table in tables:
            self._changed = True
            sessions = [seeker.ticket for seeker in table]
            relay.paired(terms, sessions)
            self._open(terms, sessions)

    def _open(self, terms: Terms, table: list[Session]) -> None:
        if not table[0].remote:
            spawn(self._start(terms, random.sample(table, len(table))))

    def _put_back(self, terms: Terms, sessions: list[Session]) -> None:
        for session in sessions:
            if session.connected:
                self._rooms.board.relay.sought(session, terms)
                self._add(session, terms)

    async def _start(self, terms: Terms, sessions: list[Session]) -> None:
        seats = [session.occupant(terms.name) for session in sessions]
        match = self._rooms.draw_up(terms, seats)
        changes = self._rooms.seal(match)
        try:
            await self._rooms.store.commit(*changes)
        except Exception:
            self._put_back(terms, sessions)
            raise
        self._rooms.board.tell(sessions, Paired(match.id, terms.name))
        self._rooms.admit(match)


def _listing(terms: Terms, pool: Pool[Session]) -> Sought:
    first = {session.account.id: session for session in islice(pool.waiting, _MOST_NAMED)}
    players = tuple(session.occupant(terms.name).player for session in first.values())
    return Sought(terms.name, terms.game.options, terms.clock, terms.rated, players)
