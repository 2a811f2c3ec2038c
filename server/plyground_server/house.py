"""House bots: `plyground bot` processes, started when a match needs one and stopped when idle.

What they run comes from the settings alone. A request can only name one of them. In a cluster, the
steward runs them for every node.
"""

import logging
import os
import secrets
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from twisted.internet.error import ProcessExitedAlready
from twisted.internet.protocol import ProcessProtocol

from plyground.errors import Refused, unknown
from plyground.tokens import fold
from plyground_server.accounts import HOUSE, Account
from plyground_server.match.events import Occupant
from plyground_server.match.match import Match
from plyground_server.match.transcript import Transcript
from plyground_server.rooms import Rooms
from plyground_server.settings import HouseBot
from plyground_server.storage import people
from plyground_server.tasks import spawn

log = logging.getLogger(__name__)

#: A bot that dies this often within a minute is given up, until it is asked for anew.
_TRIES = 3
_QUIET = 60.0


class _Child(ProcessProtocol):
    transport: Any

    def __init__(self, name: str, ended: Callable[["_Child"], None]) -> None:
        self._name, self._ended = name, ended

    def errReceived(self, data: bytes) -> None:
        log.warning("%s: %s", self._name, data.decode(errors="replace").rstrip())

    def processEnded(self, reason: object) -> None:
        self._ended(self)

    def stop(self) -> None:
        self.transport.closeStdin()
        with suppress(ProcessExitedAlready):
            self.transport.signalProcess("TERM")


class Resident:
    """One house bot, with its process if it has one."""

    def __init__(self, house: "House", bot: HouseBot, account: Account) -> None:
        self._house, self._rooms = house, house.rooms
        self.bot, self.account = bot, account
        #: It lasts as long as the server runs, and is stored nowhere.
        self.token = secrets.token_urlsafe(32)
        self._child: _Child | None = None
        self._needed_at = 0.0
        self._deaths: list[float] = []

    def plays(self, game: str) -> bool:
        return not self.bot.games or game in self.bot.games

    def occupant(self, game: str) -> Occupant:
        account = self._rooms.board.account(self.account.id) or self.account
        return account.occupant(game, True, self.bot.agent)

    def stir(self) -> None:
        """One of its matches has begun or ended."""
        self._needed_at = self._rooms.timebase.now()
        if self._child is None and self._house.is_open and self._rooms.tables_of(self.account.id):
            self._start()

    def stop(self) -> None:
        child, self._child = self._child, None
        if child:
            child.stop()

    def _start(self) -> None:
        command = [
            sys.executable,
            "-P",
            "-m",
            "plyground",
            "bot",
            ",".join(self.bot.games) or "all",
        ]
        command += ["--agent", self.bot.agent, "--name", self.account.name]
        command += ["--server", str(self._house.address), "--accept", "--supervised"]
        environment = {**os.environ, "PLYGROUND_TOKEN": self.token}
        self._child = _Child(self.account.name, self._ended)
        self._house.reactor.spawnProcess(self._child, sys.executable, command, environment)
        self._rooms.timebase.later(self._rooms.settings.house_idle, self._check, self._child)

    def _check(self, child: _Child) -> None:
        if child is not self._child:
            return
        timebase, patience = self._rooms.timebase, self._rooms.settings.house_idle
        idle = 0.0 if self._rooms.tables_of(self.account.id) else timebase.now() - self._needed_at
        if idle < patience:
            timebase.later(patience - idle, self._check, child)
        else:
            self.stop()

    def _ended(self, child: _Child) -> None:
        if child is not self._child:
            return
        self._child, now = None, self._rooms.timebase.now()
        self._deaths = [*(death for death in self._deaths if death > now - _QUIET), now]
        if len(self._deaths) < _TRIES:
            self._rooms.timebase.later(0.5 * len(self._deaths), self.stir)
            return
        log.error("%s keeps failing, so its matches are aborted", self.account.name)
        self._rooms.board.relay.gave_up(self.account.id)
        self.give_up()

    def give_up(self) -> None:
        for room in self._rooms.of(self.account.id):
            spawn(room.run(self._give_up))

    def _give_up(self, match: Match, now: float) -> None:
        seat = match.seat_of(self.account.id)
        if match.status == "live" and match.opened.billing and seat is not None:
            if seat not in match.out:
                match.forfeit(seat, "resign", now, "crash")
        elif match.status != "over":
            match.abort(now, f"{self.account.name} is out of order")


class House:
    def __init__(self, reactor: Any, rooms: Rooms) -> None:
        self.reactor, self.rooms = reactor, rooms
        #: Where the bots find the server, once it listens.
        self.address: str | None = None
        self.residents: dict[int, Resident] = {}
        rooms.observers.append(self.notice)

    async def move_in(self) -> None:
        bots = self.rooms.settings.house
        accounts = await self.rooms.store.write(_accounts, [HOUSE + bot.name for bot in bots])
        for bot, account in zip(bots, accounts, strict=True):
            self.residents[account.id] = Resident(self, bot, account)

    def open(self, address: str) -> None:
        self.address = address
        self.review()

    @property
    def is_open(self) -> bool:
        return self.address is not None and self.rooms.board.relay.is_steward

    def review(self) -> None:
        """Start the bots that are needed or, if this is not the place for them, stop them all."""
        for resident in self.residents.values():
            if self.is_open:
                resident.stir()
            else:
                resident.stop()

    def close(self) -> None:
        self.address = None
        self.review()

    def names(self, game: str) -> list[str]:
        return [each.bot.name for each in self.residents.values() if each.plays(game)]

    def find(self, name: str, game: str) -> Account:
        for resident in self.residents.values():
            if fold(resident.bot.name) == fold(name) and resident.plays(game):
                return resident.account
        raise Refused("not_found", unknown("house bot", name, self.names(game)))

    def admits(self, account: int, token: str) -> bool:
        resident = self.residents.get(account)
        return resident is not None and secrets.compare_digest(
            resident.token.encode(), token.encode()
        )

    def notice(self, match: Transcript) -> None:
        for account in match.members() & self.residents.keys():
            self.residents[account].stir()


def _accounts(connection: sa.Connection, names: list[str]) -> list[Account]:
    for name in names:
        people.claim(connection, name, None, bot=True, guest=False)
    return [account for name in names if (account := people.named(connection, name))]
