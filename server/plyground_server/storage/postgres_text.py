"""Makes PostgreSQL's text behave as SQLite's does: sorted by code point, and able to hold a NUL.

A NUL is stored as U+0001 U+0001, and U+0001 itself as U+0001 U+0002, which keeps their order.
The driver does this for every value, so no query has to think of it.
"""

from typing import Any

import sqlalchemy as sa
from psycopg.abc import AdaptContext, Buffer
from psycopg.adapt import Dumper, Loader
from sqlalchemy.ext.compiler import compiles


class _Escaping(Dumper):
    def dump(self, obj: str) -> bytes:
        return obj.encode().replace(b"\1", b"\1\2").replace(b"\0", b"\1\1")


class _Unescaping(Loader):
    def load(self, data: Buffer) -> str:
        return str(data, "utf-8").replace("\1\1", "\0").replace("\1\2", "\1")


def allow_nul(connection: AdaptContext) -> None:
    connection.adapters.register_dumper(str, _Escaping)
    for kind in ("text", "varchar"):
        connection.adapters.register_loader(kind, _Unescaping)


@compiles(sa.schema.CreateColumn, "postgresql")
def _by_code_point(element: Any, compiler: Any, **options: Any) -> str:
    """Nor can an upgrade of the system's locales then spoil an index."""
    definition: str = compiler.visit_create_column(element, **options)
    return definition + ' COLLATE "C"' * isinstance(element.element.type, sa.Text)
