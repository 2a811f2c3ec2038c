"""What the database records about itself."""

import secrets

import sqlalchemy as sa

from plyground_server.storage import rows, schema

#: A probe must need fresh pages, as a real commit does, or it would succeed on a full disk.
_PROBE_BYTES = 1 << 15


def server_id(connection: sa.Connection) -> str:
    facts = schema.facts.c
    return str(connection.scalar(sa.select(facts.value).where(facts.name == "server")))


def touch(connection: sa.Connection) -> None:
    """The smallest write that reaches the disk."""
    rows.insert(connection, schema.facts, [("touched", secrets.token_hex(4))], upsert=True)


def probe(connection: sa.Connection) -> None:
    """A write that means nothing, to learn whether writing works."""
    rows.insert(connection, schema.facts, [("probe", secrets.token_hex(_PROBE_BYTES))], upsert=True)
