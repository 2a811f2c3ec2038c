"""Keys that the server picks itself: unique, growing, and small enough for JavaScript."""

import threading
import time

import sqlalchemy as sa

from plyground_server.storage import schema

_lock = threading.Lock()
_last = 0


def next_serial() -> int:
    global _last
    with _lock:
        _last = max(_last + 1, time.time_ns() // 1000)
        return _last


def continue_after(connection: sa.Connection) -> None:
    """Keep clear of every stored serial, even if the machine's clock has been set back."""
    global _last
    columns = schema.accounts.c.id, schema.matches.c.number, schema.results.c.serial
    stored = [connection.scalar(sa.select(sa.func.max(column))) or 0 for column in columns]
    with _lock:
        _last = max(_last, *stored)
