"""The shell around one unfinished tournament: its commits, its matches and its news."""

import dataclasses
import logging
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Concatenate, ParamSpec

from msgspec.structs import replace
from twisted.internet.base import DelayedCall

from plyground.protocol import Scoreboard, Tournament
from plyground_server.catalogue import Terms
from plyground_server.match.events import Billing, Occupant
from plyground_server.match.match import Match
from plyground_server.rooms import Elsewhere
from plyground_server.storage import contests, fixtures
from plyground_server.storage.logs import Change
from plyground_server.tasks import spawn
from plyground_server.tournament import progress, reports
from plyground_server.tournament.attendance import Attendance
from plyground_server.tournament.contest import Contest
from plyground_server.tournament.events import Event, Finished, Withdrew
from plyground_server.tournament.outcomes import Outcome, outcome_of, void

if TYPE_CHECKING:
    from plyground_server.circuit import Circuit

log = logging.getLogger(__name__)

P = ParamSpec("P")

#: Seconds between looks at the time and at who is here. A failed write is tried again then too.
_ROUNDS = 0.5
#: News waits this long, and longer for each entrant, so that a rush of results costs one event.
_NEWS, _NEWS_EACH = 0.2, 0.01


class Director:
    def __init__(self, circuit: "Circuit", contest: Contest, terms: Terms | None) -> None:
        """With no terms the tournament is on hold, and can only be stopped."""
        self._circuit, self._rooms, self._house = circuit, circuit.rooms, circuit.house
        self.contest, self._terms = contest, terms
        self._attendance = Attendance(contest)
        self._stirred = False
        self._dismissed = False
        self._news: DelayedCall | None = None
        self._told: Tournament | None = None
        #: Those who have a part in it, or had one until the last news.
        self._audience = contest.members()

    def start(self) -> None:
        self._rooms.board.relay.staged(self.contest.id, over=False)
        self._report()
        self._go_round()

    def dismiss(self) -> None:
        """Another node has taken the tournament over."""
        self._dismissed = True
        if self._news:
            self._news.cancel()

    async def run(
        self, command: Callable[Concatenate[Contest, P], list[Event]], *args: P.args, **kw: P.kwargs
    ) -> None:
        async with self._circuit.locks.hold(self.contest.id):
            if self._dismissed:
                raise Elsewhere
            await self._log(command(self.contest, *args, **kw))
        self._stir()

    async def revise(self, names: Mapping[int, str], gone: Iterable[int]) -> None:
        """Take in some entrants' present names, those who are gone for good, and void games."""

        def update(contest: Contest) -> list[Event]:
            contest.rename(names)
            decided = contest.outcomes
            if voided := {n: now for n, _, now in stored if now and decided.get(n, now) != now}:
                contest.correct(voided)
            self._report()
            there = {*contest.invited, *contest.field} if contest.status != "over" else set()
            return [Withdrew(account) for account in gone if account in there]

        stored = await self._rooms.store.read(lambda db: list(fixtures.read(db, self.contest.id)))
        await self.run(update)

    def conclude(self, number: int, match: Match) -> None:
        """A match is over. Its outcome was stored with its result, so it cannot be lost."""
        if fixture := self.contest.live.get(number):
            self._attendance.finished(fixture.table, self._rooms.timebase.now())
            self.contest.decide(number, outcome_of(match))
            self._report()
            self._stir()

    def scoreboard(self) -> Scoreboard:
        return reports.scoreboard(self.contest, self._here())

    def _go_round(self) -> None:
        if self.contest.status != "over" and not self._dismissed:
            self._rooms.timebase.later(_ROUNDS, self._go_round)
            self._stir()

    def _stir(self) -> None:
        # Not at once: the players must hear how one game ended before the next begins.
        if not self._stirred:
            self._stirred = True
            self._rooms.timebase.later(0, lambda: spawn(self._advance()))

    async def _advance(self) -> None:
        contest, attendance = self.contest, self._attendance
        async with self._circuit.locks.hold(contest.id):
            self._stirred = False
            if self._dismissed:
                return
            if self._terms is None:
                await self._log([Finished()] if contest.reason and contest.status != "over" else [])
                return
            while not self._rooms.timebase.stopped:
                self._call_roll()
                if events := progress.due(contest, attendance, self._rooms.timebase.wall()):
                    await self._log(events)
                elif awarded := progress.walkovers(contest, attendance):
                    await self._award(awarded)
                elif numbers := progress.ready(contest, attendance):
                    await self._open(numbers)
                else:
                    break
            for match in progress.deserted(contest, attendance):
                spawn(self._rooms[match].run(_abort))

    def _call_roll(self) -> None:
        here, board = self._here(), self._rooms.board
        if here != self._attendance.here:
            self._report()
        visitors = here.keys() - self._house.residents.keys()
        attended = bool(visitors) or board.is_online(self.contest.terms.organiser.account)
        self._attendance.take(self._rooms.timebase.now(), here, attended)

    def _here(self) -> dict[int, bool]:
        """Whether each entrant who can play now is a bot. A house bot comes when it is called."""
        here = {}
        for account in self.contest.field:
            sessions = self._rooms.board.of(account)
            if sessions or account in self._house.residents:
                here[account] = not sessions or any(session.bot for session in sessions)
        return here

    async def _log(self, events: list[Event]) -> None:
        if events:
            contest = self.contest
            last = reports.summary(contest, over=True) if Finished() in events else None
            await self._rooms.store.write(
                contests.append, contest.number, contest.seq, events, last
            )
            for event in events:
                contest.apply(event)
            self._audience |= contest.members()
            self._report()

    async def _award(self, outcomes: Mapping[int, Outcome]) -> None:
        await self._rooms.store.write(fixtures.award, self.contest.id, outcomes)
        for number, outcome in outcomes.items():
            self.contest.decide(number, outcome)
        self._report()

    async def _open(self, numbers: list[int]) -> None:
        matches: dict[int, Match] = {}
        changes: list[Change] = []
        for number in numbers:
            try:
                match = self._draw_up(number)
                changes += self._rooms.seal(match)
            except Exception:
                log.exception("the game %s cannot start", self.contest.terms.game)
                await self._award({number: void(self.contest.terms.seats)})
                return
            matches[number] = match
        await self._rooms.store.commit(*changes)
        for number, match in matches.items():
            self.contest.start(number, match.id)
            self._rooms.admit(match)
        self._report()

    def _draw_up(self, number: int) -> Match:
        contest, terms, fixture = self.contest, self._terms, self.contest.fixtures[number]
        assert terms is not None
        openings, seed = contest.terms.openings, contest.terms.seed
        if openings:
            terms = dataclasses.replace(
                terms, position=openings[(fixture.round - 1) % len(openings)]
            )
        return self._rooms.draw_up(
            terms,
            [self._occupant(account) for account in fixture.table],
            seed=None if seed is None else seed << 32 | fixture.round,
            billing=Billing(contest.id, number),
        )

    def _occupant(self, account: int) -> Occupant:
        """As it is now: its rating has moved, and a bot may have come back with a new agent."""
        game, sessions = self.contest.terms.game, self._rooms.board.of(account)
        if session := max(sessions, key=lambda each: each.bot, default=None):
            return session.occupant(game)
        return self._house.residents[account].occupant(game)

    def _report(self) -> None:
        if self._news is None:
            wait = _NEWS + _NEWS_EACH * len(self.contest.cards)
            self._news = self._rooms.timebase.later(wait, self._tell)
        if self.contest.status == "over":
            self._news.reset(0)

    def _tell(self) -> None:
        self._news = None
        contest, board = self.contest, self._rooms.board
        if followers := board.watchers(contest.id):
            board.tell(followers, self.scoreboard())
        summary = reports.summary(contest)
        if (gist := replace(summary, played=0)) != self._told:
            self._told = gist
            board.announce(summary, self._audience)
        self._audience = contest.members()
        if contest.status == "over":
            board.relay.staged(contest.id, over=True)
            self._circuit.forget(contest)


def _abort(match: Match, now: float) -> None:
    if match.status != "over":
        match.abort(now, "every player has gone")
