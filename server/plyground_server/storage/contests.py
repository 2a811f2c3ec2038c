"""Appends to tournaments' logs, and reads them back."""

from collections.abc import Sequence

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace

from plyground.errors import Refused, brief
from plyground.protocol import Tournament
from plyground_server.storage import fixtures, names, rows, schema
from plyground_server.tournament import reports
from plyground_server.tournament.contest import Contest
from plyground_server.tournament.events import Announced, Event

_tournaments, _events = schema.tournaments.c, schema.tournament_events.c
_decode = msgspec.json.Decoder(Event).decode


def announce(
    connection: sa.Connection, contest: Contest, entries: Sequence[Event], claim: str | None
) -> None:
    rows.insert(connection, schema.tournaments, [(contest.number, contest.id, claim, None)])
    append(connection, contest.number, 0, [contest.terms, *entries], None)


def append(
    connection: sa.Connection,
    number: int,
    after: int,
    events: Sequence[Event],
    summary: Tournament | None,
) -> None:
    """`summary` comes with the last event, so that lists need not replay the log."""
    entries = [
        (number, seq, rows.as_json(event)) for seq, event in enumerate(events, start=after + 1)
    ]
    rows.insert(connection, schema.tournament_events, entries)
    if summary:
        _store_summary(connection, summary)


def summarise(connection: sa.Connection, name: str) -> None:
    """Write a finished tournament's line in lists again, since one of its games is void."""
    if (contest := read(connection, name)).status == "over":
        _store_summary(connection, reports.summary(contest))


def rename(connection: sa.Connection, old: str, new: str) -> None:
    """Change a player's name in those lines."""
    mentions = _tournaments.summary.contains(rows.as_json(old), autoescape=True)
    for text in connection.scalars(sa.select(_tournaments.summary).where(mentions)).all():
        line = msgspec.json.decode(text, type=Tournament)
        (organiser,), entrants, winners = (
            tuple(new if name == old else name for name in some)
            for some in ([line.organiser], line.entrants, line.winners)
        )
        line = replace(line, organiser=organiser, entrants=entrants, winners=winners)
        _store_summary(connection, line)


def _store_summary(connection: sa.Connection, summary: Tournament) -> None:
    its = sa.update(schema.tournaments).where(_tournaments.id == summary.tournament)
    connection.execute(its.values(summary=rows.as_json(summary)))


def claimed(connection: sa.Connection, claim: str) -> str | None:
    found: str | None = connection.scalar(
        sa.select(_tournaments.id).where(_tournaments.claim == claim)
    )
    return found


def read(connection: sa.Connection, name: str) -> Contest:
    for contest in _read(connection, _tournaments.id == name):
        return contest
    raise Refused("not_found", f"there is no tournament {brief(name)}")


def read_unfinished(connection: sa.Connection) -> list[Contest]:
    return _read(connection, _tournaments.summary.is_(None))


def finished(
    connection: sa.Connection, before: int | None, limit: int
) -> list[tuple[int, Tournament]]:
    """The newest, each after its number."""
    query = sa.select(_tournaments.number, _tournaments.summary)
    query = query.where(_tournaments.summary.is_not(None))
    if before is not None:
        query = query.where(_tournaments.number < before)
    found = connection.execute(query.order_by(_tournaments.number.desc()).limit(limit))
    return [(number, msgspec.json.decode(text, type=Tournament)) for number, text in found]


def _read(connection: sa.Connection, which: sa.ColumnElement[bool]) -> list[Contest]:
    query = sa.select(_tournaments.number, _tournaments.id).where(which)
    found = connection.execute(query.order_by(_tournaments.number)).all()
    return [_replay(connection, number, name) for number, name in found]


def _replay(connection: sa.Connection, number: int, name: str) -> Contest:
    log = sa.select(_events.data).where(_events.tournament == number).order_by(_events.seq)
    announced, *events = map(_decode, connection.scalars(log))
    assert isinstance(announced, Announced)
    contest = Contest(number, name, announced)
    for event in events:
        contest.apply(event)
    for fixture, match, outcome in fixtures.read(connection, name):
        if match:
            contest.start(fixture, match)
        if outcome:
            contest.decide(fixture, outcome)
    contest.rename(names.changed(connection, contest.members()))
    return contest
