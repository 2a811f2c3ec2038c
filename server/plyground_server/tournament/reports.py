"""What people are told of a tournament. Nothing else turns one into messages."""

from collections.abc import Container
from itertools import islice
from typing import Final

from plyground.protocol import Pairing, PairingPage, Scoreboard, Tournament
from plyground_server.tournament import draws, progress
from plyground_server.tournament.contest import Contest
from plyground_server.tournament.placings import placings

_PAGE = 500


def summary(contest: Contest, *, over: bool = False) -> Tournament:
    """With `over`, as it will be once its end has been stored."""
    terms = contest.terms
    status: Final = "over" if over else contest.status
    played = len(contest.outcomes) - contest.byes
    first = placings(contest, ()) if status == "over" and played else ()
    return Tournament(
        tournament=contest.id,
        name=terms.name,
        game=terms.game,
        options=terms.options,
        clock=terms.clock,
        rated=terms.rated,
        system=terms.system,
        pairs=terms.pairs,
        scoring=terms.scoring,
        status=status,
        organiser=terms.organiser.name,
        open=terms.open and contest.takes_entries,
        entrants=tuple(contest.cards[each].occupant.player.name for each in contest.field),
        invited=tuple(member.name for member in contest.invited.values()),
        created=terms.at,
        starts=terms.starts,
        round=contest.round,
        rounds=contest.rounds,
        played=played,
        planned=played + len(contest.live) + _to_come(contest),
        reason=contest.reason,
        winners=tuple(each.player.name for each in first if each.rank == 1),
        held=None if status == "over" else contest.held,
    )


def _to_come(contest: Contest) -> int:
    if contest.reason:
        return 0
    if contest.status == "open":
        return draws.games(contest.terms, contest.field)
    tables = len(contest.field) // contest.terms.seats * (contest.rounds - contest.drawn)
    return len(contest.waiting) + tables * contest.legs


def scoreboard(contest: Contest, online: Container[int]) -> Scoreboard:
    live = tuple(_pairing(contest, number) for number in contest.live)
    return Scoreboard(summary(contest), placings(contest, online), live, progress.trial(contest))


def pairings(contest: Contest, after: int, account: int | None) -> PairingPage:
    """Games that will now never be played are left out."""
    numbers = (
        number
        for number in range(after, len(contest.fixtures))
        if (account is None or account in contest.fixtures[number].table)
        and not (contest.reason and number in contest.waiting)
    )
    page = [_pairing(contest, number) for number in islice(numbers, _PAGE)]
    return PairingPage(page, next(numbers, None))


def _pairing(contest: Contest, number: int) -> Pairing:
    fixture, outcome, scores = contest.fixtures[number], contest.outcomes.get(number), None
    if outcome and contest.terms.scoring == "total" and outcome.scored:
        scores = outcome.scores
    elif outcome:
        scores = tuple(map(outcome.points, range(len(fixture.table))))
    return Pairing(
        number=number,
        round=fixture.round,
        players=tuple(contest.cards[each].occupant.player.name for each in fixture.table),
        match=contest.matches.get(number),
        scores=scores,
        reason=outcome.reason if outcome else None,
        lapses=outcome.lapses if outcome else (None,) * len(fixture.table),
    )
