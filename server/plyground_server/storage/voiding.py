"""Strikes out a result: one more event in its log, and all that derives from it put right."""

from typing import NamedTuple

import sqlalchemy as sa

from plyground.errors import Refused
from plyground.protocol import Result
from plyground_server.match.events import Entry, Voided
from plyground_server.match.transcript import Transcript
from plyground_server.storage import contests, fixtures, logs, postings, rows, schema
from plyground_server.storage.rerating import Rerating

_results, _players, _facts = schema.results.c, schema.players.c, schema.facts.c
#: The fact that names the match that was voided last.
_LATEST = "voided"


class Plan(NamedTuple):
    match: Transcript
    #: For a rated match.
    rerating: Rerating | None
    #: The voiding that came last before the plan. Any since has changed the ledger under it.
    latest: str | None


def plan(connection: sa.Connection, name: str) -> Plan | None:
    """None if the result is void already."""
    latest = _latest(connection)
    match = logs.read(connection, name).transcript()
    if match.result is None:
        raise Refused("forbidden", "the match is not over; abort it instead")
    if match.result.reason == "void":
        return None
    if match.result.reason == "aborted":
        raise Refused("over", "the match was aborted, so it has no result")
    row = connection.execute(sa.select(schema.results).where(_results.match == match.number)).one()
    return Plan(match, Rerating(row.game, row.serial) if row.rated else None, latest)


def carry_out(
    connection: sa.Connection, planned: Plan, reason: str | None, at: float
) -> Plan | None:
    """The plan as it turned out or, with nothing changed, None if it has to be made again."""
    if _latest(connection) != planned.latest:
        return None
    match = logs.read(connection, planned.match.id).transcript()  # a rematch may have added to it
    entry = Entry(match.seq + 1, at, (Voided(reason),))
    match.replay([entry])
    assert match.result is not None
    logs.append(connection, [(logs.Change(match, entry),)])
    _restate(connection, match.number, match.result)
    if billing := match.opened.billing:
        fixtures.record(connection, [], [match])
        contests.summarise(connection, billing.tournament)
    rows.insert(connection, schema.facts, [(_LATEST, match.id)], upsert=True)
    return Plan(match, planned.rerating and planned.rerating.finish(connection), match.id)


def _latest(connection: sa.Connection) -> str | None:
    found: str | None = connection.scalar(sa.select(_facts.value).where(_facts.name == _LATEST))
    return found


def _restate(connection: sa.Connection, number: int, void: Result) -> None:
    """Change the match's line in the history."""
    serial = connection.execute(sa.select(_results.serial).where(_results.match == number)).one()[0]
    postings.delete(connection, [serial])
    line = sa.update(schema.results).where(_results.serial == serial)
    connection.execute(line.values(reason="void", detail=void.detail, rated=False, ranked=False))
    connection.execute(sa.update(schema.players).where(_players.result == serial).values(score=0.0))
    rows.insert(connection, schema.postings, postings.stored(connection, [serial]))
