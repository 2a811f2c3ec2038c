"""What a later release's change of schema will meet, on either database."""

import shutil

import pytest
import sqlalchemy as sa

import plyground_migrations
from plyground.address import Local
from plyground.errors import BadInput
from plyground_server.storage.database import Busy, open_database, reading
from tests.server.rig import A_WIN, Rig, play

#: On SQLite, `batch_alter_table` builds each of these tables again.
REVISION = """
import sqlalchemy as sa
from alembic import op

from plyground_migrations.columns import Text

revision, down_revision = "9000", "{newest}"


def upgrade():
    op.add_column("accounts", sa.Column("motto", Text))
    for table in ("matches", "events", "players"):
        with op.batch_alter_table(table) as changed:
            changed.add_column(sa.Column("note", Text, server_default="none"))
            changed.alter_column("note", nullable=False)
    op.execute("UPDATE accounts SET motto = name")
    {last_step}
"""


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Call it to be a release with one more revision, until `monkeypatch.undo()`."""

    def install(last_step=""):
        folder, newest = tmp_path / "later", plyground_migrations.revisions()[-1]
        shutil.copytree(plyground_migrations.FOLDER, folder)
        text = REVISION.format(newest=newest, last_step=last_step)
        (folder / "versions" / "r9000_notes.py").write_text(text)
        monkeypatch.setattr(plyground_migrations, "FOLDER", folder)

    return install


@pytest.fixture
def used(backend, new_database):
    """A database with a finished match in it, and that match's record."""
    rig = Rig(db := new_database("club.db"))
    with rig.exits:
        ann, bob = rig.client("ann"), rig.client("bob")
        play(match := rig.start(ann, bob, rated=True), [ann, bob], A_WIN)
        return db, ann.ask("record", match=match)


def layout(engine):
    """What speed and order rest on, and Alembic's own comparison does not look at."""
    with reading(engine) as connection:
        if engine.name == "sqlite":
            listed = connection.exec_driver_sql("SELECT name, sql FROM sqlite_master")
            return {n: ("WITHOUT ROWID" in sql, "WHERE" in sql) for n, sql in listed if sql}
        tables = sa.inspect(connection).get_multi_columns()
    kinds = [column["type"] for columns in tables.values() for column in columns]
    return {kind.collation for kind in kinds if isinstance(kind, sa.Text)}


def test_a_later_revision_keeps_the_rows_and_the_layout(backend, used, release):
    db, record = used
    with open_database(Local.parse(str(db))) as engine:
        before = layout(engine)
    release()
    rig = Rig(db)
    with rig.exits:
        assert layout(rig.engine) == before
        assert rig.rows("SELECT motto FROM accounts WHERE name = 'ann'") == [("ann",)]
        cat, dan = rig.client("cat"), rig.client("dan")
        assert cat.ask("record", match=record["match"]) | {"id": record["id"]} == record
        play(rig.start(cat, dan), [cat, dan], A_WIN)
        assert len(cat.ask("history")["matches"]) == 2


def test_a_revision_that_fails_halfway_changes_nothing(backend, used, release, monkeypatch):
    db, record = used
    release('op.execute("DELETE FROM events"); op.drop_table("nothing")')
    with pytest.raises(BadInput, match="cannot open"), open_database(Local.parse(str(db))):
        pass
    monkeypatch.undo()
    rig = Rig(db)
    with rig.exits:
        assert rig.client().ask("record", match=record["match"])["moves"] == record["moves"]
        assert "motto" not in str(sa.inspect(rig.engine).get_columns("accounts"))


@pytest.mark.slow
def test_a_later_release_changes_no_schema_under_a_running_cluster(postgres, release):
    local = Local.parse(postgres.new_database())
    with open_database(local, shared=True) as engine:
        release()
        with pytest.raises(Busy, match="another release"), open_database(local, shared=True):
            pass
        assert "motto" not in str(sa.inspect(engine).get_columns("accounts"))
    with open_database(local, shared=True) as engine:
        assert "motto" in str(sa.inspect(engine).get_columns("accounts"))
