"""Copies every row of one database into another, of either kind, and compares the two.

The tables are those that the source's own revision builds, so nothing here names a column of the
archive, and a database from an older release is copied as it is.
"""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

import sqlalchemy as sa

from plyground.errors import BadInput
from plyground_server.storage import rows
from plyground_server.storage.formats import migrate

#: Rows that are held at a time. One can be a whole imported match.
_BATCH = 500
#: What speaks of running servers stays behind.
_LEFT_EMPTY, _LEFT_NULL = {"nodes"}, {("unfinished", "node")}

#: The number of rows in each table.
Counts = dict[str, int]


def fill(source: sa.Connection, target: sa.Connection, revision: str) -> None:
    """Build the tables in an empty target and fill them, within its transaction."""
    migrate(target, revision)
    for table in _tables(target):
        target.execute(table.delete())  # a revision may put rows of its own in
        if target.dialect.name == "postgresql":
            _stream(target, table, _batches(source, table))
        else:
            for batch in _batches(source, table):
                rows.insert(target, table, batch)


def compare(source: sa.Connection, target: sa.Connection) -> Counts:
    """Read both back, value by value."""
    counts = {}
    for table in _tables(target):
        counts[table.name] = 0
        for original, copied in zip_longest(_batches(source, table), _batches(target, table)):
            if original != copied:
                raise BadInput(f"the copy of the table {table.name} differs from the original")
            counts[table.name] += len(original)
    return counts


def _tables(connection: sa.Connection) -> list[sa.Table]:
    found = sa.MetaData()
    found.reflect(connection)
    return [table for table in found.sorted_tables if table.name != "alembic_version"]


def _batches(connection: sa.Connection, table: sa.Table) -> Iterator[list[tuple[Any, ...]]]:
    """In the order of the key, and as the driver gives them, so that no conversion hides a flaw."""
    if table.name in _LEFT_EMPTY:
        return
    values = [
        sa.null() if (table.name, column.name) in _LEFT_NULL else sa.column(column.name)
        for column in table.columns
    ]
    key = [column.name for column in table.primary_key or table.columns]
    query = sa.select(*values).select_from(sa.table(table.name)).order_by(*map(sa.column, key))
    with connection.execute(query.execution_options(yield_per=_BATCH)) as found:
        for batch in found.partitions():
            yield list(map(tuple, batch))


def _stream(
    target: sa.Connection, table: sa.Table, batches: Iterator[Sequence[tuple[Any, ...]]]
) -> None:
    driver: Any = target.connection.driver_connection
    with driver.cursor() as cursor, cursor.copy(f'COPY "{table.name}" FROM STDIN') as copy:
        for batch in batches:
            for row in batch:
                copy.write_row(row)
    target.exec_driver_sql(f'ANALYZE "{table.name}"')
