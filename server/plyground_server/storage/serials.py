"""Keys that the server picks itself: unique, growing, and small enough for JavaScript."""

import threading
import time

import sqlalchemy as sa

from plyground_server.storage import schema

_SECOND = 1_000_000
_lock = threading.Lock()
_last = 0


def next_serial() -> int:
    global _last
    with _lock:
        _last = max(_last + 1, time.time_ns() // 1000)
        return _last


def serial_at(connection: sa.Connection, when: float, taken: dict[int, int]) -> int:
    """A free serial for a result within a second of the past. `taken` is for one transaction."""
    if when > time.time() - 2:
        return next_serial()
    first = int(when // 1) * _SECOND
    if first not in taken:
        serial = schema.results.c.serial
        within = sa.select(sa.func.max(serial)).where(serial >= first, serial < first + _SECOND)
        last = connection.scalar(within)
        taken[first] = first - 1 if last is None else last
    taken[first] += 1
    return taken[first] if taken[first] < first + _SECOND else next_serial()


def continue_after(connection: sa.Connection) -> None:
    """Keep clear of every stored serial, even if the machine's clock has been set back."""
    global _last
    columns = (
        schema.accounts.c.id,
        schema.matches.c.number,
        schema.results.c.serial,
        schema.tournaments.c.number,
    )
    stored = [connection.scalar(sa.select(sa.func.max(column))) or 0 for column in columns]
    with _lock:
        _last = max(_last, *stored)
