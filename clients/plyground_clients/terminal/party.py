"""Everyone who plays from this process: the people at the keyboard and the local bots."""

import getpass
import hashlib
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

import msgspec

from plyground import BadInput, Connection, Refused
from plyground.address import Address, Local
from plyground.home import data_folder, write_private
from plyground.protocol import Join
from plyground_clients.bot.local import LocalBot
from plyground_clients.terminal.console import Console
from plyground_clients.terminal.lineup import HUMAN, is_agent

_LONGEST_STEM = 36


class Company(msgspec.Struct):
    """Who else plays a match from here, kept on this machine so that it can be resumed.

    The server knows each bot's agent too, but an agent can be a command, so its word is not taken.
    """

    people: list[str] = []
    agents: list[str] = []


class Party:
    """The user's connection, `me`, and those that are added to it for a match."""

    def __init__(
        self, console: Console, address: Address, names: Sequence[str], seed: int | None
    ) -> None:
        self._console, self._address, self._seed = console, address, seed
        self._names = list(names[1:])
        self._open = ExitStack()
        self._company = Company()
        self._is_seated = False
        self.people: list[Connection] = []
        self.bots: list[LocalBot] = []
        if names:
            self.me = self._add_person(names[0])
        else:
            self.me = self._add_unnamed(_login_name() if isinstance(address, Local) else None)

    @property
    def bot_names(self) -> list[str]:
        return [bot.name for bot in self.bots]

    def enlist(self, player: str) -> str:
        """Sign a player in if they play from here, and return their seat as `create` takes it."""
        if is_agent(player):
            return f"@{self._add_bot(player).name}"
        if player != HUMAN:
            return player
        if not self._is_seated:
            self._is_seated = True
            return "me"
        usual = None if self.me.guest else f"{self.me.name[:_LONGEST_STEM]}-{len(self.people) + 1}"
        friend = self._add_person(self._names.pop(0)) if self._names else self._add_unnamed(usual)
        self._company.people.append(friend.name)
        return f"@{friend.name}"

    def sit_down(self, match: str) -> None:
        for bot in self.bots:
            bot.join(match)
        for friend in self.people[1:]:
            friend.call(Join(match))

    def remember(self, match: str) -> None:
        if self._is_seated and not self.me.guest and self._company != Company():
            with suppress(OSError):  # the match can still be played
                write_private(self._file(match), msgspec.json.encode(self._company))

    def forget(self, match: str) -> None:
        with suppress(OSError):
            self._file(match).unlink()

    def reunite(self, match: str) -> None:
        """Bring back whoever else played a match from here."""
        try:
            company = msgspec.json.decode(self._file(match).read_bytes(), type=Company)
        except (OSError, msgspec.DecodeError):
            return
        self._names = company.people
        for player in [HUMAN] * (1 + len(company.people)) + company.agents:
            self.enlist(player)
        for bot in self.bots:
            bot.adopt(match)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def _add_person(self, name: str | None) -> Connection:
        listener = self._console.listener(len(self.people))
        person = Connection(self._address, name, text=True, reconnect=True, listener=listener)
        self._open.enter_context(person)
        if any(person.name == other.name for other in self.people):
            raise BadInput(f"{person.name} cannot take two seats; give each player their own name")
        self.people.append(person)
        return person

    def _add_unnamed(self, guess: str | None) -> Connection:
        """Someone who gave no name is a guest, if our guess at one will not do."""
        try:
            return self._add_person(guess)
        except Refused as refusal:
            if guess is None or refusal.code not in ("auth", "bad_request"):
                raise
            return self._add_person(None)

    def _add_bot(self, agent: str) -> LocalBot:
        bot = LocalBot(
            self._address,
            agent,
            seed=None if self._seed is None else self._seed + len(self.bots),
            taken=[*(person.name for person in self.people), *self.bot_names],
            on_failure=lambda failure: self._console.say(str(failure)),
        )
        self.bots.append(self._open.enter_context(bot))
        self._company.agents.append(agent)
        return bot

    def _file(self, match: str) -> Path:
        key = hashlib.sha256(f"{match}\n{self.me.name}".encode()).hexdigest()[:24]
        return data_folder() / "unfinished" / f"{key}.json"


def _login_name() -> str:
    try:
        return getpass.getuser()[:_LONGEST_STEM]
    except (OSError, KeyError, ImportError):  # which one depends on the system and the Python
        return "player"
