"""Writes many rows with one statement, as cached text.

`executemany` gives up and retakes the GIL for every row, which starves the writer beside a busy
reactor. Building an `insert().values()`, or even a result object, costs more than the statement.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

import msgspec
import sqlalchemy as sa

#: Rows to a statement: well within every database's limit on parameters.
_CHUNK = 128
#: Beyond this many rows, statements come only in multiples of it. The database keeps each one that
#: it has prepared, and one of every length would take tens of megabytes.
_STEP = 16
_TURN = int.from_bytes(b"plyturn")


def insert(
    connection: sa.Connection,
    table: sa.Table,
    rows: Sequence[tuple[Any, ...]],
    *,
    upsert: bool = False,
) -> None:
    """Insert rows that have a value for every column, in the table's order."""
    for chunk in _chunks(rows):
        text = _insert_text(connection.dialect, table, len(chunk), upsert)
        _execute(connection, text, tuple(chain.from_iterable(chunk)))


def where_in(
    connection: sa.Connection, statement: str, column: str, values: Sequence[Any]
) -> list[Any]:
    """Run `STATEMENT WHERE COLUMN IN (VALUES)`, and return its rows if it has any."""
    rows: list[Any] = []
    for chunk in map(tuple, _chunks(values)):
        text = f'{statement} WHERE "{column}" IN {_marks(connection.dialect, len(chunk))}'
        rows += _execute(connection, text, chunk)
    return rows


def execute(connection: sa.Connection, statement: str, *values: Any) -> Sequence[Any]:
    """Run a statement that has a `?` for each value."""
    qmark = connection.dialect.paramstyle == "qmark"
    return _execute(connection, statement if qmark else statement.replace("?", "%s"), values)


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def take_turn(connection: sa.Connection) -> bool:
    """Keep every other writer that calls this waiting until the transaction ends.

    Whatever reads and then writes needs it. Tell whether there can be other writers at all.
    """
    if shared := connection.dialect.name == "postgresql":
        execute(connection, "SELECT pg_advisory_xact_lock(?)", _TURN)
    return shared


def _chunks(items: Sequence[Any]) -> Iterator[Sequence[Any]]:
    start = 0
    while left := min(len(items) - start, _CHUNK):
        size = left - left % _STEP or left
        yield items[start : start + size]
        start += size


def _execute(connection: sa.Connection, text: str, values: tuple[Any, ...]) -> Sequence[Any]:
    cursor = connection.connection.cursor()
    try:
        cursor.execute(text, values)
        return cursor.fetchall() if cursor.description else ()
    finally:
        cursor.close()


@lru_cache(maxsize=2048)
def _insert_text(dialect: sa.Dialect, table: sa.Table, count: int, upsert: bool) -> str:
    names = ", ".join(f'"{column.name}"' for column in table.columns)
    values = ", ".join([_marks(dialect, len(table.columns))] * count)
    text = f"INSERT INTO {table.name} ({names}) VALUES {values}"
    if not upsert:
        return text
    keys = ", ".join(f'"{column.name}"' for column in table.primary_key)
    rest = [f'"{c.name}" = excluded."{c.name}"' for c in table.columns if not c.primary_key]
    return f"{text} ON CONFLICT ({keys}) DO UPDATE SET {', '.join(rest)}"


def _marks(dialect: sa.Dialect, count: int) -> str:
    return f"({', '.join(['?' if dialect.paramstyle == 'qmark' else '%s'] * count)})"
