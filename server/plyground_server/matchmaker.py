"""Keeps the seeks, and starts a match whenever some of them fit together.

Every node knows every seek. The steward makes the tables, and the node of a table's first player
opens its match. Each player's own node keeps the seek in mind until it sees that match, and puts it
back if the match never comes.
"""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from plyground.errors import Refused
from plyground.protocol import Paired, Seeks, Sought
from plyground_server.catalogue import Terms
from plyground_server.match.transcript import Transcript
from plyground_server.rooms import Rooms, new_id
from plyground_server.seeks import Pool
from plyground_server.storage import logs
from plyground_server.switchboard import Session
from plyground_server.tasks import spawn

#: How often waiting seeks are looked at again, with their wider ranges.
_SWEEP = 0.5
_AGAIN = 0.25
#: The lobby lists this many sets of terms, and names this many players for each.
_MOST_LISTED, _MOST_NAMED = 100, 4


class _Promise(NamedTuple):
    match: str
    #: When to stop waiting for another node to open it.
    due: float


class Matchmaker:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._pools: dict[Terms, Pool[Session]] = {}
        #: The seeks of this node's own sessions that have been paired, and have no match yet.
        self._promised: dict[Session, dict[Terms, _Promise]] = {}
        self._sweeping = False
        #: Whether the lobby has news. It waits for the next sweep, so that a rush costs one event.
        self._changed = False
        rooms.observers.append(self.notice)

    def seek(self, session: Session, terms: Terms) -> None:
        if session.connected:
            self._rooms.board.relay.sought(session, terms, wanted=True)
            self.note(session, terms)

    def unseek(self, session: Session) -> None:
        if session.connected:
            self._rooms.board.relay.sought(session, None, wanted=False)
            self.withdraw(session)

    def note(self, session: Session, terms: Terms) -> None:
        """Take in a seek, without a word to other nodes."""
        self._add(session, terms)
        self._pair(terms)

    def waiting(self) -> Iterator[tuple[Session, Terms]]:
        return ((each, terms) for terms, pool in self._pools.items() for each in pool.waiting)

    def take(self, terms: Terms, table: Sequence[Session | None], match: str) -> None:
        """Act on a table that the steward has made. Some of it may have left meanwhile."""
        waiting = self._pools[terms].waiting if terms in self._pools else {}
        first = next(filter(None, table), None)
        willing = [session for session in table if session and session in waiting]
        for session in willing:
            if not session.remote:  # of any other, its own node will send word
                del waiting[session]
        self._act_on(terms, willing, match, opens=first is not None and not first.remote)

    def notice(self, match: Transcript) -> None:
        """A match has been opened, or has changed, on any node."""
        if self._promised:
            self._release(match.id, self._rooms.board.here(match.members()))

    def put_back(self, match: str) -> None:
        """Not at once, or two nodes might pair and fail as fast as their letters can go."""
        self._rooms.timebase.later(_AGAIN, self._seek_again, match)

    def _seek_again(self, match: str) -> None:
        for session, terms in self._release(match, list(self._promised)):
            self._rooms.board.relay.sought(session, terms, wanted=True)
            self._add(session, terms)

    def withdraw(self, session: Session, terms: Terms | None = None) -> None:
        """One seek or all, without a word to other nodes."""
        self._promised.pop(session, None)
        for sought, pool in self._pools.items():
            if terms in (None, sought) and session in pool.waiting:
                del pool.waiting[session]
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
        if promise := self._promised.get(session, {}).get(terms):
            self._release(promise.match, [session])
        if terms not in self._pools:
            self._pools[terms] = Pool(terms.game.seats, settings.seek_range, settings.seek_widening)
        rating = account.skill(terms.name).rating
        self._pools[terms].add(account.id, rating, timebase.now(), session)
        self._note_change()

    def _note_change(self) -> None:
        self._changed = True
        if not self._sweeping:
            self._sweeping = True
            self._rooms.timebase.later(_SWEEP, self._sweep)

    def _sweep(self) -> None:
        for terms in list(self._pools):
            self._pair(terms)
        board, now = self._rooms.board, self._rooms.timebase.now()
        promises = [each for own in self._promised.values() for each in own.values()]
        if not self._rooms.timebase.stopped:
            for match in dict.fromkeys(each.match for each in promises if each.due <= now):
                spawn(self._trace(match))
        if self._changed and board.lobby:
            board.tell(board.lobby, Seeks(self.sought()))
        self._changed = False
        self._sweeping = bool(self._pools or promises)
        if self._sweeping:
            self._rooms.timebase.later(_SWEEP, self._sweep)

    def _pair(self, terms: Terms) -> None:
        pool = self._pools[terms]
        relay = self._rooms.board.relay
        tables = list(pool.tables(self._rooms.timebase.now())) if relay.is_steward else []
        if not pool.waiting:
            del self._pools[terms]
        for table in tables:
            sessions, match = [seeker.ticket for seeker in table], new_id()
            relay.paired(terms, sessions, match)
            self._act_on(terms, sessions, match, opens=not sessions[0].remote)

    def _act_on(self, terms: Terms, willing: list[Session], match: str, opens: bool) -> None:
        rooms = self._rooms
        due = math.inf if opens else rooms.timebase.now() + rooms.settings.lease
        for session in willing:
            if not session.remote:
                self._promised.setdefault(session, {})[terms] = _Promise(match, due)
                rooms.board.relay.sought(session, terms, wanted=False)
        self._note_change()
        if opens and len(willing) == terms.game.seats:
            spawn(self._start(terms, random.sample(willing, len(willing)), match))
        elif opens:
            self._call_off(match)

    def _call_off(self, match: str) -> None:
        self._rooms.board.relay.unpaired(match)
        self.put_back(match)

    def _release(self, match: str, sessions: list[Session]) -> list[tuple[Session, Terms]]:
        """Forget that they were promised this match, and return the seeks that it was for."""
        released = []
        for session in sessions:
            own = self._promised.get(session, {})
            for terms in [terms for terms, promise in own.items() if promise.match == match]:
                del own[terms]
                released.append((session, terms))
            if not own:
                self._promised.pop(session, None)
        return released

    async def _trace(self, match: str) -> None:
        """The node that was to open it has said nothing, and may be dead."""
        try:
            await self._rooms.store.read(logs.read, match)
        except Refused as refusal:
            if refusal.code == "not_found":
                self.put_back(match)
        else:
            self._release(match, list(self._promised))

    async def _start(self, terms: Terms, sessions: list[Session], name: str) -> None:
        seats = [session.occupant(terms.name) for session in sessions]
        try:
            match = self._rooms.draw_up(terms, seats, name=name)
            changes = self._rooms.seal(match)
        except Exception:
            self._release(name, sessions)  # a game that cannot start would be paired without end
            raise
        try:
            await self._rooms.store.commit(*changes)
        except Exception:
            self._call_off(name)
            raise
        self._rooms.board.tell(sessions, Paired(match.id, terms.name))
        self._rooms.admit(match)


def _listing(terms: Terms, pool: Pool[Session]) -> Sought:
    first = {session.account.id: session for session in islice(pool.waiting, _MOST_NAMED)}
    players = tuple(session.occupant(terms.name).player for session in first.values())
    return Sought(terms.name, terms.game.options, terms.clock, terms.rated, players)
