"""Lets PostgreSQL's text hold a NUL, as SQLite's can.

A NUL is stored as U+0001 U+0001, and U+0001 itself as U+0001 U+0002, which keeps their order.
The driver does this for every value, so no query has to think of it.
"""

from psycopg.abc import AdaptContext, Buffer
from psycopg.adapt import Dumper, Loader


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
