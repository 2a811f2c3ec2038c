"""Ties each game of a tournament to its one match and its one outcome.

A row is written in the transaction that opens the match and in the one that ends it. Its key lets
no game be begun or awarded twice, and it outlives a match that is pruned.
"""

from collections.abc import Iterator, Mapping, Sequence

import msgspec
import sqlalchemy as sa

from plyground_server.match.transcript import Transcript
from plyground_server.storage import rows, schema
from plyground_server.tournament.outcomes import Outcome, outcome_of

_decode = msgspec.json.Decoder(Outcome).decode


def record(
    connection: sa.Connection, opened: Sequence[Transcript], ended: Sequence[Transcript]
) -> None:
    begun = [(b.tournament, b.fixture, m.id, None) for m in opened if (b := m.opened.billing)]
    rows.insert(connection, schema.fixtures, begun)
    decided = [
        (billing.tournament, billing.fixture, match.id, rows.as_json(outcome_of(match)))
        for match in ended
        if (billing := match.opened.billing)
    ]
    rows.insert(connection, schema.fixtures, decided, upsert=True)


def award(connection: sa.Connection, tournament: str, outcomes: Mapping[int, Outcome]) -> None:
    awarded = [(tournament, number, None, rows.as_json(each)) for number, each in outcomes.items()]
    rows.insert(connection, schema.fixtures, awarded)


def read(
    connection: sa.Connection, tournament: str
) -> Iterator[tuple[int, str | None, Outcome | None]]:
    columns = schema.fixtures.c
    found = connection.execute(
        sa.select(columns.number, columns.match, columns.outcome)
        .where(columns.tournament == tournament)
        .order_by(columns.number)
    )
    return ((number, match, _decode(text) if text else None) for number, match, text in found)
