"""Writes a database, as it is at one instant, to a new SQLite file that can vouch for itself.

SQLite notices a broken page, but not a changed letter. So a backup is sealed with a checksum of all
that follows its header, kept as its `user_version`.
"""

import os
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from plyground.errors import BadInput
from plyground_server.storage import copying
from plyground_server.storage.copying import Counts

_HEADER = 100
#: Places in the header. The first holds 2 once a server has put the file into WAL mode.
_MODE, _SEAL = 18, slice(60, 64)


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """An empty owner-only file, which is gone afterwards unless it has been renamed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(".partial", f".{path.name}.", path.parent)
    os.close(handle)
    try:
        yield Path(name)
    finally:
        for ending in ("", "-wal", "-shm", "-journal"):
            Path(name + ending).unlink(missing_ok=True)


def write(source: sa.Connection, revision: str, draft: Path, *, sealed: bool) -> Counts:
    """When this returns, the file is verified and on the disk."""
    with _opened(draft) as target:
        if source.dialect.name == "sqlite":
            pages: Any = source.connection.driver_connection
            pages.backup(target.connection.driver_connection)
            target.exec_driver_sql("PRAGMA journal_mode = DELETE")
        else:
            copying.fill(source, target, revision)
    with _opened(draft) as target:
        check_pages(target, "the database")
        counts = copying.compare(source, target)
    checksum = _checksum(draft) if sealed else 0
    with closing(sqlite3.connect(draft)) as target_file:
        target_file.execute(f"PRAGMA user_version = {checksum}")
    sync(draft)
    return counts


@contextmanager
def _opened(draft: Path) -> Iterator[sa.Connection]:
    engine = sa.create_engine(sa.URL.create("sqlite", database=str(draft)), poolclass=sa.NullPool)
    with engine.begin() as connection:
        connection.exec_driver_sql("PRAGMA synchronous = OFF")  # it is synced once, at the end
        yield connection


def check_pages(connection: sa.Connection, name: object) -> None:
    verdict = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar()
    if verdict != "ok":
        raise BadInput(f"{name} is damaged: {str(verdict).splitlines()[-1]}")


def check_seal(path: Path) -> None:
    """A file that has been served since it was sealed has a right to differ."""
    with path.open("rb") as file:
        header = file.read(_HEADER)
    seal = int.from_bytes(header[_SEAL])
    if seal and header[_MODE] == 1 and seal != _checksum(path):
        raise BadInput(f"{path} is damaged: it has changed since the backup was made")


def _checksum(path: Path) -> int:
    """From 1 to 2**31 - 1."""
    checksum = 0
    with path.open("rb") as file:
        file.seek(_HEADER)
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return 1 + checksum % (2**31 - 1)


def sync(path: Path) -> None:
    """A file's contents, or a folder's names."""
    if path.is_dir() and os.name == "nt":
        return
    handle = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
