"""Opens a SQLite database for one server: looks it over, locks it and brings it up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from filelock import FileLock, Timeout

import plyground_migrations
from plyground.address import Local
from plyground.errors import BadInput

#: An embedded server leaves soon after its last client, so it is worth waiting for.
_EMBEDDED_WAIT = 5.0


class Busy(BadInput):
    """Another server has the database."""


@contextmanager
def open_database(local: Local, *, patient: bool = True) -> Iterator[sa.Engine]:
    """An engine for a database, which is made if it is new. One that is refused is not touched."""
    path = local.database
    try:
        _check_header(path)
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
        _prepare(path, engine)
        yield engine
    finally:
        engine.dispose()
        lock.release()


def _check_header(path: Path) -> None:
    if path.exists():
        with path.open("rb") as file:
            if file.read(16) not in (b"", b"SQLite format 3\0"):
                raise BadInput(f"{path} is not a database")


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


def _prepare(path: Path, engine: sa.Engine) -> None:
    known = plyground_migrations.revisions()
    try:
        revision = _revision(path) if path.exists() else None
        if revision is not None and revision not in known:
            raise BadInput(
                f"{path} is from a newer release of Plyground (its format is {revision}, and this "
                f"release knows up to {known[-1]}); upgrade Plyground to open it"
            )
        # It holds private matches, and the keys to the deals of live ones.
        if not path.exists():
            path.touch(mode=0o600)
        if revision != known[-1]:
            migrate(engine)
    except (OSError, sqlite3.Error, sa.exc.DBAPIError) as error:
        raise BadInput(f"cannot open {path}: {getattr(error, 'orig', error)}") from None


def _revision(path: Path) -> str | None:
    """The format of an existing file, or None if it is empty."""
    # Even a read-only connection leaves files beside a database in WAL mode, unless it is told
    # that nothing can change. A journal that a crash left behind has to be read, though.
    journals = (path.with_name(path.name + ending) for ending in ("-wal", "-journal"))
    mode = "mode=ro" if any(journal.exists() for journal in journals) else "immutable=1"
    with closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)) as database:
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        if not tables:
            return None
        if "alembic_version" in tables:
            row = database.execute("SELECT version_num FROM alembic_version").fetchone()
            if row and ("facts" in tables or str(row[0]) not in plyground_migrations.revisions()):
                return str(row[0])
    raise BadInput(f"{path} is a database, but not one of Plyground's")


def migrate(engine: sa.Engine, revision: str = "head") -> None:
    """Apply the missing revisions, all or none."""
    from alembic import command, config

    setup = config.Config()
    setup.set_main_option("script_location", str(plyground_migrations.FOLDER).replace("%", "%%"))
    with engine.begin() as connection:
        connection.exec_driver_sql("BEGIN IMMEDIATE")  # the driver would not, for a schema change
        setup.attributes["connection"] = connection
        command.upgrade(setup, revision)


def _configure(connection: sqlite3.Connection, _: Any) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    # The same few pages change in commit after commit, so rarer checkpoints copy less in all.
    connection.execute("PRAGMA wal_autocheckpoint = 4000")
