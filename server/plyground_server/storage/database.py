"""Opens a database for a server: looks it over, locks it and brings it up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from filelock import FileLock, Timeout

import plyground_migrations
from plyground.address import Local
from plyground.errors import BadInput
from plyground_server.storage.formats import Busy, gist, migrate, revision_of

__all__ = ["Busy", "check_header", "lock_file", "look_at", "open_database", "reading"]

#: An embedded server leaves soon after its last client, so it is worth waiting for.
_EMBEDDED_WAIT = 5.0
_SNAPSHOT = {
    "sqlite": "BEGIN",
    # Some subjects have a million postings and some have one, so no plan suits them all.
    "postgresql": """
        SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY;
        SET LOCAL idle_in_transaction_session_timeout = 0;
        SET LOCAL plan_cache_mode = force_custom_plan
    """,
}


def open_database(
    local: Local, *, patient: bool = True, shared: bool = False
) -> AbstractContextManager[sa.Engine]:
    """An engine for a database, which is set up if it is new. One that is refused is not touched.

    Servers that are `shared` may use a PostgreSQL database together. Any other has it alone.
    """
    if local.url is None:
        if shared:
            raise BadInput(f"several servers need a postgresql:// database, and {local} is a file")
        return _open_file(local, patient)
    from plyground_server.storage.postgres import open_postgres

    notice = local.notice()
    # PostgreSQL takes a moment to see that a server has died.
    wait = _EMBEDDED_WAIT if patient and notice and notice.embedded else 1.0
    return open_postgres(local, wait, shared)


@contextmanager
def reading(engine: sa.Engine) -> Iterator[sa.Connection]:
    """A connection that sees the database as it was at one instant, for as long as it needs."""
    with engine.begin() as connection:
        connection.exec_driver_sql(_SNAPSHOT[engine.name])
        yield connection


@contextmanager
def look_at(local: Local, *, live: bool = False) -> Iterator[sa.Connection]:
    """Read a database that exists, and leave no trace. A `live` one may change meanwhile."""
    if local.url is None:
        # Even a read-only connection leaves files beside a database in WAL mode, unless it is told
        # that nothing can change. A journal that a crash left behind has to be read, though.
        path = local.database
        journals = (path.with_name(path.name + ending) for ending in ("-wal", "-journal"))
        mode = "mode=ro" if any(journal.exists() for journal in journals) else "immutable=1"
        uri = f"{path.as_uri()}?{'mode=rw' if live else mode}"
        engine = sa.create_engine(
            "sqlite://", creator=lambda: sqlite3.connect(uri, timeout=10, uri=True)
        )
    else:
        from plyground_server.storage.postgres import engine_for

        engine = engine_for(local, None)
    try:
        with reading(engine) as connection:
            yield connection
    finally:
        engine.dispose()


@contextmanager
def _open_file(local: Local, patient: bool) -> Iterator[sa.Engine]:
    path = local.database
    try:
        check_header(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = _lock(local, patient)
    except OSError as error:
        raise BadInput(f"cannot use {path}: {error.strerror}") from None
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)),
        connect_args={"cached_statements": 1024, "timeout": 10},
    )
    sa.event.listen(engine, "connect", _configure)
    try:
        _prepare(local, engine)
        yield engine
    finally:
        engine.dispose()
        lock.release()


def check_header(path: Path) -> None:
    if path.exists():
        with path.open("rb") as file:
            if file.read(16) not in (b"", b"SQLite format 3\0"):
                raise BadInput(f"{path} is not a database")


@contextmanager
def lock_file(local: Local) -> Iterator[None]:
    """Keep servers away from a SQLite file, without opening it."""
    try:
        lock = _lock(local, patient=True)
    except Busy as busy:
        raise Busy(f"{str(busy).replace('another', 'a', 1)}; stop it first") from None
    try:
        yield
    finally:
        lock.release()


def _lock(local: Local, patient: bool) -> FileLock:
    notice = local.notice()
    # Local commands hold the lock for an instant, to see whether anyone else does.
    wait = _EMBEDDED_WAIT if patient and notice and notice.embedded else 0.3
    lock = FileLock(local.beside("lock"))
    try:
        lock.acquire(timeout=wait)
    except Timeout:
        who = f" (process {notice.pid}, port {notice.port})" if notice else ""
        raise Busy(f"another server is using {local.database}{who}") from None
    local.beside("server").unlink(missing_ok=True)
    return lock


def _prepare(local: Local, engine: sa.Engine) -> None:
    path, revision = local.database, None
    try:
        if path.exists():
            with look_at(local) as connection:
                revision = revision_of(connection, path)
        else:
            # It holds private matches, and the keys to the deals of live ones.
            path.touch(mode=0o600)
        if revision != plyground_migrations.revisions()[-1]:
            with engine.begin() as connection:
                # The driver would begin no transaction for a change of schema.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                migrate(connection)
        engine.connect().close()  # on a full disk, even this can fail
    except (OSError, sqlite3.Error, sa.exc.DBAPIError) as error:
        raise BadInput(f"cannot open {path}: {gist(error)}") from None


def _configure(connection: sqlite3.Connection, _: Any) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    # The same few pages change in commit after commit, so rarer checkpoints copy less in all.
    connection.execute("PRAGMA wal_autocheckpoint = 4000")
