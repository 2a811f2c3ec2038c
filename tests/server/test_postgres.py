"""Opening a PostgreSQL database: who may, and what they find."""

import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest
import sqlalchemy as sa

from plyground import Connection
from plyground.address import Local
from plyground.errors import BadInput
from plyground.protocol import Ping
from plyground_server.storage import facts
from plyground_server.storage.database import Busy, open_database, reading
from tests.harness import PLYGROUND, eventually, refusal

#: Posts a notice as a node does, with the port that it is given.
NODE = """
import os, sys
from plyground.address import Local, Notice
Local.parse(sys.argv[1]).post(Notice("127.0.0.1", int(sys.argv[2]), os.getpid(), "", False))
print(flush=True)
input()
"""


@pytest.fixture
def local(postgres):
    return Local.parse(postgres.new_database())


@pytest.mark.parametrize(
    ("text", "url", "password"),
    [
        ("postgresql:///club", "postgresql:///club", None),
        ("postgres://ann:s%40cret@h:5/club", "postgresql://ann@h:5/club", "s@cret"),
        ("postgresql+psycopg://ann:a/b@c?d#e@h/club", "postgresql://ann@h/club", "a/b@c?d#e"),
        ("postgresql://h:5/club?password=x@y&port=6", "postgresql://h:5/club?port=6", "x@y"),
        ("postgresql://[::1]:5/club?user=a@b", "postgresql://[::1]:5/club?user=a@b", None),
    ],
)
def test_a_url_is_shown_without_its_password(home, text, url, password):
    local = Local.parse(text)
    assert (str(local), local.password) == (url, password)
    assert local == Local.parse(url) != Local.parse(f"{url}2")
    assert local.database.is_relative_to(home)
    assert password is None or password not in repr(local)


@pytest.mark.parametrize("text", ["mysql://ann:secret@h/club", "postgresql:/ann:secret@h/club"])
def test_a_url_that_is_refused_is_not_repeated(text):
    with pytest.raises(BadInput, match="postgresql:// URL") as refused:
        Local.parse(text)
    assert "secret" not in str(refused.value)


def test_nodes_that_start_together_set_up_one_database(local):
    with ExitStack() as exits, ThreadPoolExecutor(4) as pool:

        def start(_):
            with reading(exits.enter_context(open_database(local, shared=True))) as connection:
                return facts.server_id(connection)

        assert len(set(pool.map(start, range(4)))) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "second", "words"),
    [(False, False, "another server"), (False, True, "only servers with"), (True, False, "join")],
)
def test_a_lone_server_shares_with_nobody(local, first, second, words):
    with open_database(local, shared=first):  # noqa: SIM117
        with pytest.raises(Busy, match=words), open_database(local, shared=second):
            pass
    with open_database(local, shared=second):
        pass


@pytest.mark.slow
def test_an_idle_server_reads_and_keeps_its_place_after_a_restart(postgres, local):
    with open_database(local) as engine:
        with reading(engine) as connection:
            before = facts.server_id(connection)
        postgres.kill()
        postgres.start()
        eventually(lambda: postgres.execute("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'"))
        with pytest.raises(Busy), open_database(local):
            pass
        postgres.stop()
        postgres.start()
        with reading(engine) as connection:
            assert facts.server_id(connection) == before


@pytest.mark.slow
def test_a_writer_that_stalls_is_cut_off_but_a_reader_keeps_its_snapshot(local):
    count = sa.text("SELECT count(*) FROM facts")
    with open_database(local) as engine, reading(engine) as reader:
        before = reader.scalar(count)
        with engine.begin() as writer:
            facts.probe(writer)
        with pytest.raises(sa.exc.DBAPIError), engine.begin() as writer:
            assert writer.scalar(count) == before + 1
            time.sleep(3.5)
        assert reader.scalar(count) == before


def test_commits_are_durable_whatever_the_database_prefers(postgres, local):
    postgres.execute(f"ALTER DATABASE {local.url.rpartition('/')[2]} SET synchronous_commit = off")
    with open_database(local) as engine, engine.connect() as connection:
        assert connection.exec_driver_sql("SHOW synchronous_commit").scalar() == "on"


@pytest.mark.slow
def test_a_database_that_cannot_be_used_gets_one_line_and_is_untouched(postgres):
    shop, newer = postgres.new_database(), postgres.new_database()
    postgres.execute("CREATE TABLE orders (id int)", shop)
    with open_database(Local.parse(newer)):
        postgres.execute("UPDATE alembic_version SET version_num = '9999'", newer)
    for url, words in [
        (shop, "not one of Plyground's"),
        (newer, "newer release"),
        (postgres.new_database("ENCODING LATIN1 TEMPLATE template0"), "encoding LATIN1"),
        (f"{postgres.url}x", "does not exist"),
        (postgres.url.replace("@", "x@"), "password authentication failed"),
        (f"{postgres.url}?colour=red", "colour"),
    ]:
        (line,) = refusal("serve", "--port", 0, "--db", url).splitlines()
        assert words in line and postgres.password not in line
    assert postgres.execute(
        "SELECT tablename FROM pg_tables WHERE schemaname = 'public'", shop
    ) == [("orders",)]


@pytest.mark.slow
def test_a_local_command_starts_a_server_without_showing_the_password(postgres, local):
    with Connection(local, "ann") as connection:
        assert connection.call(Ping()).server
        command = " ".join(psutil.Process(local.notice().pid).cmdline())
        assert local.url in command and postgres.password not in command
    eventually(lambda: not list(local.database.parent.iterdir()))


@pytest.mark.slow
def test_local_commands_find_a_node_that_is_alive():
    local, nodes = Local.parse("postgresql:///club"), {}
    with ExitStack() as exits:
        for port in (1, 2, 3):
            command = [PLYGROUND[0], "-c", NODE, local.url, str(port)]
            node = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            nodes[port] = exits.enter_context(node)
            exits.callback(node.kill)
            node.stdout.readline()
        killed = nodes.pop(local.notice().port)
        killed.kill()
        killed.wait()
        nodes.pop(local.notice().port).send_signal(signal.SIGSTOP)
        eventually(lambda: local.notice().port in nodes)
    assert local.notice() is None
    assert not list(local.database.parent.iterdir())
