"""Who is connected and what each of them follows: the one way that events reach people."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from typing import Protocol

from plyground.protocol import VERSION, Hello
from plyground.wire import pack
from plyground_server.accounts import Account
from plyground_server.match.events import Occupant
from plyground_server.ratings import Skill
from plyground_server.relay import Relay

#: A connection that follows more matches than this stops following its oldest.
_MOST_WATCHED = 1000


class Link(Protocol):
    """A way to reach one client, whatever it is connected by."""

    #: Whether it is behind with its reading.
    congested: bool

    def send(self, body: bytes) -> None:
        """Queue one message, already packed."""

    def close(self) -> None:
        """Send what is queued, then hang up."""


class Session:
    """A connection that has said hello."""

    #: Whether it is connected to another node.
    remote = False

    def __init__(self, link: Link, account: Account, hello: Hello, operator: bool) -> None:
        self.link = link
        self.account = account
        self.operator = operator
        self.bot = hello.bot or account.bot
        self.scenes, self.text, self.agent = hello.scenes, hello.text, hello.agent
        self.sleeps = hello.sleeps
        self.watching: dict[str, None] = {}
        self.connected = True
        #: The start of an import that is too large for one frame.
        self.upload = b""
        #: The digest of the stored token that it signed in with.
        self.token: str | None = None

    def occupant(self, game: str) -> Occupant:
        return self.account.occupant(game, self.bot, self.agent)


class _NoLink:
    congested = False

    def send(self, body: bytes) -> None: ...

    def close(self) -> None: ...


def passer_by(account: Account | None = None) -> Session:
    """A session for one request, such as a page makes. It gets a reply, but no events."""
    # No account has this id, so a stranger sees only what is public.
    session = Session(_NoLink(), account or Account(-1, "", guest=True), Hello(v=VERSION), False)
    session.connected = False
    return session


class Switchboard:
    def __init__(self) -> None:
        # Dicts serve as sets that keep their order, so that delivery is repeatable.
        self._by_account: dict[int, dict[Session, None]] = {}
        self._by_name: dict[str, Account] = {}
        self._watchers: dict[str, dict[Session, None]] = {}
        #: Only this node's own connections: each node tells its own of the lobby's news.
        self.lobby: dict[Session, None] = {}
        self.relay = Relay()

    def add(self, session: Session) -> bool:
        """Tell whether it is the account's first. Its sessions all share one `Account`."""
        others = self._by_account.setdefault(session.account.id, {})
        for other in others:
            session.account = other.account
        others[session] = None
        self._by_name[session.account.name] = session.account
        return len(others) == 1

    def remove(self, session: Session) -> bool:
        """Tell whether it was the account's last."""
        session.connected = False
        self.lobby.pop(session, None)
        for match in list(session.watching):
            self.follow(session, match, False)
        others = self._by_account[session.account.id]
        del others[session]
        if not others:
            del self._by_account[session.account.id]
            self._by_name.pop(session.account.name, None)
        return not others

    def rename(self, account: Account, name: str) -> None:
        self._by_name.pop(account.name, None)
        account.name, self._by_name[name] = name, account

    def watch(self, session: Session, match: str) -> None:
        if session.connected:  # even if it is known here: word to other nodes may have been lost
            self.follow(session, match, True)
            self.relay.followed(session, match, True)
            if len(session.watching) > _MOST_WATCHED:
                self.unwatch(session, next(iter(session.watching)))

    def unwatch(self, session: Session, match: str) -> None:
        if match in session.watching:
            self.follow(session, match, False)
            self.relay.followed(session, match, False)

    def follow(self, session: Session, match: str, follows: bool) -> None:
        """Watch or unwatch, without a word to other nodes."""
        if follows:
            session.watching[match] = None
            self._watchers.setdefault(match, {})[session] = None
        elif match in session.watching:
            del session.watching[match]
            del self._watchers[match][session]
            if not self._watchers[match]:
                del self._watchers[match]

    def rate(self, account: int, game: str, skill: Skill) -> None:
        if online := self.account(account):
            online.skills[game] = skill

    def is_online(self, account: int) -> bool:
        return account in self._by_account

    def account(self, account: int) -> Account | None:
        """An account, if it is online."""
        return next((session.account for session in self.of(account)), None)

    def named(self, name: str) -> Account | None:
        """An account that is online and spelt just so, which saves asking the database."""
        return self._by_name.get(name)

    def accounts(self) -> Iterator[Account]:
        return (next(iter(sessions)).account for sessions in self._by_account.values())

    def of(self, account: int) -> Iterable[Session]:
        return self._by_account.get(account, ())

    def here(self, accounts: Iterable[int]) -> list[Session]:
        """Their connections to this node."""
        return [each for account in accounts for each in self.of(account) if not each.remote]

    def watchers(self, match: str) -> Iterable[Session]:
        return self._watchers.get(match, ())

    def everyone(self) -> Iterator[Session]:
        return (session for sessions in self._by_account.values() for session in sessions)

    def tell(self, sessions: Iterable[Session], event: object) -> None:
        """Send an event to each session once, however often it is named."""
        if unique := dict.fromkeys(sessions):
            body = pack(event)
            for session in unique:
                session.link.send(body)

    def announce(self, event: object, accounts: Collection[int] = (), people: bool = False) -> None:
        """Tell the lobby, some accounts and, with `people`, all who are no bots, on every node."""
        body = pack(event)
        self.announce_here(body, accounts, people)
        self.relay.announced(body, accounts, people)

    def announce_here(self, body: bytes, accounts: Collection[int], people: bool) -> None:
        crowd = (each for each in self.everyone() if not (each.bot or each.remote))
        for session in dict.fromkeys(
            chain(self.lobby, self.here(accounts), crowd if people else ())
        ):
            session.link.send(body)
