"""A bot that thinks in this process, as the opponent of `--vs` or a player of `match`."""

import itertools
import re
import threading
from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePath
from typing import Self

from plyground import Agent, BadInput, Dropped, Refused, Resumed, load_agent, load_game
from plyground.address import Address
from plyground.protocol import Join, Record, Rematch, State, Watch
from plyground.scripts import split_script
from plyground.tokens import fold
from plyground_clients.accounts.login import is_uninvited
from plyground_clients.bot.account import BotAccount, News, is_offered
from plyground_clients.bot.failure import Failure
from plyground_clients.bot.retry import insist, send_ahead
from plyground_clients.bot.seat import Load

_LONGEST_NAME = 40
_MOST_NAMES_TRIED = 100


class Uninvited(BadInput):
    """The server takes no new names, which an agent needs."""


class LocalBot:
    """An agent with an account and a connection of its own, playing in the background.

        with LocalBot(address, "alphabeta:depth=4", taken=[me.name]) as bot:
            bot.join(me.call(Create("checkers", seats=["me", f"@{bot.name}"])).match)

    It plays only the matches that it is given, and their rematches. It accepts rematches and
    takebacks, and declines draws. If its agent fails it resigns, after calling `on_failure` on the
    match's thread; by default the report goes to standard error. `listener` hears every event.
    """

    def __init__(
        self,
        address: Address | str | None,
        agent_spec: str,
        *,
        seed: int | None = None,
        taken: Iterable[str] = (),
        on_failure: Callable[[Failure], None] | None = None,
        load: Load = load_agent,
        token: str | None = None,
        listener: Callable[[News], None] = lambda news: None,
    ) -> None:
        self._listener = listener
        self._closed = threading.Event()
        self._matches: set[str] = set()
        self._agreed: set[str] = set()  # matches whose rematch we have yet to hear of
        self._account = claim(
            account_names(agent_spec, taken),
            lambda name: BotAccount(
                address,
                name,
                agent_spec,
                self._hear,
                token=token,
                seed=seed,
                on_failure=on_failure,
                load=load,
            ),
        )
        self.server = self._account.server
        self.name, self.spec = self.server.name, agent_spec

    def join(self, match: str) -> int:
        """Prepare an agent, take a seat and return it. An unsuitable agent raises `BadInput`.

        If the connection is down, this waits for it.
        """
        return self.ask_to_join(match, self._prepare(match))()

    def ask_to_join(self, match: str, agent: Agent, seed: int | None = None) -> Callable[[], int]:
        """Bring a prepared agent to a match. Call the result to wait for its seat."""
        self._matches.add(match)
        self._account.sit(match, agent, seed)
        reply = send_ahead(self.server, Join(match), self._closed)

        def seat() -> int:
            try:
                return reply().seat
            except Refused:
                self._account.leave(match)
                raise

        return seat

    def adopt(self, match: str) -> None:
        """Prepare an agent, and play on in a match where this account already has a seat."""
        self._take_up(match, self._prepare(match))

    def close(self) -> None:
        """Stop thinking and disconnect. Unfinished matches stay on the server."""
        self._closed.set()
        self._account.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _prepare(self, match: str) -> Agent:
        table = insist(lambda: self.server.call(Record(match)), self._closed)
        return self._account.load(self._account.spec, load_game(table.game, table.options))

    def _take_up(self, match: str, agent: Agent | None) -> None:
        self._matches.add(match)
        self._account.adopt(match, agent)

    def _hear(self, news: News) -> None:
        match news:
            case State(rematch=str(following)) if news.match in self._matches:
                self._agreed.discard(news.match)
                if following not in self._matches:
                    self._take_up(following, None)  # this thread must not wait, and all is warm
            case State() if news.match in self._matches and is_offered(news, "rematch"):
                self._agreed.add(news.match)
                self.server.send(Rematch(news.match))
            case Resumed():
                for match in self._agreed:
                    self.server.send(Watch(match))
            case Dropped(final=True):
                self._closed.set()
        self._listener(news)


def claim(names: Iterator[str], sign_in: Callable[[str], BotAccount]) -> BotAccount:
    """Sign in under the first of the names that is not someone else's."""
    for name in itertools.islice(names, _MOST_NAMES_TRIED - 1):
        try:
            return sign_in(name)
        except Refused as refusal:
            if is_uninvited(refusal):
                raise Uninvited(
                    f"this server is by invitation, so {name} cannot have an account of its own; "
                    "choose one of its house bots, or run `plyground bot` with your --name"
                ) from None
            if refusal.code != "auth":
                raise
    return sign_in(next(names))


def account_names(spec: str, taken: Iterable[str] = ()) -> Iterator[str]:
    """The names that an agent may go by, in order: `random`, `random-2`, `random-3`..."""
    if script := split_script(spec):
        path, options = script
        spec = PurePath(path).name + (f":{options}" if options else "")
    return names_like(spec, taken)


def names_like(text: str, taken: Iterable[str] = ()) -> Iterator[str]:
    """Endless names that a server will accept, beginning with the nearest to a text."""
    stem = " ".join("".join(filter(str.isprintable, text)).split())
    if not stem or re.match("@|house:|guest-", fold(stem)):
        stem = f"bot-{stem}"
    used = {fold(name) for name in taken}
    for suffix in itertools.chain([""], map("-{}".format, itertools.count(2))):
        name = stem[: _LONGEST_NAME - len(suffix)].rstrip() + suffix
        if fold(name) not in used:
            yield name
