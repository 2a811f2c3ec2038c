"""Opens a PostgreSQL database for one server, or for one node of several.

Every connection holds a shared advisory lock that names its party: the nodes of a cluster that
know the same schema are one party, and a lone server is a party of its own. No connection is let in
while another party has one, so the rule holds by itself after the database has restarted.
"""

import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import sqlalchemy as sa

import plyground_migrations
from plyground.address import Local
from plyground.errors import BadInput
from plyground.extras import needs_extra
from plyground_server.storage.formats import Busy, gist, migrate, revision_of

with needs_extra("cluster"):
    import psycopg
    from psycopg.conninfo import conninfo_to_dict

    from plyground_server.storage.postgres_text import allow_nul

#: First halves of the keys of advisory locks. Keys of one number are a space apart.
_GATES, _PARTIES = 0x706C7901, 0x706C7902
#: A cluster's party is the number of its newest revision, so no schema is changed under a node.
_CLUSTERS = range(10_000)
#: Unless the URL says otherwise. A database that has vanished is given up within ten seconds.
_DEFAULTS = {
    "application_name": "plyground",
    "connect_timeout": 5,
    "keepalives_idle": 4,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
    "target_session_attrs": "read-write",
}
#: The timeouts free the locks of a node that is frozen or cut off. A bitmap scan would read all
#: of a subject's postings to find the newest few, whenever the statistics are behind.
_SETTINGS = """
    SET client_encoding = 'UTF8';
    SET default_transaction_isolation = 'read committed';
    SET extra_float_digits = 3;
    SET jit = off;
    SET enable_bitmapscan = off;
    SET idle_in_transaction_session_timeout = '3s';
    SET tcp_keepalives_idle = 4;
    SET tcp_keepalives_interval = 2;
    SET tcp_keepalives_count = 3;
    SET tcp_user_timeout = 10000;
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""
#: One message, so that a node which freezes halfway cannot keep the gate shut.
_ENTER = f"""
    SELECT pg_advisory_xact_lock({_GATES}, 0);
    WITH other AS (
        SELECT min(objid::int8) AS party FROM pg_locks
        WHERE locktype = 'advisory' AND classid = {_PARTIES} AND objsubid = 2 AND objid <> {{party}}
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
    )
    SELECT party, CASE WHEN party IS NULL THEN pg_advisory_lock_shared({_PARTIES}, {{party}}) END
    FROM other
"""


class _Taken(psycopg.OperationalError):
    """Another party has the database. To a server that is already running, this is an outage."""


@contextmanager
def open_postgres(local: Local, wait: float, shared: bool) -> Iterator[sa.Engine]:
    """`wait` is how long to give another party to leave."""
    newest = plyground_migrations.revisions()[-1]
    engine = engine_for(local, int(newest) if shared else _new_party())
    try:
        try:
            with _alone(local, engine, wait) as connection:
                if revision_of(connection, local) != newest:
                    migrate(connection)
        except sa.exc.DBAPIError as error:
            raise BadInput(f"cannot open {local}: {gist(error)}") from None
        with _staying(engine):
            yield engine
    finally:
        engine.dispose()


@contextmanager
def rebuilding(local: Local) -> Iterator[sa.Connection]:
    """One transaction, of any length, on a database that no server has or can have meanwhile."""
    engine = engine_for(local, _new_party())
    try:
        with _alone(local, engine, 2.0) as connection:
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
            yield connection
    except Busy:
        raise Busy(f"a server is using {local}; stop it first") from None
    finally:
        engine.dispose()


def _new_party() -> int:
    return _CLUSTERS.stop + secrets.randbelow(2**31 - _CLUSTERS.stop)


def engine_for(local: Local, party: int | None) -> sa.Engine:
    """With no party it is for looking on, whoever is serving the database."""
    try:
        given: dict[str, Any] = conninfo_to_dict(str(local), password=local.password)
    except (psycopg.Error, UnicodeError) as error:
        raise BadInput(f"cannot use {local}: {str(error).strip()}") from None
    return sa.create_engine(
        "postgresql+psycopg://",
        creator=partial(_connect, _DEFAULTS | given, party),
        pool_pre_ping=True,
        pool_size=8,
        hide_parameters=True,
        use_native_hstore=False,
    )


def _connect(parameters: dict[str, Any], party: int | None) -> psycopg.Connection[Any]:
    connection = psycopg.connect(autocommit=True, **parameters)
    try:
        allow_nul(connection)
        connection.execute(_SETTINGS)
        if party is not None:
            _enter(connection, party)
        connection.autocommit = False
    except BaseException:
        connection.close()
        raise
    return connection


def _enter(connection: psycopg.Connection[Any], party: int) -> None:
    cursor = connection.execute(_ENTER.format(party=party))
    while cursor.nextset():
        pass
    ((other, _),) = cursor.fetchall()
    if other is None:
        return
    if other not in _CLUSTERS:
        remedy = "; only servers with --redis can share one" * (party in _CLUSTERS)
        raise _Taken(f"another server is using the database{remedy}")
    if party in _CLUSTERS:
        raise _Taken("a cluster of another release is using the database; stop all its nodes first")
    raise _Taken("a cluster is using the database; give this server its --redis to join it")


@contextmanager
def _alone(local: Local, engine: sa.Engine, wait: float) -> Iterator[sa.Connection]:
    """A transaction for changing the schema. Nodes that start together take turns."""
    with _admitted(local, engine, time.monotonic() + wait) as connection, connection.begin():
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '30s'")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_GATES}, 1)")
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding != "UTF8":
            raise BadInput(f"{local} has the encoding {encoding}; make it with createdb -E UTF8")
        yield connection


def _admitted(local: Local, engine: sa.Engine, deadline: float) -> sa.Connection:
    while True:
        try:
            return engine.connect()
        except sa.exc.DBAPIError as error:
            if not isinstance(error.orig, _Taken):
                raise
            if time.monotonic() > deadline:
                raise Busy(str(error.orig).replace("the database", str(local))) from None
        time.sleep(0.1)


@contextmanager
def _staying(engine: sa.Engine) -> Iterator[None]:
    """Come back soon after a restart of the database, so that an idle server keeps its place."""
    leaving = threading.Event()

    def stay() -> None:
        while not leaving.wait(1.0):
            with suppress(sa.exc.SQLAlchemyError):
                engine.connect().close()

    thread = threading.Thread(target=stay, name="staying", daemon=True)
    thread.start()
    try:
        yield
    finally:
        leaving.set()
        thread.join(0.5)
