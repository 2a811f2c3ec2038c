"""Deletes unrated matches. Nothing else depends on one, so no rating changes."""

from itertools import groupby

import sqlalchemy as sa
from msgspec.structs import replace

from plyground.protocol import Prune, Result
from plyground_server.storage import postings, rows, schema

#: Matches to a transaction, so that live ones are never kept waiting long for the disk.
_BATCH = 100


def prune(connection: sa.Connection, asked: Prune) -> list[str]:
    """Delete the newest few that fit, and return their ids."""
    serials = postings.newest(connection, replace(asked, rated=False), None, _BATCH)
    results, players, matches = schema.results.c, schema.players.c, schema.matches.c
    found = connection.execute(
        sa.select(schema.results, matches.id, players.folded, players.score)
        .where(results.serial.in_(serials), players.result == results.serial)
        .where(matches.number == results.match)
        .order_by(results.serial, players.seat)
    )
    ids: dict[int, str] = {}
    posted: list[tuple[str, str, int]] = []
    for serial, group in groupby(found, key=lambda row: row.serial):
        seats = list(group)
        row, names = seats[0], [seat.folded for seat in seats]
        result = Result(tuple(seat.score for seat in seats), row.reason, row.detail)
        flags = row.rated, row.imported, row.private
        posted += postings.rows_for(serial, row.game, names, result, flags)
        ids[row.match] = row.id
    postings.delete(connection, posted)
    for table, column in (("players", "result"), ("results", "serial")):
        rows.where_in(connection, f"DELETE FROM {table}", column, serials)
    for table, column in (("events", "match"), ("analyses", "match"), ("matches", "number")):
        rows.where_in(connection, f"DELETE FROM {table}", column, list(ids))
    return list(ids.values())
