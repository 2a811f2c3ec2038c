"""Makes the draw that a tournament's system calls for."""

from collections.abc import Sequence
from math import ceil, log2

from plyground_server.tournament import schedules
from plyground_server.tournament.contest import Contest
from plyground_server.tournament.events import Announced, Began, Drawn, Event
from plyground_server.tournament.swiss import Contender, swiss_round


def games(terms: Announced, field: Sequence[int]) -> int:
    """How many games a field would play. With none, it is too small to begin."""
    if terms.system == "swiss":
        tables = len(field) // terms.seats * _swiss_rounds(terms, len(field))
    else:
        challengers = sum(account in terms.challengers for account in field)
        if terms.challengers and not challengers:
            return 0
        tables = schedules.pairings(len(field), challengers, terms.seats) * (terms.rounds or 1)
    return tables * (terms.seats if terms.pairs else 1)


def opening(contest: Contest) -> list[Event]:
    """The start, with every round that can be drawn before any is played."""
    terms, field = contest.terms, contest.field
    if terms.system == "swiss":
        return [Began(_swiss_rounds(terms, len(field)))]
    if terms.system == "gauntlet":
        challengers = [account for account in field if account in terms.challengers]
        rest = [account for account in field if account not in terms.challengers]
        cycle = schedules.gauntlet(challengers, rest, terms.seats)
    else:
        cycle = schedules.round_robin(field, terms.seats)
    rounds = [
        Drawn(tuple(schedules.turned(table, again) for table in tables))
        for again in range(terms.rounds or 1)
        for tables in cycle
    ]
    return [Began(len(rounds)), *rounds]


def next_swiss(contest: Contest, field: Sequence[int]) -> Drawn:
    cards = contest.cards
    contenders = {each: Contender(each, contest.score(cards[each])) for each in field}
    for first in range(0, len(contest.fixtures), contest.legs):
        table = contest.fixtures[first].table
        played = any(contest.outcomes[first + leg].played for leg in range(contest.legs))
        for seat, account in enumerate(table):
            if contender := contenders.get(account):
                contender.met.update(set(table) - {account})
                # A walkover is a free point too, and nobody should get a second before others.
                contender.byes += not played and contest.outcomes[first].points(seat) > 0
                if played and not contest.terms.pairs:
                    contender.seats.append(seat)
    ranked = sorted(
        contenders.values(),
        key=lambda each: (-each.score, -(cards[each.account].occupant.player.rating or 0)),
    )
    return Drawn(swiss_round(ranked, contest.terms.seats))


def _swiss_rounds(terms: Announced, entrants: int) -> int:
    return terms.rounds or ceil(log2(max(2, entrants)))
