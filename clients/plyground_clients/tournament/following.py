"""The user's own connection, and following a tournament over it to its end."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Self, TypeVar

from rich.console import Console
from rich.live import Live
from rich.text import Text

from plyground import Connection, Disconnected, Dropped, Resumed
from plyground._common import standings
from plyground.address import Address, Local
from plyground.protocol import Ok, Request, Scoreboard, Standings
from plyground_clients import party
from plyground_clients.bot.account import News
from plyground_clients.bot.retry import Unwanted, insist
from plyground_clients.printing import say
from plyground_clients.terminal.visitor import visit
from plyground_clients.wording import clean

R = TypeVar("R", bound=Ok)

#: Seconds between lines of progress, where they cannot replace each other.
_PAUSE = 5.0


def sign_in(address: Address, name: str | None, listener: Callable[[News], None]) -> Connection:
    """With no name, the user has their login name here, and is always the same guest elsewhere."""

    def connect(name: str | None, _: int = 0) -> Connection:
        return visit(address, name, reconnect=True, listener=listener)

    return party.sign_in(connect, address, name) if isinstance(address, Local) else connect(name)


class Follower:
    """A connection that outlasts restarts of the server. A local one, it restarts itself."""

    def __init__(self, address: Address, name: str | None) -> None:
        self._news: SimpleQueue[News] = SimpleQueue()
        self._lost, self._why = threading.Event(), ""
        self.address, self.server = address, sign_in(address, name, self.hear)

    def hear(self, news: News) -> None:
        if isinstance(news, Dropped) and news.final:
            self._why = news.reason
            self._lost.set()
        elif isinstance(news, Dropped):
            remedy = "restarting it" if isinstance(self.address, Local) else "waiting for it"
            say(f"{news.reason}; {remedy}")
        if isinstance(news, Scoreboard | Resumed):
            self._news.put(news)

    def call(self, request: Request[R]) -> R:
        try:
            return insist(lambda: self.server.call(request), self._lost)
        except Unwanted:
            raise Disconnected(self._why) from None

    def standings(self, tournament: str, *, follow: bool = False) -> Scoreboard:
        return self.call(Standings(tournament, follow)).standings

    def follow(self, tournament: str) -> Iterator[Scoreboard]:
        """The standings as they change. The last are those of a tournament that is over."""
        yield (board := self.standings(tournament, follow=True))
        while board.tournament.status != "over":
            if self._lost.is_set():
                raise Disconnected(self._why)
            with suppress(Empty):
                news = self._news.get(timeout=1.0)  # on Windows, Ctrl-C cannot end an endless wait
                if not isinstance(news, Scoreboard):
                    news = self.standings(tournament, follow=True)
                yield (board := news)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.server.close()


class Progress:
    """On standard error: in one line on a terminal, and now and then in a log."""

    def __init__(self) -> None:
        screen = Console(stderr=True)
        self._in_place, self._due, self._shown = screen.is_interactive, 0.0, ""
        self._live = Live(console=screen, auto_refresh=False, transient=True, redirect_stdout=False)

    def update(self, board: Scoreboard) -> None:
        if board.tournament.status == "over":
            return
        parts = [standings.progress(board.tournament)]
        if board.sprt:
            parts.append(standings.trial(board.sprt))
        elif board.tournament.played:
            first = board.placings[0]
            parts.append(f"{first.player.name} leads with {standings.number(first.score)}")
        line = clean(". ".join(parts))
        if self._in_place:
            self._live.update(Text(line), refresh=True)
        elif line != self._shown and time.monotonic() >= self._due:
            self._due, self._shown = time.monotonic() + _PAUSE, line
            say(line)

    def __enter__(self) -> Self:
        if self._in_place:
            self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()
