"""The server's parts, put together. With no sockets of its own, it can run on fake time."""

import secrets
from collections.abc import Awaitable, Callable, Collection
from itertools import chain
from typing import TYPE_CHECKING, Any, Protocol

from plyground.game import Game
from plyground.protocol import Presence
from plyground_server import publisher, revision
from plyground_server.accounts import Account
from plyground_server.catalogue import Catalogue
from plyground_server.circuit import Circuit
from plyground_server.house import House
from plyground_server.limits.gate import Gate
from plyground_server.limits.quotas import Quotas
from plyground_server.locks import Locks
from plyground_server.match import deadlines
from plyground_server.match.match import Match
from plyground_server.matchmaker import Matchmaker
from plyground_server.operating.health import Health
from plyground_server.passwords import Passwords
from plyground_server.room import Room
from plyground_server.rooms import Rooms
from plyground_server.settings import Settings
from plyground_server.solving.workshop import Workshop
from plyground_server.storage import facts, people, serials, summaries
from plyground_server.storage.carpool import Carpool
from plyground_server.storage.store import Store
from plyground_server.storage.watch import Watch
from plyground_server.switchboard import Session, Switchboard
from plyground_server.tasks import spawn
from plyground_server.timebase import Timebase

if TYPE_CHECKING:
    from plyground_server.ports.certificate import Certificate
    from plyground_server.ports.tcp import Door
    from plyground_server.web.monitoring import Monitor

Farewell = Callable[[], Awaitable[object]]


class Entrance(Protocol):
    """A port that is being listened on."""

    addresses: list[str]
    pages: list[str]

    def close(self) -> None: ...


class Server:
    def __init__(
        self, reactor: Any, settings: Settings, store: Store, games: dict[str, type[Game[Any]]]
    ) -> None:
        self.settings, self.store = settings, store
        self.timebase = Timebase(reactor)
        self.storage = Watch(store, self.timebase)
        self.catalogue = Catalogue(games)
        self.board = Switchboard()
        self.rooms = Rooms(settings, self.timebase, store, self.catalogue, self.board)
        self.matchmaker = Matchmaker(self.rooms)
        self.house = House(reactor, self.rooms)
        self.locks = Locks(self.timebase)
        self.circuit = Circuit(self.rooms, self.house, self.locks)
        self.workshop = Workshop(reactor, settings, self.timebase)
        self.gate = Gate(settings, self.timebase)
        self.quotas = Quotas(self)
        self.passwords = Passwords(reactor, self.timebase)
        #: After a restart, everyone signs in at once.
        self.holders = Carpool(store.read, people.holders)
        self.claims = Carpool(store.write, people.claim_all)
        #: How often `revise` has been called.
        self.revisions = 0
        self.operator_token = secrets.token_urlsafe(32)
        self.id = ""
        #: The positions of the finished matches that were last asked for, oldest first.
        self.reviewed: dict[str, list[Match]] = {}
        #: Opens a further port, if the server has sockets at all.
        self.listen: Callable[[str, int, int | None], Entrance] | None = None
        #: The ports that operators have opened, each for as long as their connection lasts.
        self.shared: dict[Session, Entrance] = {}
        self.tally = self.rooms.tally
        #: What `/healthz` asks. Add to it with `health.add(name, probe)`.
        self.health = Health(self.timebase, reactor.seconds)
        self.health.add("database", self._can_write)
        self.monitor: Monitor | None = None
        self.certificate: Certificate | None = None
        #: The ports that are open, each with its factory of connections.
        self.doors: dict[Door, Any] = {}
        #: Once it is set, no further request is heard.
        self.stopping = False
        #: Awaited at shutdown, side by side: after the last commit, and before hanging up.
        self.farewells: list[Farewell] = []
        #: Called whenever a connection has gone.
        self.on_leave: Callable[[], None] = lambda: None

    async def prepare(self) -> None:
        await self.store.read(serials.continue_after)
        self.id = await self.store.read(facts.server_id)
        played = await self.store.read(summaries.games)
        self.catalogue.former = sorted(played - self.catalogue.usual.keys())
        await self.house.move_in()

    async def start(self) -> None:
        """Take up all that is unfinished. A node of a cluster has `Node.join` instead."""
        await self.prepare()
        await self.circuit.recover()
        await self.rooms.recover()
        self.circuit.resume()

    def enter(self, session: Session) -> None:
        """Take in a connection that has been welcomed, and bring it up to date."""
        if self.board.add(session):
            self._announce(session.account, online=True)
        self.board.relay.entered(session)
        self.greet(session)

    def greet(self, session: Session) -> None:
        for room in self.rooms.of(session.account.id):
            spawn(room.run(self._greet, room, session))
        self.circuit.greet(session)

    def leave(self, session: Session) -> None:
        self.matchmaker.withdraw(session)
        self.workshop.dismiss(session)
        self.unshare(session)
        self.board.relay.left(session)
        if self.board.remove(session):
            self._announce(session.account, online=False)
            sleeper = session.account.id if session.sleeps else None
            for room in self.rooms.of(session.account.id):
                spawn(room.run(deadlines.attend, self.board.is_online, sleeper))
        self.on_leave()

    async def revise(self, accounts: Collection[int] | None) -> None:
        """Act on a stored change to these accounts, or to any: their rights, names or results."""
        self.board.relay.revised(accounts)
        await revision.revise(self, accounts)

    def rename(self, account: Account, name: str) -> None:
        """For an account that is online."""
        self._announce(account, online=False)
        self.board.rename(account, name)
        self._announce(account, online=True)

    def unshare(self, session: Session) -> None:
        if entrance := self.shared.pop(session, None):
            entrance.close()

    async def _can_write(self) -> bool:
        await self.store.write(facts.touch)
        return not self.storage.failing

    def _greet(self, match: Match, now: float, room: Room, session: Session) -> None:
        running = match.clock.running(now)
        deadlines.attend(match, now, self.board.is_online)
        if not session.remote:  # its own node sees to that, so that none is lost on the way
            publisher.send_invitation(self.board, match, [session])
        seated = match.status != "open" and match.seat_of(session.account.id) is not None
        told = [session] if seated else []
        if match.clock.running(now) != running:
            # The others need to see the clock start, but a mover must not be asked twice.
            audience = publisher.audience(self.board, match)
            told += [each for each, seat in audience if seat not in match.movers]
        for receiver in dict.fromkeys(told):
            room.show(match, now, receiver)

    def _announce(self, account: Account, online: bool) -> None:
        matches = self.rooms.tables_of(account.id)
        others = {member for match in matches for member in match.members()} - {account.id}
        told = chain(self.board.lobby if account.listed else (), self.board.here(others))
        self.board.tell(told, Presence(account.name, account.bot, account.guest, online=online))
