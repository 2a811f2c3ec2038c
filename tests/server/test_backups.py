"""Backing up, restoring, and copying to PostgreSQL."""

import resource
import shutil
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa

from plyground.address import Local
from plyground.errors import BadInput
from plyground.protocol import Ratings, Watch
from plyground_server.storage import backups, copying, rows, schema
from plyground_server.storage.database import look_at, open_database
from tests.harness import ServerProcess, plyground, refusal
from tests.server.rig import A_WIN, Rig, play
from tests.server.test_crashes import MATCHES, Crowd
from tests.server.test_search import admit, record


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A file with a rated result, an import, a tournament and a match in progress."""
    path = tmp_path_factory.mktemp("original") / "club.db"
    rig = Rig(path)
    with rig.exits:
        ann, bob = rig.client("ann"), rig.client("bob", agent="a\t\\N\1")
        play(rig.start(ann, bob, rated=True), [ann, bob], A_WIN)
        admit(rig.client(operator=rig.server.operator_token), record("Zoë", "%s", ended=-1e9))
        ann.ask("organise", game="tictactoe")
        live = rig.start(ann, bob)
        ann.move(live, "b2")
    return path, rig.tokens, live


@pytest.fixture
def club(original, tmp_path):
    (tmp_path / "club").mkdir()
    return Local(shutil.copy(original[0], tmp_path / "club" / "club.db"))


@pytest.fixture
def saved(club, tmp_path):
    backups.back_up(club, tmp_path / "saved.db")
    return tmp_path / "saved.db"


def dump(local):
    """Read through the schema, and so by another road than the copier's own check."""
    with look_at(local) as connection:
        tables = schema.metadata.sorted_tables
        return {table.name: set(connection.execute(sa.select(table))) for table in tables}


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix != ".lock"}


def assert_play_goes_on(db, original):
    rig = Rig(db)
    with rig.exits:
        _, rig.tokens, live = original
        ann, bob = rig.client("ann"), rig.client("bob")
        play(live, [bob, ann], "a1 b1 a2 b3")
        assert len(ann.ask("history")["matches"]) == 3


def test_a_backup_restores_to_the_same_rows(original, club, saved, backend, new_database, tmp_path):
    db = new_database("restored.db")
    local = Local.parse(str(db))
    assert backups.restore(saved, local)[1] is None
    assert dump(local) == dump(club)
    backups.back_up(local, tmp_path / "again.db")
    assert dump(Local(tmp_path / "again.db")) == dump(club)
    assert_play_goes_on(db, original)
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    assert [path.name for path in tmp_path.glob("*saved*")] == ["saved.db"]
    assert list(files(club.database.parent)) == ["club.db"]


def test_a_backup_overwrites_only_when_told_and_never_a_database_in_use(club, saved):
    saved.write_text("precious")
    with pytest.raises(BadInput, match="exists"):
        backups.back_up(club, saved)
    assert saved.read_text() == "precious"
    backups.back_up(club, saved, overwrite=True)
    assert dump(Local(saved)) == dump(club)
    for own in (club.database, Path(f"{club}-wal")):
        with pytest.raises(BadInput, match="own file"):
            backups.back_up(club, own, overwrite=True)
    with open_database(Local(saved)) as engine, engine.connect() as connection:
        connection.execute(sa.select(schema.facts))
        with pytest.raises(BadInput, match="in use"):
            backups.back_up(club, saved, overwrite=True)


def test_a_database_that_is_not_there_is_not_made_by_a_backup(tmp_path):
    with pytest.raises(BadInput, match="no database"):
        backups.back_up(Local(tmp_path / "typo.db"), tmp_path / "saved.db")
    assert files(tmp_path) == {}


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda data: data[: len(data) // 2], "damaged|malformed"),
        (lambda data: data[:8192] + bytes(4096) + data[12288:], "damaged"),
        (lambda data: data.replace(b'"b2"', b'"b3"'), "damaged"),
        (lambda data: b"my diary", "not a database"),
        (lambda data: b"", "empty"),
    ],
)
def test_a_damaged_backup_is_refused_and_nothing_changes(club, saved, damage, words):
    before = files(club.database.parent)
    saved.write_bytes(damage(saved.read_bytes()))
    with pytest.raises(BadInput, match=words):
        backups.restore(saved, club)
    assert files(club.database.parent) == before


def test_a_damaged_database_is_not_backed_up_but_can_be_restored(club, saved, tmp_path):
    wanted = dump(club)
    with club.database.open("r+b") as file:
        file.seek(8192)
        file.write(bytes(4096))
    with pytest.raises(BadInput, match=r"damaged|malformed"):
        backups.back_up(club, saved, overwrite=True)
    backups.restore(saved, club)
    assert dump(club) == wanted
    assert not list(tmp_path.rglob("*partial*"))


def test_a_backup_that_was_served_can_still_be_restored(original, club, saved):
    assert_play_goes_on(saved, original)
    backups.restore(saved, club)
    assert len(dump(club)["results"]) == 3


def test_a_database_is_not_restored_to_or_from_while_served(club, saved, backend, new_database):
    local = Local.parse(str(new_database("served.db")))
    with open_database(local), pytest.raises(BadInput, match="stop it first"):
        backups.restore(saved, local)
    with open_database(club), pytest.raises(BadInput, match="stop it first"):
        backups.restore(club.database, local)
    assert dump(local)["matches"] == set()


