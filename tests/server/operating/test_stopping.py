import resource
import socket
import sqlite3
from contextlib import ExitStack, closing

import psutil
import pytest

from plyground import Disconnected
from plyground.protocol import Create, Hello, Move, Ping, Progress, Solve
from plyground.wire import frame
from tests.clients.terminal.user import User
from tests.harness import (
    PATIENCE,
    ServerProcess,
    customised,
    eventually,
    install_plugins,
    next_event,
)
from tests.server.test_solving import PLUGINS
from tests.server.web.visitors import member, start

slow = pytest.mark.slow


def stop(server):
    """The promise is a deadline that the server keeps by its own clock, however busy it is."""
    server.process.terminate()
    assert server.process.wait(5) == 0
    return server.log.read_text()


@pytest.mark.parametrize("settings", ["", pytest.param("tls_self_signed = true", marks=slow)])
def test_what_was_taken_is_committed_and_answered_and_nothing_else_is(tmp_path, settings):
    with ServerProcess(tmp_path / "a.db", f'log_level = "info"\n{settings}') as server:
        ada, bob = member(server, "ada"), member(server, "bob")
        first, second = (start(ada, bob) for _ in range(2))
        seq = next_event(ada).seq
        with closing(sqlite3.connect(server.db)) as other:
            other.execute("BEGIN IMMEDIATE")
            taken = ada.send(Move(first, seq, "b2"))
            ada.call(Ping())
            server.process.terminate()
            eventually(lambda: '"stopping"' in server.log.read_text())
            late = ada.send(Move(second, seq, "b2"))
        assert taken.result().seq == seq + 1
        assert next_event(bob, where=lambda state: state.ply).match == first
        assert isinstance(late.exception(), Disconnected)
        assert "warning" not in stop(server)
        server.start()
        assert [len(member(server, "ada").record(each).moves) for each in (first, second)] == [1, 0]


@slow
def test_a_database_that_hangs_is_not_waited_for(server):
    ada = member(server, "ada")
    match = start(ada, member(server, "bob"))
    with closing(sqlite3.connect(server.db)) as other:
        other.execute("BEGIN IMMEDIATE")
        move = ada.send(Move(match, next_event(ada).seq, "b2"))
        ada.call(Ping())
        assert "unacknowledged" in stop(server)
    assert move.exception() is not None
    server.start()
    assert member(server, "ada").live == (match,)


@slow
def test_a_plugin_that_never_returns_is_not_waited_for(tmp_path):
    code = (
        "from plyground_plugins.games.tictactoe import TicTacToe\nimport pathlib, time\n"
        f"TicTacToe.start = lambda _: pathlib.Path(r'{tmp_path}/stuck').touch() or time.sleep(60)"
    )
    with ServerProcess(tmp_path / "a.db", env=customised(tmp_path, code)) as server:
        server.connect().send(Create("tictactoe"))
        eventually((tmp_path / "stuck").exists)
        assert "without waiting any longer" in stop(server)


@slow
def test_farewells_are_awaited_and_one_that_hangs_is_given_up(tmp_path):
    code = """
import logging
from twisted.internet.defer import Deferred
from plyground_server.server import Server
start = Server.start
def patched(self):
    async def release():
        await self.store.write(lambda connection: None)
        logging.warning("released")
    never = Deferred()  # kept, or the collector would end the wait
    self.farewells += [lambda: never, release]
    return start(self)
Server.start = patched
"""
    with ServerProcess(tmp_path / "a.db", env=customised(tmp_path, code)) as server:
        said = stop(server)
    assert said.index("released") < said.index("left unfinished")
    assert "without waiting" not in said


@slow
def test_no_child_outlives_it_and_a_deaf_client_does_not_hold_it(tmp_path):
    environment = install_plugins(tmp_path, "unruly", PLUGINS)
    with (
        ServerProcess(tmp_path / "a.db", env=environment) as server,
        socket.create_connection(("127.0.0.1", server.port), PATIENCE) as deaf,
    ):
        ada = member(server, "ada")
        ada.call(Create("tictactoe", seats=["house:random", "me"]))
        next_event(ada, where=lambda state: state.legal)
        ada.call(Solve(problem="errand", input="hang"))
        next_event(ada, Progress, lambda news: news.status == "running")
        requests = [{"t": "games", "id": number} for number in range(1, 800)]
        deaf.sendall(b"".join(map(frame, [Hello(v=1, id=0), *requests])))
        ada.call(Ping())
        children = psutil.Process(server.process.pid).children()
        assert len(children) == 2
        assert stop(server) == ""
        assert "stopping" in next_event(ada, Progress, lambda n: n.status == "failed").message
        assert psutil.wait_procs(children, 5)[1] == []


@slow
def test_it_takes_more_connections_than_its_soft_limit_and_stops_with_them_all(tmp_path):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 4096)), hard))
    code = f"import resource\nresource.setrlimit(resource.RLIMIT_NOFILE, (256, {hard}))"
    with (
        ServerProcess(tmp_path / "a.db", env=customised(tmp_path, code)) as server,
        ExitStack() as stack,
    ):
        address = ("127.0.0.1", server.port)
        lines = [socket.create_connection(address, PATIENCE) for _ in range(900)]
        for line in lines:
            stack.enter_context(line).sendall(frame(Hello(v=1, id=0)))
        assert all(b"guest" in line.recv(1000) for line in lines)
        assert stop(server) == ""


@slow
def test_a_person_and_a_bot_come_back_by_themselves_and_finish(tmp_path):
    with ServerProcess(tmp_path / "a.db", "tls_self_signed = true") as server, ExitStack() as stack:
        where = ("--server", server.address)
        bot = User("bot", "tictactoe", "--agent", "rules", "--accept", "--games", 1, *where)
        stack.enter_context(closing(bot)).sees("rules is on")
        person = User("play", "tictactoe", "--terminal", "--name", "ada", "--vs", "@rules", *where)
        stack.enter_context(closing(person)).type("a1")
        person.sees("rules plays")
        assert stop(server) == ""
        person.sees("Connection lost")
        server.start()
        person.type("a2", "a3", "b1", "b3", "c1", "c2", "c3")
        person.sees("rules wins")
        bot.leaves()
