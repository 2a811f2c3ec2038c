"""Everyone who plays from this process: the people at the keyboard and the local bots."""

import getpass
import hashlib
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

import msgspec

from plyground import BadInput, Connection, Refused, load_agent, load_game
from plyground.address import Address, Local
from plyground.home import data_folder, write_private
from plyground.protocol import Create, GameInfo, Join, Record
from plyground_clients.accounts.login import usual_name
from plyground_clients.bot.failure import Failure
from plyground_clients.bot.local import LocalBot, Uninvited
from plyground_clients.bot.seat import Load
from plyground_clients.lineup import HUMAN, Wishes, is_agent, place

_LONGEST_STEM = 36
#: How long bots stay away to warm up. A server usually gives up on the absent after twice this.
_WARMING_SECONDS = 30

#: Signs in a person, given their name and their index among those at the keyboard.
Connect = Callable[[str | None, int], Connection]


class Company(msgspec.Struct):
    """Who else plays a match from here, kept on this machine so that it can be resumed.

    The server knows each bot's agent too, but an agent can be a command, so its word is not taken.
    """

    people: list[str] = []
    agents: list[str] = []


def sign_in(connect: Connect, address: Address, name: str | None) -> Connection:
    """The user's connection. With no name: their usual one or, locally, their login name."""
    if name is not None:
        return connect(name, 0)
    if isinstance(address, Local):
        return _connect_unnamed(connect, usual_name(address) or _login_name(), 0)
    return connect(usual_name(address), 0)


class Party:
    """The user's connection, `me`, and those that are added to it for a match and closed after."""

    def __init__(
        self,
        address: Address,
        me: Connection,
        connect: Connect,
        friends: Sequence[str],
        seed: int | None,
        on_failure: Callable[[Failure], None],
        load: Load = load_agent,
    ) -> None:
        self._address, self._connect, self._seed = address, connect, seed
        self._on_failure, self._load = on_failure, load
        self._names = list(friends)
        self._open = ExitStack()
        self._company = Company()
        self._is_seated = False
        self.me = me
        self.people = [me]
        self.bots: list[LocalBot] = []

    @property
    def bot_names(self) -> list[str]:
        return [bot.name for bot in self.bots]

    def table(self, wishes: Wishes, game: GameInfo) -> Create:
        """Sign in all who play from here, and return the request that opens their table."""
        seat, options = place(wishes, game)
        mine, *seats = (
            self._enlist_or_borrow(each, game) for each in [wishes.me, *wishes.opponents]
        )
        seats.insert(seat, mine)
        return Create(
            game.name,
            options=options,
            position=wishes.position,
            seats=seats,
            clock=wishes.clock,
            rated=wishes.rated,
            private=wishes.private,
            seed=wishes.seed if self.me.operator and not wishes.rated else None,
        )

    def _enlist(self, player: str) -> str:
        """Sign a player in if they play from here, and return their seat as `create` takes it."""
        if is_agent(player):
            return f"@{self._add_bot(player).name}"
        if player != HUMAN:
            return player
        if not self._is_seated:
            self._is_seated = True
            return "me"
        friend = self._add_friend()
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
        self._warm_up(match, company.agents)
        self._names = company.people
        for player in [HUMAN] * (1 + len(company.people)) + company.agents:
            self._enlist(player)
        for bot in self.bots:
            bot.adopt(match)

    def close(self) -> None:
        self._open.close()

    def _enlist_or_borrow(self, player: str, game: GameInfo) -> str:
        """Where an agent cannot have an account, the house bot of the same name or level plays."""
        try:
            return self._enlist(player)
        except Uninvited:
            twin = player.replace("best:level=", "level")
            if twin not in game.house:
                raise
            return f"house:{twin}"

    def _warm_up(self, match: str, agents: Sequence[str]) -> None:
        """A held clock starts when its bot signs in, so any compiling is best done before."""

        def load_each() -> None:
            with suppress(Exception):  # `adopt` will meet the same fault, and report it
                for agent in agents:
                    self._load(agent, load_game(record.game, record.options)).close()

        if agents and (record := self.me.call(Record(match))).clock:
            warming = threading.Thread(target=load_each, name="warm-up", daemon=True)
            warming.start()
            warming.join(_WARMING_SECONDS)

    def _add_friend(self) -> Connection:
        index = len(self.people)
        if self._names:
            friend = self._connect(self._names.pop(0), index)
        else:
            usual = None if self.me.guest else f"{self.me.name[:_LONGEST_STEM]}-{index + 1}"
            friend = _connect_unnamed(self._connect, usual, index)
        self.people.append(self._open.enter_context(friend))
        if any(friend.name == other.name for other in self.people[:-1]):
            raise BadInput(f"{friend.name} cannot take two seats; give each player their own name")
        return friend

    def _add_bot(self, agent: str) -> LocalBot:
        bot = LocalBot(
            self._address,
            agent,
            seed=None if self._seed is None else self._seed + len(self.bots),
            taken=[*(person.name for person in self.people), *self.bot_names],
            on_failure=self._on_failure,
            load=self._load,
        )
        self.bots.append(self._open.enter_context(bot))
        self._company.agents.append(agent)
        return bot

    def _file(self, match: str) -> Path:
        key = hashlib.sha256(f"{match}\n{self.me.name}".encode()).hexdigest()[:24]
        return data_folder() / "unfinished" / f"{key}.json"


def _connect_unnamed(connect: Connect, guess: str | None, index: int) -> Connection:
    """Someone who gave no name is a guest, if our guess at one will not do."""
    try:
        return connect(guess, index)
    except Refused as refusal:
        if guess is None or refusal.code not in ("auth", "bad_request"):
            raise
        return connect(None, index)


def _login_name() -> str:
    try:
        return getpass.getuser()[:_LONGEST_STEM]
    except (OSError, KeyError, ImportError):  # which one depends on the system and the Python
        return "player"
