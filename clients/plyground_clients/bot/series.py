"""Plays agents against each other through a server."""

import itertools
import secrets
import time
from collections.abc import Container, Generator, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from queue import Empty, SimpleQueue
from random import Random
from typing import Any, NamedTuple, Self

from msgspec.structs import replace

from plyground import Agent, Disconnected, Dropped, Game, PlygroundError, Refused, load_agent
from plyground.address import Address
from plyground.protocol import Abort, Create, Resign, State
from plyground.scripts import split_script
from plyground_clients.analysis.openings import Opening
from plyground_clients.bot.account import News
from plyground_clients.bot.book import Booked
from plyground_clients.bot.failure import Failure
from plyground_clients.bot.local import LocalBot
from plyground_clients.bot.pace import Stopwatch, games_at_once
from plyground_clients.bot.retry import send_ahead
from plyground_clients.printing import say

#: How long to wait for each reply while leaving, when the server may be what went wrong.
_LEAVING_SECONDS = 3.0


class _Fixture(NamedTuple):
    create: Create
    seeds: dict[LocalBot, int]
    opening: tuple[str, ...]


class Series:
    """A bot for each agent. The first one opens the tables and hears the results."""

    def __init__(
        self,
        address: Address,
        agents: Sequence[str],
        game: Game[Any],
        terms: Create,
        *,
        seed: int | None = None,
        token: str | None = None,
    ) -> None:
        self._terms, self._seeded, self._seeds = terms, seed is not None, Random(seed)
        self._game = game
        self._news: SimpleQueue[State | Dropped] = SimpleQueue()
        self.bots: list[LocalBot] = []
        self._winding_up = False
        self._failures: set[tuple[str, str]] = set()  # each a match and a player
        #: The seconds of each move in the first match; None once that is over.
        self._thinking: list[float] | None = []
        with ExitStack() as opened:
            for spec in agents:
                taken = [bot.name for bot in self.bots]
                listener = (lambda news: None) if taken else self._hear
                report = partial(self._report, len(self.bots))
                bot = LocalBot(
                    address, spec, taken=taken, token=token, listener=listener, on_failure=report
                )
                self.bots.append(opened.enter_context(bot))
            self._opened = opened.pop_all()
        self.host = self.bots[0].server

    @property
    def seeds_chance(self) -> bool:
        """Whether the seed fixes the dice and deals too, which is the operator's privilege."""
        return self._seeded and self.host.operator and not self._terms.rated

    def play(
        self, games: int, openings: Sequence[Opening] = (), concurrency: int | None = 1
    ) -> Generator[tuple[int, State], None, None]:
        """Yield each match's number, from 0, and last state as it ends. Close this afterwards.

        Everyone moves one seat on after each match. An opening serves for a full turn of the
        seats, with the same dice if those are seeded; then comes the next, or the first again.
        With no `concurrency`, the first match shows what it can be.
        """
        live: dict[str, int] = {}
        unfinished: dict[int, Create] = {}
        fixtures = enumerate(itertools.islice(self._draw(openings), games))
        at_once, began = concurrency or 1, time.monotonic()
        try:
            while True:
                # Results first, so that all the games which replace them begin in one wait.
                if self._news.empty() or not live:
                    room = 0 if self._winding_up else at_once - len(live)
                    due = dict(itertools.islice(fixtures, room))
                    unfinished |= {number: fixture.create for number, fixture in due.items()}
                    live.update(zip(self._start(list(due.values())), due, strict=True))
                if not live:
                    return
                state = self._next_to_end(live)
                del unfinished[ended := live.pop(state.match)]
                thinking, self._thinking = self._thinking, None
                if concurrency is None and thinking and self._may_overlap:
                    at_once = games_at_once(games, thinking, self._share_of_clock(state, began))
                yield ended, state
        finally:
            for create in unfinished.values():
                self._call_off(create)

    def forfeiters(self, end: State) -> set[str]:
        """Who failed, ran out of time or was absent in a match. Giving up is no forfeit."""
        assert end.result
        scores, was_abandoned = end.result.scores, end.result.reason == "abandoned"
        clocks = () if self._game.race else end.clocks or ()  # a race's time is up for everyone
        return {
            bot.name
            for bot in self.bots
            for seat in [end.players.index(bot.name)]
            if (end.match, bot.name) in self._failures
            or 0 in clocks[seat : seat + 1]
            or (was_abandoned and scores[seat] == min(scores))
        }

    def wind_up(self) -> None:
        """Begin no more matches. Those in progress are played out."""
        self._winding_up = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    @property
    def _may_overlap(self) -> bool:
        """A script may keep its game in module-level variables."""
        return not any(split_script(bot.spec) for bot in self.bots)

    def _share_of_clock(self, state: State, began: float) -> float:
        """How much of one seat's time the whole of a match took."""
        if state.clock is None:
            return 0.0
        base, increment = state.clock
        return (time.monotonic() - began) / (base + increment * state.ply / len(self.bots))

    def _load(self, spec: str, opening: Sequence[str]) -> Agent:
        agent = load_agent(spec, self._game)
        if self._thinking is not None:
            agent = Stopwatch(agent, self._thinking)
        return Booked(opening, agent) if opening else agent

    def _draw(self, openings: Sequence[Opening]) -> Iterator[_Fixture]:
        for opening in itertools.cycle(openings or [Opening(self._terms.position)]):
            for shift in range(len(self.bots)):
                seated = self.bots[-shift:] + self.bots[:-shift]
                if not (shift and openings):
                    dice = self._seeds.getrandbits(53)
                create = replace(
                    self._terms,
                    position=opening.position,
                    seats=[f"@{bot.name}" for bot in seated],
                    key=secrets.token_hex(16),
                    seed=dice if self.seeds_chance else None,
                )
                seeds = {bot: self._seeds.getrandbits(53) for bot in seated}
                yield _Fixture(create, seeds, opening.moves)

    def _start(self, fixtures: Sequence[_Fixture]) -> list[str]:
        replies = [send_ahead(self.host, fixture.create) for fixture in fixtures]
        matches = [reply().match for reply in replies]
        seats = [
            bot.ask_to_join(match, self._load(bot.spec, fixture.opening), seed)
            for match, fixture in zip(matches, fixtures, strict=True)
            for bot, seed in fixture.seeds.items()
        ]
        for wait_for_seat in seats:
            wait_for_seat()
        return matches

    def _report(self, bot: int, failure: Failure) -> None:
        self._failures.add((failure.match, self.bots[bot].name))
        failure.show()

    def _hear(self, news: News) -> None:
        if isinstance(news, Dropped) or (isinstance(news, State) and news.result):
            self._news.put(news)

    def _next_to_end(self, live: Container[str]) -> State:
        while True:
            with suppress(Empty):
                match self._news.get(timeout=1.0):  # on Windows, Ctrl-C cannot end an endless wait
                    case State() as state if state.match in live:
                        return state
                    case Dropped(reason, final=True):
                        raise Disconnected(reason)
                    case Dropped(reason):
                        say(f"{reason}; reconnecting")

    def _call_off(self, create: Create) -> None:
        """Leave nothing live: abort the match while that is allowed, and otherwise resign it."""
        with suppress(PlygroundError, TimeoutError):
            # We may have been stopped before we heard the match's id. Its key finds it.
            match = self.host.send(create).result(_LEAVING_SECONDS).match
            for end, bot in itertools.product((Abort, Resign), self.bots):
                with suppress(Refused):
                    bot.server.send(end(match)).result(_LEAVING_SECONDS)
