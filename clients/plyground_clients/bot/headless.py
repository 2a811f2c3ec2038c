"""The bot that finds its own matches: by seeking, by invitation, alone or in a tournament."""

import math
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from plyground import Agent, Dropped, Resumed, load_agent, load_game
from plyground.address import Address
from plyground.errors import BadInput, Disconnected, PlygroundError, Refused
from plyground.protocol import (
    Create,
    Decline,
    Enter,
    Games,
    Invite,
    Join,
    Paired,
    Rematch,
    Seek,
    Standings,
    State,
    TimeControl,
    Tournament,
    Unseek,
)
from plyground_clients.bot.account import BotAccount, News, is_offered
from plyground_clients.bot.failure import explain
from plyground_clients.bot.retry import PASSING
from plyground_clients.printing import say

T = TypeVar("T")

_RETRY_SECONDS = 1.0
_LONGEST_BACKOFF = 5.0


@dataclass(frozen=True, kw_only=True)
class Plan:
    """What a bot is to play."""

    agent: str
    #: The games whose matches and invitations are the bot's business. None is every game.
    games: frozenset[str] | None
    #: The games to go looking for, and on what terms.
    sought: tuple[str, ...] = ()
    options: Mapping[str, Any] = field(default_factory=dict)
    clock: TimeControl | None = None
    rated: bool = False
    #: How many matches in all, and how many at once.
    total: float = float("inf")
    at_once: float = float("inf")
    #: A tournament to enter. The bot then plays nothing else, and stops when its part is over.
    tournament: str | None = None

    def covers(self, game: str) -> bool:
        return self.games is None or game in self.games


