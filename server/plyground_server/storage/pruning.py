"""Deletes unrated matches. Nothing else depends on one, so no rating changes."""

import sqlalchemy as sa
from msgspec.structs import replace

from plyground.protocol import Prune
from plyground_server.storage import postings, rows, schema

#: Matches to a transaction, so that live ones are never kept waiting long for the disk.
_BATCH = 100


def prune(connection: sa.Connection, asked: Prune) -> list[str]:
    """Delete the newest few that fit, and return their ids."""
    serials = postings.newest(connection, replace(asked, rated=False), None, _BATCH)
    results, matches = schema.results.c, schema.matches.c
    found = sa.select(matches.number, matches.id).where(matches.number == results.match)
    ids = dict(connection.execute(found.where(results.serial.in_(serials))).all())
    postings.delete(connection, serials)
    for table, column in (("players", "result"), ("results", "serial")):
        rows.where_in(connection, f"DELETE FROM {table}", column, serials)
    for table, column in (("events", "match"), ("analyses", "match"), ("matches", "number")):
        rows.where_in(connection, f"DELETE FROM {table}", column, list(ids))
    return list(ids.values())
