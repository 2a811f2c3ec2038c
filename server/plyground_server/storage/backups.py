"""Backs a database up, restores it, and moves it to PostgreSQL. Each is all or nothing."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from itertools import count
from pathlib import Path

import sqlalchemy as sa

from plyground.address import Local
from plyground.errors import BadInput
from plyground_server.storage import copying, snapshots
from plyground_server.storage.copying import Counts
from plyground_server.storage.database import check_header, lock_file, look_at
from plyground_server.storage.formats import gist, revision_of

_JOURNALS = ("-wal", "-journal")


def back_up(local: Local, path: Path, *, overwrite: bool = False) -> Counts:
    """Write a SQLite file, whatever the database is, and whether or not it is being served."""
    with _explained(f"cannot back up {local} to {path}"):
        _check_destination(local, path, overwrite)
        with _source(local, live=True) as (source, revision), snapshots.draft_beside(path) as draft:
            counts = snapshots.write(source, revision, draft, sealed=True)
            _check_destination(local, path, overwrite)
            if not overwrite:
                with suppress(OSError):  # this cannot overwrite, but not every disk can do it
                    os.link(draft, path)
            if not (path.exists() and path.samefile(draft)):
                _check_destination(local, path, overwrite)
                draft.replace(path)
        snapshots.sync(path.parent)
    return counts


def _check_destination(local: Local, path: Path, overwrite: bool) -> None:
    endings = ("", "-shm", ".lock", ".server", *_JOURNALS)
    if path in [Path(f"{local.database}{ending}") for ending in endings]:
        raise BadInput(f"{path} is the database's own file; name another")
    if any(Path(f"{path}{ending}").exists() for ending in (".server", *_JOURNALS)):
        raise BadInput(f"{path} is a database that is in use, or was not closed; name another file")
    if path.exists() and not path.is_file():
        raise BadInput(f"{path} is not a file")
    if path.exists() and not overwrite:
        raise BadInput(f"{path} exists; name another file, or give --force to replace it")


def restore(path: Path, local: Local) -> tuple[Counts, str | None]:
    """Put a backup in a database's place. Also say where the former one is kept, if any."""
    if path == local.database:
        raise BadInput(f"{path} is the database itself; name a backup of it")
    with _explained(f"cannot restore {path} to {local}"), _at_rest(path) as (source, revision):
        if local.url is None:
            return _replace_file(source, revision, local)
        with _postgres(local) as target:
            kept = _set_tables_aside(target, local)
            copying.fill(source, target, revision)
            return copying.compare(source, target), kept


def copy(origin: Local, local: Local) -> Counts:
    """From a SQLite file into an empty PostgreSQL database."""
    if origin.url or not local.url:
        raise BadInput("copy goes from a file to a postgresql:// URL; for others, use backup")
    with (
        _explained(f"cannot copy {origin} to {local}"),
        _at_rest(origin.database) as (source, revision),
        _postgres(local) as target,
    ):
        if sa.inspect(target).get_table_names():
            raise BadInput(f"{local} is not empty; copy to a new database, or use restore")
        copying.fill(source, target, revision)
        return copying.compare(source, target)


def _replace_file(source: sa.Connection, revision: str, local: Local) -> tuple[Counts, str | None]:
    path = local.database
    if path.exists() and not path.is_file():
        raise BadInput(f"{path} is not a file")
    with snapshots.draft_beside(path) as draft, lock_file(local):
        counts = snapshots.write(source, revision, draft, sealed=False)
        # A journal goes with the old file. Left here, it would be played into the new one.
        endings = [ending for ending in ("", *_JOURNALS) if Path(f"{path}{ending}").exists()]
        names = (f"{path}.{name}" for name in _names_for_replaced())
        kept = next(n for n in names if not any(Path(n + e).exists() for e in ("", *_JOURNALS)))
        for ending in endings:
            Path(f"{path}{ending}").rename(kept + ending)
        Path(f"{path}-shm").unlink(missing_ok=True)
        draft.rename(path)
        snapshots.sync(path.parent)
    return counts, kept if "" in endings else None


def _set_tables_aside(target: sa.Connection, local: Local) -> str | None:
    inspector = sa.inspect(target)
    tables, taken = inspector.get_table_names(), inspector.get_schema_names()
    if not tables:
        return None
    if not {"alembic_version", "facts"} <= set(tables):
        raise BadInput(f"{local} is a database, but not one of Plyground's")
    kept = next(name for name in _names_for_replaced() if name not in taken)
    target.exec_driver_sql(f"CREATE SCHEMA {kept}")
    for table in tables:
        name = target.dialect.identifier_preparer.quote(table)
        target.exec_driver_sql(f"ALTER TABLE {name} SET SCHEMA {kept}")
    return f"the schema {kept}"


def _names_for_replaced() -> Iterator[str]:
    first = time.strftime("replaced_%Y%m%d_%H%M%S")
    yield first
    yield from (f"{first}_{number}" for number in count(2))


def _postgres(local: Local) -> AbstractContextManager[sa.Connection]:
    from plyground_server.storage.postgres import rebuilding

    return rebuilding(local)


@contextmanager
def _source(local: Local, *, live: bool) -> Iterator[tuple[sa.Connection, str]]:
    """A database to read, and its revision. It is never made, nor upgraded."""
    if local.url is None:
        if not local.database.is_file():
            raise BadInput(f"there is no database at {local}")
        check_header(local.database)
    with look_at(local, live=live) as connection:
        revision = revision_of(connection, local)
        if revision is None:
            raise BadInput(f"{local} is empty")
        yield connection, revision


@contextmanager
def _at_rest(path: Path) -> Iterator[tuple[sa.Connection, str]]:
    """A sound file that no server is changing. A backup needs no lock, and may be read-only."""
    local = Local(path)
    with (
        lock_file(local) if local.beside("lock").exists() else nullcontext(),
        _source(local, live=False) as (connection, revision),
    ):
        snapshots.check_seal(path)
        snapshots.check_pages(connection, path)
        yield connection, revision


@contextmanager
def _explained(failure: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # Rows are written through the drivers themselves, and psycopg may not be installed.
        is_psycopg = type(error).__module__.startswith("psycopg")
        if is_psycopg or isinstance(error, (OSError, sqlite3.Error, sa.exc.DBAPIError)):
            raise BadInput(f"{failure}: {gist(error)}") from None
        raise