class HeadlessBot:
    """Signs in, waiting for the server if need be. `run` then follows the plan to its end.

    Seats get their states straight from the reader, so nothing done here delays a move.
    """

    def __init__(
        self,
        address: Address,
        name: str,
        plan: Plan,
        on_result: Callable[[State], None],
        *,
        token: str | None = None,
        seed: int | None = None,
    ) -> None:
        self._plan, self._on_result = plan, on_result
        self._inbox: SimpleQueue[News] = SimpleQueue()
        self._playing: dict[str, str] = {}  # each match's game
        self._unplayable: set[str] = set()
        self._invitations: dict[str, Invite] = {}
        self._sought: list[str] | None = None  # None until the server has said what it hosts
        self._seeking: set[str] = set()
        self._finished = 0
        self._not_before = 0.0
        #: The tournaments that it has yet to enter.
        self._entries = {plan.tournament} if plan.tournament else set()
        self._dismissed = False
        self._account = patiently(
            lambda: BotAccount(address, name, plan.agent, self._inbox.put, token=token, seed=seed)
        )
        self.server = self._account.server

    def run(self) -> None:
        try:
            while self._playing or not (self._dismissed or self._finished >= self._plan.total):
                if self._inbox.empty() and time.monotonic() >= self._not_before:
                    self._try_to_fill()
                with suppress(Empty):
                    self._hear(self._inbox.get(timeout=_RETRY_SECONDS))
        finally:
            self._account.close()

    @property
    def _unspent(self) -> float:
        return self._plan.total - self._finished - len(self._playing)

    @property
    def _has_room(self) -> bool:
        return self._unspent > 0 and len(self._playing) < self._plan.at_once

    # Hearing

    def _hear(self, news: News) -> None:
        match news:
            case State(result=None, seat=int()) if self._plan.covers(news.game):
                if self._plan.tournament in (None, news.tournament):
                    self._adopt(news.match, news.game, news.options)
            case Tournament() if news.tournament == self._plan.tournament:
                self._sought = None  # the news may be older than our entry, so we will ask
            case Tournament() if self.server.name in news.invited and self._would_enter(news):
                self._entries.add(news.tournament)
            case State() if news.result:
                self._finish(news)
            case Paired():
                self._seeking.discard(news.game)
                self._adopt(news.match, news.game, self._plan.options)
            case Invite() if self._plan.covers(news.game) and not self._plan.tournament:
                self._invitations[news.match] = news
            case Dropped(reason, final=True):
                raise Disconnected(reason)
            case Dropped(reason):
                say(f"{reason}; reconnecting")
            case Resumed():
                say("reconnected")
                self._seeking.clear()
                self._sought = None

    def _would_enter(self, invitation: Tournament) -> bool:
        """A bot that is to stop after some matches cannot promise to play them all."""
        plan = self._plan
        if plan.tournament or plan.total < math.inf or not plan.covers(invitation.game):
            return False
        if agent := self._prepare(invitation.tournament, invitation.game, invitation.options):
            agent.close()
        return agent is not None

    def _adopt(self, match: str, game: str, options: Mapping[str, Any]) -> None:
        if match in self._playing or match in self._unplayable:
            return
        if agent := self._prepare(match, game, options):
            self._playing[match] = game
            self._account.adopt(match, agent)
        else:
            self._unplayable.add(match)

    def _finish(self, state: State) -> None:
        assert state.result is not None
        self._invitations.pop(state.match, None)
        if self._playing.pop(state.match, None) and state.seat is not None:
            # Counting a solo game that aborts keeps a broken one from being tried for ever.
            if state.result.reason != "aborted" or len(state.players) == 1:
                self._finished += 1
            self._on_result(state)
        if self._plan.covers(state.game) and not state.rematch and is_offered(state, "rematch"):
            wanted = self._unspent > 0
            self.server.send(Rematch(state.match) if wanted else Decline(state.match))

    def _prepare(self, match: str, game: str, options: Mapping[str, Any]) -> Agent | None:
        try:
            return load_agent(self._plan.agent, load_game(game, options))
        except Exception as error:
            say(f"cannot play in {match}: {explain(error)}")
            return None

    # Finding matches

    def _try_to_fill(self) -> None:
        try:
            self._fill()
        except Disconnected:
            pass  # the reader is dialling again
        except Refused as refusal:
            if refusal.code not in (*PASSING, "full"):
                raise
            self._not_before = time.monotonic() + (refusal.retry_after or _RETRY_SECONDS)

    def _fill(self) -> None:
        for tournament in list(self._entries):
            self._enter(tournament)
            self._entries.remove(tournament)
        if self._sought is None and self._plan.tournament:
            now = self.server.call(Standings(self._plan.tournament)).standings.tournament
            self._dismissed = now.status == "over" or self.server.name not in now.entrants
            self._sought = []
        if self._sought is None:
            self._sought = self._hosted()
            if not self._inbox.empty():
                return  # the matches that we come back to take their room first
        for invite in list(self._invitations.values()):
            if self._has_room or self._unspent <= 0:
                self._answer(invite)
                del self._invitations[invite.match]
        for game in list(self._sought):
            if self._has_room and game not in self._seeking:
                self._look_for(game)
        if self._seeking and not self._has_room:
            self.server.call(Unseek())
            self._seeking.clear()

    def _enter(self, tournament: str) -> None:
        try:
            self.server.call(Enter(tournament))
        except Refused as refusal:
            if refusal.code in PASSING:
                raise
            if tournament == self._plan.tournament:
                raise BadInput(f"cannot enter: {refusal}") from None

    def _hosted(self) -> list[str]:
        """The games to look for. One that was named is asked for anyway, to hear why not."""
        hosted = {game.name for game in self.server.call(Games()).games}
        return [game for game in self._plan.sought if game in hosted or self._plan.games]

    def _answer(self, invite: Invite) -> None:
        match = invite.match
        if match in self._playing:
            return
        agent = self._prepare(match, invite.game, invite.options) if self._has_room else None
        if agent is None:
            self.server.send(Decline(match))
            return
        self._account.sit(match, agent)
        try:
            self.server.call(Join(match))
        except PlygroundError as error:
            self._account.leave(match)
            if not isinstance(error, Refused) or error.code in PASSING:
                raise
        else:
            self._playing[match] = invite.game

    def _look_for(self, game: str) -> None:
        plan, options = self._plan, dict(self._plan.options)
        if load_game(game, options).seats > 1:
            self.server.call(Seek(game, options=options, clock=plan.clock, rated=plan.rated))
            self._seeking.add(game)
        elif game not in self._playing.values():
            # The clock starts with the match, so the agent is made ready first.
            agent = load_agent(plan.agent, load_game(game, options))
            try:
                table = self.server.call(
                    Create(game, options=options, clock=plan.clock, rated=plan.rated)
                )
            except PlygroundError:
                agent.close()
                raise
            self._playing[table.match] = game
            self._account.adopt(table.match, agent)
            assert self._sought is not None
            self._sought.sort(key=game.__eq__)  # to the back, so that every game has its turn


def patiently(connect: Callable[[], T]) -> T:
    """Wait for a server that is not up, and say so once."""
    pause, said = 0.1, False
    while True:
        try:
            return connect()
        except (Disconnected, Refused) as error:
            if isinstance(error, Refused) and error.code not in PASSING:
                raise
            if not said:
                say(f"{error}; waiting for it")
                said = True
            told = error.retry_after if isinstance(error, Refused) else None
        time.sleep(max(pause, told or 0))
        pause = min(pause * 2, _LONGEST_BACKOFF)
