"""The matches that this server is running: opening them, finding them and taking them up again."""

import base64
import hashlib
import logging
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from plyground.errors import Refused
from plyground_server import publisher
from plyground_server.catalogue import Catalogue, Terms
from plyground_server.match import deadlines, seating
from plyground_server.match.events import Billing, Entry, Member, Occupant, Opened
from plyground_server.match.match import Match
from plyground_server.match.transcript import Status, Transcript
from plyground_server.operating.tally import Tally
from plyground_server.room import Room
from plyground_server.settings import Settings
from plyground_server.storage import logs
from plyground_server.storage.logs import Change, Log
from plyground_server.storage.serials import next_serial
from plyground_server.storage.store import Store
from plyground_server.switchboard import Switchboard
from plyground_server.tasks import spawn
from plyground_server.timebase import Timebase

log = logging.getLogger(__name__)


class Elsewhere(Refused):
    def __init__(self) -> None:
        super().__init__("unavailable", "that is passing to another node; try again", 1.0)


class Rooms:
    """An unfinished match stays in memory. A finished one is read again whenever it is needed."""

    def __init__(
        self,
        settings: Settings,
        timebase: Timebase,
        store: Store,
        catalogue: Catalogue,
        board: Switchboard,
    ) -> None:
        self.settings, self.timebase, self.store = settings, timebase, store
        self.catalogue, self.board = catalogue, board
        self.tally = Tally()
        self._rooms: dict[str, Room] = {}
        self._by_account: dict[int, dict[Room, None]] = {}
        #: The unfinished matches that wait for their rules to come back.
        self.on_hold: dict[str, Transcript] = {}
        #: Called with each match that is new or taken up again, or whose seats or status changed.
        self.observers: list[Callable[[Match], None]] = []
        timebase.on_resume = self._excuse_absences

    def __getitem__(self, match: str) -> Room:
        """Run a command on it straight away: a room with nothing to do may be forgotten."""
        room = self._rooms.get(match)
        if room is None:
            room = self._rooms[match] = Room(self, match)
        return room

    def unfinished(self) -> Iterator[Match]:
        matches = (room.match for room in self._rooms.values())
        return (match for match in matches if match and match.status != "over")

    def count(self) -> int:
        """How many matches are in this node's memory."""
        return len(self._rooms)

    def tables(self) -> Iterator[Transcript]:
        """The unfinished matches of every node."""
        return chain(self.unfinished(), self.board.relay.tables())

    def holds(self, match: str) -> bool:
        room = self._rooms.get(match)
        return bool(room and room.match and room.match.status != "over")

    def of(self, account: int) -> list[Room]:
        """The unfinished matches that an account plays in, created or is invited to."""
        return list(self._by_account.get(account, ()))

    def tables_of(self, account: int) -> list[Transcript]:
        """The same on every node, as far as can be told without asking their rooms."""
        here = (room.match for room in self._by_account.get(account, ()) if room.match)
        return [*here, *self.board.relay.tables_of(account)]

    def has(self, account: int, match: str) -> bool:
        """Whether a match is among `tables_of` an account."""
        if self._rooms.get(match) in self._by_account.get(account, ()):
            return True
        return any(table.id == match for table in self.board.relay.tables_of(account))

    def draw_up(
        self,
        terms: Terms,
        seats: Sequence[Occupant | Member | None],
        creator: Member | None = None,
        seed: int | None = None,
        billing: Billing | None = None,
        name: str | None = None,
    ) -> Match:
        """A new match, not yet committed. Each seat is taken, kept for someone, or open."""
        game = terms.game
        opened = Opened(
            game=terms.name,
            version=game.version,
            options=game.options,
            invited=tuple([seat if isinstance(seat, Member) else None for seat in seats]),
            creator=creator,
            position=terms.position,
            clock=terms.clock,
            race=game.race,
            rated=terms.rated,
            private=terms.private,
            key=chance_key(seed) if game.chance else None,
            seeded=seed is not None,
            billing=billing,
        )
        match = Match(number=next_serial(), id=name or new_id(), opened=opened, game=game)
        now = self.timebase.now()
        match.emit(opened)
        for index, seat in enumerate(seats):
            if isinstance(seat, Occupant):
                seating.sit(match, index, seat, now)
        return match

    def seal(self, match: Match, claim: str | None = None) -> list[Change]:
        """Close what a command emitted, and return it ready for the store."""
        at = self.timebase.wall()
        match.seal(at)
        match.rehearse()
        changes = [Change(match, Entry(match.seq, at, match.pending), claim)]
        return changes + self.seal(match.sequel) if match.sequel else changes

    def admit(self, match: Match) -> None:
        """Take in a match whose first entry has just been committed, and announce it."""
        room = self[match.id]
        room.settle(None, match, new=True)
        if match.status == "over":
            self.forget(room)

    def publish(self, match: Match, was: Status | None) -> None:
        """Announce a change of seats or status, on every node."""
        publisher.send_listing(self.board, match, was)
        self.board.relay.listed(match)

    async def recover(self) -> None:
        """Take up every unfinished match."""
        for match in self._revive(await self.store.read(logs.read_unfinished)):
            self[match.id].settle(None, match)

    async def adopt(self, numbers: Sequence[int]) -> None:
        """Take up matches that another node has lost. Their players may be here all along."""
        read = self.store.read(lambda db: list(self._revive(logs.read_numbered(db, numbers))))
        for match in await read:
            room = self[match.id]
            room.settle(None, match)
            self.board.relay.adopted(match)
            spawn(room.run(room.show_again, lambda session: True))

    def abandon(self) -> None:
        """Forget every match, since another node has them now."""
        for room in self._rooms.values():
            room.abandon()
        self._rooms, self._by_account = {}, {}

    def _excuse_absences(self) -> None:
        """Nobody can sign in during an outage, and a balancer may have hung up on everyone."""
        absent = [account for account in self._by_account if not self.board.is_online(account)]
        for room in dict.fromkeys(room for account in absent for room in self.of(account)):
            spawn(room.run(deadlines.excuse, self.settings))

    def _revive(self, stored: Iterable[Log]) -> Iterator[Match]:
        """A match whose rules are missing waits for their return."""
        for each in stored:
            try:
                yield self.restore(each)
            except Refused as refusal:
                log.warning("match %s cannot go on: %s", each.id, refusal)
                self.on_hold[each.id] = each.transcript()

    async def load(self, name: str) -> Match:
        """A finished match. Any other is in its owner's memory, or on its way there."""
        match = await self.store.read(lambda connection: self.restore(logs.read(connection, name)))
        if match.status != "over":
            raise Elsewhere
        return match

    def restore(self, stored: Log) -> Match:
        """Replay a log. It touches nothing shared, so any thread may call it."""
        try:
            game = self.catalogue.game_of(stored.opened)
        except Refused as refusal:
            raise Refused(refusal.code, f"the match cannot be replayed: {refusal}") from None
        try:
            return stored.replay(
                Match(number=stored.number, id=stored.id, opened=stored.opened, game=game)
            )
        except Exception:
            log.exception("match %s does not replay", stored.id)
            raise Refused("unavailable", "the game's plugin fails on this match") from None

    def file(self, room: Room, before: Match | None, match: Match) -> None:
        """Keep the index by account in step with a change of seats or status."""
        had = before.members() if before and before.status != "over" else set()
        has = match.members() if match.status != "over" else set()
        for account in has - had:
            self._by_account.setdefault(account, {})[room] = None
        for account in had - has:
            del self._by_account[account][room]
            if not self._by_account[account]:
                del self._by_account[account]
        for observer in self.observers:
            observer(match)

    def forget(self, room: Room) -> None:
        if self._rooms.get(room.id) is room:
            del self._rooms[room.id]


def new_id() -> str:
    return base64.b32hexencode(secrets.token_bytes(10)).decode().lower()


def chance_key(seed: int | None) -> str:
    return secrets.token_hex(32) if seed is None else hashlib.sha256(b"%d" % seed).hexdigest()
