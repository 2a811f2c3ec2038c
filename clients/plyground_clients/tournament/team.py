"""The entrants that this command runs: their processes, their logs and their accounts."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from random import Random
from typing import Any, Self, TypeVar

import psutil
from msgspec.structs import replace

from plyground import Dropped
from plyground.address import Address
from plyground.protocol import Enter, State, Watch
from plyground.tokens import fold
from plyground_clients.bot.account import BotAccount, News
from plyground_clients.bot.failure import Failure
from plyground_clients.bot.local import claim, names_like
from plyground_clients.bot.retry import insist
from plyground_clients.printing import say
from plyground_clients.tournament.checking import gist
from plyground_clients.tournament.entrants import Entrant
from plyground_clients.tournament.isolation.log import Log
from plyground_clients.tournament.isolation.pool import Limits, Pool
from plyground_clients.tournament.isolation.warden import Warden
from plyground_clients.wording import clean

T = TypeVar("T")

_MOST_CORES = 8


def cores() -> int:
    """How many agents can think at once without slowing each other down."""
    me, physical = psutil.Process(), psutil.cpu_count(logical=False) or 1
    allowed = len(me.cpu_affinity()) if hasattr(me, "cpu_affinity") else physical
    return min(physical, allowed, _MOST_CORES)


class Team:
    """Leaving it closes every connection and ends every process."""

    def __init__(
        self,
        entrants: Sequence[Entrant],
        game: str,
        options: dict[str, Any],
        limits: Limits,
        logs: Path,
    ) -> None:
        files = [Log(logs / name) for name in _log_names(entrants)]
        self._open = ExitStack()
        self._workers = self._open.enter_context(ThreadPoolExecutor(cores()))
        warden = self._open.enter_context(Warden())
        self.pools = [
            Pool(entrant, game, options, limits, log, warden)
            for entrant, log in zip(entrants, files, strict=True)
        ]
        self._members: list[_Member] = []

    def each(self, job: Callable[[Pool], T]) -> Iterable[T]:
        """A job's result for each pool, in order, with several at work at once."""
        return self._workers.map(job, self.pools)

    def warm_up(self, games_each: int, processes_each: int) -> None:
        for pool in self.pools:
            pool.size = games_each
        list(self.each(lambda pool: pool.stock(processes_each)))

    def sign_in(
        self, address: Address, taken: Sequence[str], on_loss: Callable[[Dropped], None]
    ) -> list[Entrant]:
        """The entrants, under the names that they got. `on_loss` hears of a connection's end."""
        names = list(taken)
        for pool in self.pools:
            self._members.append(member := _Member(address, pool, names, on_loss))
            names.append(member.name)
        return [replace(each.pool.entrant, name=each.name) for each in self._members]

    def play(self, tournament: str, seed: int | None) -> None:
        for member in self._members:
            member.play(tournament, seed)

    def enter(self, tournament: str) -> None:
        for member in self._members:
            member.enter(tournament)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        with self._open:
            # First, so that the end of a process is not sent to the server as a crash.
            for member in self._members:
                member.hang_up()
            self._workers.shutdown(wait=False, cancel_futures=True)
            for member in self._members if kind is None else ():
                member.account.close()  # which gives agents time to close


class _Member:
    """One entrant's account. It plays the games of one tournament, and no others."""

    def __init__(
        self, address: Address, pool: Pool, taken: list[str], on_loss: Callable[[Dropped], None]
    ) -> None:
        self.pool, self._on_loss = pool, on_loss
        self._tournament: str | None = None
        self._seed: int | None = None
        self._heard_of: set[str] = set()
        self._seated: set[str] = set()
        self._faults: set[str] = set()
        self._has_left = False
        self.account = claim(
            names_like(pool.entrant.name, taken),
            lambda name: BotAccount(
                address,
                name,
                pool.entrant.agent,
                self._hear,
                on_failure=self._report,
                load=pool.load,
            ),
        )
        self.name = self.account.server.name

    def play(self, tournament: str, seed: int | None) -> None:
        self._seed, self._tournament = seed, tournament
        for match in self._heard_of.copy():
            self.account.server.send(Watch(match))

    def enter(self, tournament: str) -> None:
        insist(lambda: self.account.server.call(Enter(tournament)))

    def hang_up(self) -> None:
        self._has_left = True
        self.account.server.close()

    def _hear(self, news: News) -> None:
        if isinstance(news, State) and news.result is None and news.match not in self._seated:
            self._heard_of.add(news.match)
            if self._tournament and news.tournament == self._tournament:
                self._seated.add(news.match)
                # By the pairing, so that the order in which games begin makes no difference.
                rng = Random(None if self._seed is None else f"{self._seed}:{news.pairing}")
                self.account.take_up(news, rng.getrandbits(64))
        elif isinstance(news, Dropped) and news.final:
            self._on_loss(news)

    def _report(self, failure: Failure) -> None:
        if self._has_left:
            return
        self.pool.log.note(str(failure))
        if failure.fault not in self._faults:
            self._faults.add(failure.fault)
            say(clean(f"{self.name} forfeits a game ({failure.fault}): {gist(failure.error)}"))


def _log_names(entrants: Sequence[Entrant]) -> Iterable[str]:
    """Names that every file system accepts, and tells apart."""
    used: Counter[str] = Counter()
    for entrant in entrants:
        stem = re.sub(r"[^\w=.-]+", "_", entrant.name)[:40].lstrip(".")
        used[fold(stem)] += 1
        yield f"{stem}.log" if used[fold(stem)] == 1 else f"{stem}~{used[fold(stem)]}.log"
