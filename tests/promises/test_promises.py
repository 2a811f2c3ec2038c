import gzip
import json
import socket
import sqlite3
from contextlib import closing
from typing import get_args

import msgpack
import pytest

import plyground_migrations
from plyground import protocol
from plyground_server.match import events
from plyground_server.storage import schema
from tests.harness import ServerProcess, plyground
from tests.promises import RECORDED, outputs, surface
from tests.promises.transcripts import messages_in, replay
from tests.server.rig import Rig

CONVERSATIONS = sorted(RECORDED.glob("conversation-*.jsonl"))
FORMATS = sorted(RECORDED.glob("format-*"))
NEWEST = RECORDED / f"format-{plyground_migrations.revisions()[-1]}"
each_format = pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)


def unpack(folder, path):
    path.write_bytes(gzip.decompress((folder / "database.gz").read_bytes()))
    return path


@pytest.mark.parametrize(
    "kind", [surface.python, surface.commands, pytest.param(outputs.fields, marks=pytest.mark.slow)]
)
def test_all_that_was_offered_still_is_and_nothing_is_offered_by_accident(kind):
    promised, offered = (RECORDED / f"{kind.__name__}.txt").read_text().splitlines(), set(kind())
    assert surface.broken(promised, offered) == []
    assert offered == set(promised), "if it is meant for good, run `python -m tests.promises`"


@pytest.mark.parametrize(
    ("new", "is_kept"),
    [
        ("f(a, b=1, c=2, *, d=3, e=4)", True),
        ("f(a=0, b=1, d=3)", True),
        ("f(a, b=1, c, *, d=3)", False),
        ("f(a, b=1, *, d=3, e)", False),
        ("f(a, b=2, *, d=3)", False),
        ("f(a, c=2, b=1, *, d=3)", False),
        ("f(a, *, b=1, d=3)", False),
        ("f(z, b=1, *, d=3)", False),
        ("f(a, b=1)", False),
        ("g(a, b=1, *, d=3)", False),
        ("f", False),
    ],
)
def test_a_signature_may_only_grow(new, is_kept):
    assert (surface.broken(["f(a, b=1, *, d=3)"], [new]) == []) == is_kept


@pytest.mark.parametrize("recording", CONVERSATIONS, ids=lambda path: path.stem)
def test_a_recorded_conversation_goes_as_it_did(backend, new_database, recording):
    rig = Rig(new_database("new.db"))
    with rig.exits:
        replay(rig, recording.read_text())


@pytest.mark.parametrize("change", [('"seq":3', '"seq":4'), ('"legal"', '"allowed"')])
def test_a_conversation_that_goes_otherwise_is_noticed(tmp_path, change):
    rig = Rig(tmp_path / "new.db")
    with rig.exits, pytest.raises(AssertionError, match="should hear"):
        replay(rig, CONVERSATIONS[0].read_text().replace(*change, 1))


def test_a_frame_is_a_length_and_a_map(server):
    with socket.create_connection(("127.0.0.1", server.port)) as line, line.makefile("rb") as heard:
        line.sendall(b"\x00\x00\x00\x10\x83\xa1t\xa5hello\xa2id\x07\xa1v\x01")
        welcome = msgpack.unpackb(heard.read(int.from_bytes(heard.read(4), "big")))
    assert (welcome["t"], welcome["id"], welcome["v"]) == ("ok", 7, 1)


@each_format
def test_a_stored_database_opens_whole(tmp_path, folder, backend, new_database):
    old = unpack(folder, tmp_path / "old.db")
    if backend != "sqlite":
        plyground("copy", old, old := new_database("copy"))
    rig = Rig(old)
    with rig.exits:
        replay(rig, (folder / "answers.jsonl").read_text())


@each_format
def test_what_was_kept_on_a_players_machine_still_opens(tmp_path, folder, monkeypatch):
    (tmp_path / "tokens").mkdir()
    for saved in (folder / "tokens").iterdir():
        (tmp_path / "tokens" / saved.name).write_bytes(saved.read_bytes())
    monkeypatch.setenv("PLYGROUND_HOME", str(tmp_path))
    with ServerProcess(unpack(folder, tmp_path / "old.db")) as server:
        assert server.connect("ann").live
    exported = folder / "export.jsonl"
    plyground("import", exported, "--db", tmp_path / "new.db")
    again = plyground("export", "--format", "jsonl", "--db", tmp_path / "new.db").stdout
    assert sorted(again.splitlines()) == sorted(exported.read_text().splitlines())


def tags(kinds):
    return {kind.__struct_config__.tag for kind in kinds}


def test_every_message_is_in_some_recording():
    said = messages_in(path.read_text() for path in CONVERSATIONS)
    # A job's output needs a worker process, so the tests of solving hold that one.
    assert tags([*protocol.REQUESTS, *get_args(protocol.Event)]) - said == {"output"}


def test_the_newest_database_has_something_of_every_kind(tmp_path):
    with closing(sqlite3.connect(unpack(NEWEST, tmp_path / "old.db"))) as database:
        for table in schema.metadata.tables.keys() - {"nodes"}:  # a file has no nodes
            assert database.execute(f"SELECT * FROM {table}").fetchone(), table
        entries = [json.loads(data) for (data,) in database.execute("SELECT data FROM events")]
    assert {event["t"] for entry in entries for event in entry} == tags(get_args(events.Event))
