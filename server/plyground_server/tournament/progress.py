"""What a tournament does of its own accord: start, draw, begin games, award them and end."""

from plyground._common.strength import sequential_test
from plyground.protocol import Trial
from plyground_server.tournament import draws
from plyground_server.tournament.attendance import Attendance
from plyground_server.tournament.contest import Contest
from plyground_server.tournament.events import Closed, Event, Finished
from plyground_server.tournament.outcomes import Outcome, walkover


def due(contest: Contest, attendance: Attendance, wall: float) -> list[Event]:
    """The next events of the log, if it is time for any."""
    terms = contest.terms
    if contest.reason:
        return [] if contest.live or contest.status == "over" else [Finished()]
    if contest.status == "open":
        if terms.starts is None or wall < terms.starts:
            return []
        return draws.opening(contest) if draws.games(terms, contest.field) else [Closed("too few")]
    if (test := trial(contest)) and test.decision:
        return [Closed("sprt", test)]
    if contest.waiting or contest.live:
        return []
    field, missing = contest.field, attendance.missing()
    if contest.drawn == contest.rounds or len(field) < terms.seats:
        return [Closed("complete")]
    # Those who have gone home are left out, so that they give nobody a free point.
    present = [account for account in field if account not in missing]
    return [draws.next_swiss(contest, present if len(present) >= terms.seats else field)]


def trial(contest: Contest) -> Trial | None:
    """The sequential test as it was decided, or else as it stands."""
    if contest.trial or not contest.terms.sprt or not contest.cards:
        return contest.trial
    first = next(iter(contest.cards.values()))
    elo0, elo1 = contest.terms.sprt
    return Trial(elo0, elo1, **sequential_test(first.results, elo0, elo1)._asdict())


def ready(contest: Contest, attendance: Attendance) -> list[int]:
    """The fixtures to begin now. Nobody waits for a round to end if their next game is known."""
    room, boards = attendance.room(), contest.terms.concurrency - len(contest.live)
    free, chosen = set(room), list[int]()
    for number, fixture in () if contest.reason else contest.waiting.items():
        if len(chosen) >= boards or len(free) < contest.terms.seats:
            break
        if free.issuperset(fixture.table):
            chosen.append(number)
            room.subtract(fixture.table)
            free.difference_update(account for account in fixture.table if not room[account])
    return chosen


def walkovers(contest: Contest, attendance: Attendance) -> dict[int, Outcome]:
    """The fixtures to award without play.

    Those of a withdrawn entrant go at once. Those of a missing one are put off for as long as
    other games are still to begin, which costs nobody time and gives it every chance.
    """
    gone, missing = set(contest.cards).difference(contest.field), attendance.missing()
    if contest.reason or not (gone or missing):
        return {}
    here = set(attendance.here)
    if not any(here.issuperset(fixture.table) for fixture in contest.waiting.values()):
        gone |= missing
    # Someone who is away, but not for long enough to lose, does not win either. Not yet.
    known = here | gone
    return {
        number: walkover([account not in gone for account in fixture.table])
        for number, fixture in contest.waiting.items()
        if not gone.isdisjoint(fixture.table) and known.issuperset(fixture.table)
    }


def deserted(contest: Contest, attendance: Attendance) -> list[str]:
    """The matches that all their players have left."""
    away = attendance.missing()
    return [contest.matches[n] for n, each in contest.live.items() if away.issuperset(each.table)]
