"""Keeps the analyses that clients have made of finished matches."""

import msgspec
import sqlalchemy as sa

from plyground.protocol import Analysis
from plyground_server.storage import rows, schema


def store(connection: sa.Connection, match: int, analysis: Analysis) -> None:
    rows.insert(connection, schema.analyses, [(match, rows.as_json(analysis))], upsert=True)


def fetch(connection: sa.Connection, match: int) -> Analysis | None:
    analyses = schema.analyses.c
    data = connection.scalar(sa.select(analyses.data).where(analyses.match == match))
    return None if data is None else msgspec.json.decode(data, type=Analysis)
