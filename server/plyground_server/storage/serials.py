"""Keys that the server picks itself: unique, growing, and small enough for JavaScript."""

import threading
import time

import sqlalchemy as sa

from plyground_server.storage import rows, schema

_SECOND = 1_000_000
#: Each node of a cluster keeps to the serials that leave its slot over when divided by this.
SLOTS = 256
_lock = threading.Lock()
_last = 0
_slot: int | None = None


def next_serial() -> int:
    global _last
    with _lock:
        _last = max(_last + 1, time.time_ns() // 1000)
        if _slot is not None:
            _last += (_slot - _last) % SLOTS
        return _last


def keep_to(slot: int) -> None:
    global _slot
    _slot = slot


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
    columns = (
        schema.accounts.c.id,
        schema.matches.c.number,
        schema.results.c.serial,
        schema.tournaments.c.number,
    )
    _pass(max(connection.scalar(sa.select(sa.func.max(column))) or 0 for column in columns))


def follow_ledger(connection: sa.Connection) -> None:
    """Ratings are worked out in the order of their serials, whatever another node's clock says."""
    _pass(rows.execute(connection, "SELECT max(result) FROM ledger")[0][0] or 0)


def _pass(serial: int) -> None:
    global _last
    with _lock:
        _last = max(_last, serial)
