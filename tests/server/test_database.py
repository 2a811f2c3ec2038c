import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

import plyground_migrations
from plyground.address import Local
from plyground.protocol import Ping
from plyground_server.storage import schema
from plyground_server.storage.database import open_database
from tests.harness import ServerProcess, refusal


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix != ".lock"}


def refused_untouched(db):
    before = contents(db.parent)
    message = refusal("serve", "--port", 0, "--db", db)
    assert contents(db.parent) == before
    return message


def execute(db, statement):
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute(statement)


def test_the_revisions_build_the_schema_that_the_code_uses(rig):
    with rig.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
    chain = [
        each.revision for each in ScriptDirectory(plyground_migrations.FOLDER).walk_revisions()
    ]
    assert chain[::-1] == plyground_migrations.revisions()


def test_commits_are_synced_through_a_write_ahead_log(tmp_path):
    with open_database(Local(tmp_path / "new" / "a b?.db")) as engine, engine.connect() as db:
        assert db.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert db.exec_driver_sql("PRAGMA synchronous").scalar() == 2


def test_a_database_from_a_newer_release_is_refused_untouched(tmp_path):
    with ServerProcess(tmp_path / "new.db"):
        pass
    execute(tmp_path / "new.db", "UPDATE alembic_version SET version_num = '9999'")
    assert "newer release" in refused_untouched(tmp_path / "new.db")


@pytest.mark.parametrize("content", [b"my diary\n" * 500, b"x", b"SQLite format 3\0" + b"?" * 900])
@pytest.mark.slow
def test_a_file_that_is_no_database_is_refused_untouched(tmp_path, content):
    (tmp_path / "notes.db").write_bytes(content)
    assert "not a database" in refused_untouched(tmp_path / "notes.db")
    assert "not a database" in refusal("history", "--db", tmp_path / "notes.db")


def test_another_programs_database_is_refused_untouched(tmp_path):
    execute(tmp_path / "shop.db", "CREATE TABLE orders (id)")
    assert "not one of Plyground's" in refused_untouched(tmp_path / "shop.db")


@pytest.mark.slow
@pytest.mark.sqlite
def test_a_second_server_on_the_same_file_is_refused_by_any_path(server, tmp_path):
    (tmp_path / "link.db").symlink_to(server.db)
    for path in (server.db, tmp_path / "link.db"):
        assert f"process {server.process.pid}" in refused_untouched(path)
    assert server.connect().call(Ping()).server


def test_one_bad_job_does_not_spoil_the_commit_that_it_shares(make_rig):
    rig = make_rig()
    ann, outcomes = rig.client("ann"), []
    rig.store.write(lambda connection: 1 / 0).addErrback(outcomes.append)
    match = rig.start(ann)
    assert outcomes[0].check(ZeroDivisionError)
    assert rig.rows("SELECT id FROM matches") == [(match,)]