def test_what_a_crash_left_in_the_journal_goes_with_the_file_that_is_kept(club, saved, tmp_path):
    crashed, wanted = tmp_path / "crashed.db", dump(club)
    with open_database(club) as engine:
        with engine.begin() as connection:
            rows.insert(connection, schema.facts, [("late", "news")])
        for ending in ("", "-wal", "-shm"):
            shutil.copy(f"{club}{ending}", f"{crashed}{ending}")
    _, kept = backups.restore(saved, Local(crashed))
    _, kept_next = backups.restore(saved, Local(crashed))
    assert dump(Local(crashed)) == dump(Local(Path(kept_next))) == wanted
    assert ("late", "news") in dump(Local(Path(kept)))["facts"]


@pytest.mark.slow
def test_postgresql_keeps_the_tables_that_are_replaced(postgres, club, saved):
    url, shop = postgres.new_database(), postgres.new_database()
    with open_database(Local.parse(url)):
        postgres.execute("INSERT INTO facts VALUES ('late', 'news')", url)
    _, kept = backups.restore(saved, Local.parse(url))
    assert dump(Local.parse(url)) == dump(club)
    assert ("news",) in postgres.execute(f"SELECT value FROM {kept.split()[-1]}.facts", url)
    postgres.execute("CREATE TABLE orders (id int)", shop)
    with pytest.raises(BadInput, match="not one of Plyground's"):
        backups.restore(saved, Local.parse(shop))


@pytest.mark.slow
def test_a_backup_taken_during_play_is_whole_and_can_be_played_on(backend, server, tmp_path):
    crowd, saved = Crowd(server), tmp_path / "saved.db"
    crowd.connect()
    crowd.open_matches()
    crowd.play(MATCHES * 57)  # some have ended, and the rest are about to
    crowd.tally()
    before = list(crowd.acknowledged)
    with ThreadPoolExecutor() as pool:
        taking = pool.submit(backups.back_up, Local.parse(str(server.db)), saved)
        while not taking.done() and len(crowd.finished) < MATCHES:
            crowd.play(5)
    assert taking.result()["matches"] == MATCHES
    assert "stop it first" in refusal("restore", saved, "--db", server.db)
    server.kill()
    assert "kept" in plyground("restore", saved, "--db", server.db).stdout
    server.start()
    crowd.finished.clear()
    crowd.connect()
    judge = server.connect(listener=crowd.states.put)
    for match in crowd.matches:
        judge.call(Watch(match))
    crowd.play(10_000)
    crowd.tally()
    records = {match: judge.record(match) for match in crowd.matches}
    assert all(records[move.match].moves[ply].move == move.move for _, ply, move, _ in before)
    assert sum(each.games for each in judge.call(Ratings("othello")).ratings) == 2 * MATCHES


@pytest.mark.slow
def test_a_backup_that_does_not_fit_leaves_nothing(club, tmp_path):
    def cramp():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    said = refusal("backup", f"{tmp_path}/backups/", "--db", club, preexec_fn=cramp)
    assert "cannot back up" in said and files(tmp_path / "backups") == {}
    (tmp_path / "club.toml").write_text(f"db = '{club}'")
    plyground("backup", tmp_path / "backups", "--config", tmp_path / "club.toml")
    (made,) = (tmp_path / "backups").iterdir()
    assert dump(Local(made)) == dump(club)


@pytest.mark.slow
def test_the_copy_command_moves_a_club_once(postgres, original, club, tmp_path):
    url, before = postgres.new_database(), files(club.database.parent)
    said = plyground("copy", club, url).stdout
    assert "3 matches" in said and postgres.password not in said
    assert dump(Local.parse(url)) == dump(club)
    assert files(club.database.parent) == before
    assert "not empty" in refusal("copy", club, url)
    assert_play_goes_on(url, original)
    with ServerProcess(club.database):
        assert "stop it first" in refusal("copy", club, postgres.new_database())


def test_a_copy_leaves_the_nodes_behind(postgres, club):
    with closing(sqlite3.connect(club.database)) as database, database:
        database.execute("UPDATE unfinished SET node = 7")
        database.execute("INSERT INTO nodes VALUES (7, 1, 'alive', 0, 0, 0)")
    local = Local.parse(postgres.new_database())
    backups.copy(club, local)
    copied = dump(local)
    assert (copied["nodes"], [row.node for row in copied["unfinished"]]) == (set(), [None])


@pytest.mark.slow
@pytest.mark.parametrize(
    "flaw",
    [
        "UPDATE ledger SET after = after + 1e-12",
        "UPDATE results SET detail = '' WHERE detail IS NULL",
        "DELETE FROM events WHERE seq = 2",
        "INSERT INTO analyses VALUES (1, '')",
    ],
)
def test_a_copy_that_differs_in_any_way_is_undone(postgres, club, monkeypatch, flaw):
    def fill_badly(source, target, revision, fill=copying.fill):
        fill(source, target, revision)
        target.exec_driver_sql(flaw)

    monkeypatch.setattr(copying, "fill", fill_badly)
    url = postgres.new_database()
    with pytest.raises(BadInput, match="differs"):
        backups.copy(club, Local.parse(url))
    assert postgres.execute("SELECT * FROM pg_tables WHERE schemaname = 'public'", url) == []


@pytest.mark.slow
def test_a_value_that_postgresql_refuses_is_one_error(postgres, club):
    with closing(sqlite3.connect(club.database)) as database, database:
        database.execute("UPDATE results SET plies = 'many'")
    with pytest.raises(BadInput, match=r"cannot copy .*many"):
        backups.copy(club, Local.parse(postgres.new_database()))
