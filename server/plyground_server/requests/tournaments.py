"""Requests about tournaments that have been announced."""

import heapq

from plyground.errors import Refused
from plyground.protocol import (
    Begin,
    Enter,
    Ok,
    PairingPage,
    Pairings,
    Ranked,
    Standings,
    Stop,
    TournamentPage,
    Tournaments,
    Withdraw,
)
from plyground_server.server import Server
from plyground_server.storage import contests
from plyground_server.switchboard import Session
from plyground_server.tournament import entries, reports
from plyground_server.tournament.contest import Contest
from plyground_server.tournament.events import Event

#: Each names all its entrants, and a page must fit in a frame.
_LONGEST_PAGE = 25


async def tournaments(server: Server, session: Session, request: Tournaments) -> TournamentPage:
    limit, before, found = min(request.limit, _LONGEST_PAGE), request.before, {}
    if not request.over:
        running = (director.contest for director in server.circuit.directors.values())
        wanted = (
            c for c in running if c.status != "over" and (before is None or c.number < before)
        )
        newest = heapq.nlargest(limit + 1, wanted, key=lambda contest: contest.number)
        found = {contest.number: reports.summary(contest) for contest in newest}
    if request.over is not False:
        found.update(await server.store.read(contests.finished, before, limit + 1))
    numbers = sorted(found, reverse=True)
    older = numbers[limit - 1] if len(numbers) > limit else None
    return TournamentPage([found[number] for number in numbers[:limit]], older)


async def standings(server: Server, session: Session, request: Standings) -> Ranked:
    director = server.circuit.directors.get(request.tournament)
    if director is None:
        stored = await server.circuit.find(request.tournament)
        return Ranked(reports.scoreboard(stored, ()))
    if request.follow:
        server.board.watch(session, request.tournament)
    return Ranked(director.scoreboard())


async def pairings(server: Server, session: Session, request: Pairings) -> PairingPage:
    contest = await server.circuit.find(request.tournament)
    account = None if request.player is None else entries.named(contest, request.player)
    return reports.pairings(contest, request.after, account)


async def enter(server: Server, session: Session, request: Enter) -> Ok:
    director = await server.circuit.director(request.tournament)
    _require_rules(director.contest)
    occupant = session.occupant(director.contest.terms.game)
    await director.run(entries.enter, occupant, server.settings.tournament_games)
    return Ok()


async def withdraw(server: Server, session: Session, request: Withdraw) -> Ok:
    def leave(contest: Contest) -> list[Event]:
        me = session.account.id
        account = me if request.name is None else entries.named(contest, request.name)
        if account != me:
            _require_charge(session, contest)
        return entries.withdraw(contest, account)

    director = await server.circuit.director(request.tournament)
    await director.run(leave)
    return Ok()


async def begin_or_stop(server: Server, session: Session, request: Begin | Stop) -> Ok:
    director = await server.circuit.director(request.tournament)
    _require_charge(session, director.contest)
    if isinstance(request, Begin):
        _require_rules(director.contest)
    await director.run(entries.begin if isinstance(request, Begin) else entries.stop)
    return Ok()


def _require_rules(contest: Contest) -> None:
    if contest.held:
        raise Refused("forbidden", f"the tournament is on hold: {contest.held}")


def _require_charge(session: Session, contest: Contest) -> None:
    if not session.operator and session.account.id != contest.terms.organiser.account:
        raise Refused(
            "forbidden", f"only the organiser, {contest.terms.organiser.name}, may do that"
        )
