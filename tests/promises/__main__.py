"""Record what this version promises: `python -m tests.promises`."""

import gzip
import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import plyground_migrations
from tests.harness import ServerProcess, plyground
from tests.promises import RECORDED, evening, outputs, surface
from tests.promises.transcripts import Recorder, generalise, messages_in
from tests.server.rig import Rig


@contextmanager
def recorder(database=b""):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "club.db").write_bytes(database)
        rig = Rig(path)
        with rig.exits:
            yield Recorder(rig), path


def record(script, *arguments, database=b""):
    runs = []
    for _ in range(2):
        with recorder(database) as (talk, _):
            script(talk, *arguments)
        runs.append(talk.lines)
    return generalise(*runs)


def record_surface(path, lines):
    lines = sorted(set(lines))
    if path.exists() and (broken := surface.broken(path.read_text().splitlines(), lines)):
        sys.exit("these promises are broken:\n" + "\n".join(broken))
    path.write_text("".join(f"{line}\n" for line in lines))


def record_database(folder):
    with recorder() as (talk, path):
        matches, tournament = evening.hold(talk)
        matches += evening.play_every_game(talk)
        with closing(sqlite3.connect(path)) as source:
            source.execute("VACUUM INTO ?", [str(copy := path.with_name("copy.db"))])
        database = copy.read_bytes()
    answers = record(evening.look_back, matches, tournament, database=database)
    folder.mkdir()
    (folder / "database.gz").write_bytes(gzip.compress(database, mtime=0))
    (folder / "answers.jsonl").write_text(answers)
    record_files(folder, database)


def record_files(folder, database):
    """What a player keeps: an export, and the token that opens an account."""
    with tempfile.TemporaryDirectory() as home:
        (path := Path(home) / "club.db").write_bytes(database)
        os.environ["PLYGROUND_HOME"] = home
        with ServerProcess(path) as server:
            server.connect("ann", password=evening.token("ann"))
            plyground("export", "--db", path, "--out", folder / "export.jsonl")
        shutil.copytree(Path(home) / "tokens", folder / "tokens", ignore=lambda *_: ["lock"])


def record_conversation():
    """Each recording stays for good. A further one is made when there is a new message."""
    text, earlier = record(evening.hold), list(RECORDED.glob("conversation-*.jsonl"))
    if messages_in([text]) - messages_in(path.read_text() for path in earlier):
        (RECORDED / f"conversation-{len(earlier) + 1}.jsonl").write_text(text)


RECORDED.mkdir(exist_ok=True)
record_surface(RECORDED / "python.txt", surface.python())
record_surface(RECORDED / "commands.txt", surface.commands())
record_conversation()
# What an earlier format left is never written again.
if not (newest := RECORDED / f"format-{plyground_migrations.revisions()[-1]}").exists():
    record_database(newest)
record_surface(RECORDED / "fields.txt", outputs.fields())
