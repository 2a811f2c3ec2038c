"""A real server whose disk fills up, or whose PostgreSQL goes away, in the middle of everything."""

import resource
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import urlopen

import psutil
import pytest

from plyground import Refused
from plyground.protocol import (
    Begin,
    Create,
    History,
    Join,
    Move,
    Organise,
    Paired,
    Ratings,
    Seek,
    Standings,
    State,
    Who,
)
from tests.harness import PLYGROUND, ServerProcess, eventually, next_event, plyground, refusal
from tests.server.test_house import finish, my_turn

pytestmark = pytest.mark.slow

SETTINGS = (
    'web_port = 0\nhouse = [{name = "ada", agent = "rules"}, {name = "random", agent = "random"}]'
)
#: Every outage lasts longer than this clock.
CLOCK = (6.0, 0.0)


@contextmanager
def small_disk(folder):
    """Whether a disk of a few megabytes could be mounted there."""
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", folder]
    mounted = subprocess.run(mount, capture_output=True).returncode == 0
    try:
        yield mounted
    finally:
        if mounted:
            subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(folder):
    with (folder / "ballast").open("wb", buffering=0) as ballast, suppress(OSError):
        for _ in range(4096):
            ballast.write(bytes(4096))
    try:
        yield
    finally:
        (folder / "ballast").unlink()


@contextmanager
def capped(server):
    """No file of the server's may grow beyond its journal, so that cannot grow at all."""
    pid, kind = server.process.pid, resource.RLIMIT_FSIZE
    usual = resource.prlimit(pid, kind)
    resource.prlimit(pid, kind, (Path(f"{server.db}-wal").stat().st_size, usual[1]))
    yield
    resource.prlimit(pid, kind, usual)


@contextmanager
def away(postgres, leave):
    leave()
    try:
        yield
    finally:
        postgres.start()


@pytest.fixture
def troubled(request, tmp_path):
    """A server, and its `outage()`."""
    with ExitStack() as exits:
        if request.param == "full disk":
            disk = tmp_path / "disk"
            mounted = exits.enter_context(small_disk(disk))
            server = ServerProcess(tmp_path / "server", SETTINGS, url=disk / "server.db")
            server.outage = lambda: filled(disk) if mounted else capped(server)
        elif request.param == "size limit":
            server = ServerProcess(tmp_path / "server.db", SETTINGS)
            server.outage = lambda: capped(server)
        else:
            postgres = request.getfixturevalue("postgres")
            server = ServerProcess(tmp_path / "server", SETTINGS, url=postgres.new_database())
            server.outage = lambda: away(postgres, getattr(postgres, request.param))
        server.can_read = isinstance(server.db, Path)
        yield exits.enter_context(server)


def is_unavailable(call, *arguments):
    try:
        call(*arguments)
    except Refused as refused:
        assert (refused.code, refused.retry_after) == ("unavailable", 1.0)
        return True
    return False


def status(server, path):
    try:
        with urlopen(urljoin(server.pages, path), timeout=30) as page:
            return page.status
    except HTTPError as error:
        return error.code


def assert_logged_once(server):
    eventually(lambda: "the database works again" in server.log.read_text())
    log = server.log.read_text()
    assert (log.count("the database is failing"), log.count("database works again")) == (1, 1), log
    assert "Traceback" not in log, log


@pytest.mark.parametrize("troubled", ["full disk", "size limit", "stop", "kill"], indirect=True)
def test_an_outage_refuses_writes_charges_no_clock_and_ends_by_itself(troubled):
    server = troubled
    ann, bob, cat, dan = map(server.connect, ("ann", "bob", "cat", "dan"))
    cup = cat.call(Organise("tictactoe", entrants=["me", "house:ada"])).tournament
    match = ann.call(Create("tictactoe", clock=CLOCK, rated=True)).match
    bob.call(Join(match))
    for player, cell in ((ann, "a1"), (bob, "b1")):
        player.call(Move(match, my_turn(player, match).seq, cell))
    move = Move(match, my_turn(ann, match).seq, "a2")

    with server.outage():
        assert is_unavailable(ann.call, move)
        assert is_unavailable(server.connect, "eve")
        assert is_unavailable(server.connect)
        assert is_unavailable(dan.call, Create("othello", key="once"))
        assert is_unavailable(dan.call, Organise("othello"))
        assert is_unavailable(cat.call, Begin(cup))
        assert is_unavailable(server.connect, "dan") != server.can_read
        assert is_unavailable(dan.call, History()) != server.can_read
        assert status(server, "/history") == (200 if server.can_read else 503)
        assert status(server, "/healthz") == 503
        assert dan.call(Who())
        for seeker in (bob, dan):
            seeker.call(Seek("othello"))
        time.sleep(CLOCK[0] + 1)
        assert is_unavailable(ann.call, move)
        assert not [event for event in iter(lambda: dan.event(0), None) if type(event) is Paired]

    eventually(lambda: not is_unavailable(ann.call, move))
    for player, cell in ((bob, "b2"), (ann, "a3")):
        player.call(Move(match, my_turn(player, match).seq, cell))
    paired = next_event(dan, Paired).match
    server.connect("eve")
    assert cat.call(Standings(cup)).standings.tournament.status == "open"
    cat.call(Begin(cup))
    assert finish(cat, next_event(cat, State, lambda state: state.legal)).result.reason == "rules"
    eventually(lambda: cat.call(Standings(cup)).standings.tournament.status == "over")
    assert status(server, "/healthz") == 200
    assert_logged_once(server)

    server.restart()
    dan = server.connect("dan")
    assert dan.live == (paired,)
    assert [played.move for played in dan.record(match).moves] == ["a1", "b1", "a2", "b2", "a3"]
    assert [each.games for each in dan.call(Ratings("tictactoe")).ratings] == [1, 1]


@pytest.mark.parametrize("troubled", ["stop"], indirect=True)
def test_a_player_who_cannot_sign_in_again_is_not_charged(troubled):
    server = troubled
    ann, bob = server.connect("ann"), server.connect("bob")
    match = ann.call(Create("tictactoe", clock=CLOCK)).match
    bob.call(Join(match))
    for player, cell in ((ann, "a1"), (bob, "b1")):
        player.call(Move(match, my_turn(player, match).seq, cell))
    with server.outage():
        ann.close()
        assert is_unavailable(server.connect, "ann")
        time.sleep(CLOCK[0] + 1)
    eventually(lambda: not is_unavailable(server.connect, "ann"))
    assert my_turn(server.connections[-1], match).result is None


@pytest.mark.parametrize("troubled", ["kill"], indirect=True)
def test_a_database_that_hangs_before_it_fails_stops_the_clocks(troubled, postgres):
    server = troubled
    ann, bob = server.connect("ann"), server.connect("bob")
    match = ann.call(Create("tictactoe", clock=CLOCK)).match
    bob.call(Join(match))
    for player, cell in ((ann, "a1"), (bob, "b1")):
        player.call(Move(match, my_turn(player, match).seq, cell))
    move = Move(match, my_turn(ann, match).seq, "a2")
    for backend in psutil.Process(postgres.process.pid).children():
        backend.suspend()
    reply = ann.send(move)
    time.sleep(CLOCK[0] + 1)
    was_answered = reply.done()
    with server.outage():
        assert not was_answered and is_unavailable(reply.result)
    eventually(lambda: not is_unavailable(ann.call, move))
    assert my_turn(bob, match).result is None


@pytest.mark.parametrize("troubled", ["full disk", "stop"], indirect=True)
def test_our_bots_carry_on_even_if_they_start_during_an_outage(troubled):
    server = troubled
    ann = server.connect("ann")
    command = [*PLYGROUND, "bot", "tictactoe", "--agent", "rules", "--accept", "--name", "late"]
    match = ann.call(Create("tictactoe", seats=["house:ada", "me"])).match
    with ExitStack() as exits:
        with server.outage():
            late = exits.enter_context(subprocess.Popen([*command, "--server", server.address]))
            exits.callback(late.kill)
            (house_bot,) = eventually(psutil.Process(server.process.pid).children)
            time.sleep(12)
            assert house_bot.is_running() and late.poll() is None
        state = my_turn(ann, match)
        assert finish(ann, state).result.reason == "rules"
        eventually(lambda: "late" in [each.name for each in ann.call(Who()).players])
    assert_logged_once(server)


@pytest.mark.parametrize("troubled", ["full disk", "kill"], indirect=True)
def test_a_tournament_of_bots_goes_through_an_outage(troubled):
    server = troubled
    ann = server.connect("ann")
    command = [*PLYGROUND, "bot", "othello", "--agent", "random", "--accept", "--name", "rex"]
    with subprocess.Popen([*command, "--server", server.address]) as rex, ExitStack() as exits:
        exits.callback(rex.kill)
        eventually(lambda: len(ann.call(Who()).players) == 2)
        terms = {"entrants": ["@rex", "house:random"], "rounds": 12, "clock": CLOCK, "rated": True}
        cup = ann.call(Organise("othello", **terms)).tournament

        def summary():
            return ann.call(Standings(cup)).standings.tournament

        eventually(lambda: len(summary().entrants) == 2)
        ann.call(Begin(cup))
        eventually(lambda: summary().played)
        with server.outage():
            time.sleep(CLOCK[0] + 1)
            assert summary().status == "live"
        eventually(lambda: not is_unavailable(summary) and summary().status == "over")
    assert [match.result.reason for match in ann.call(History()).matches] == ["rules"] * 12
    assert_logged_once(server)


def test_a_server_that_is_started_on_a_full_disk_says_so_and_spoils_nothing(tmp_path):
    def cramp():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    db = tmp_path / "club.db"
    for _ in ("new", "used"):
        (line,) = refusal("serve", "--port", 0, "--db", db, preexec_fn=cramp).splitlines()
        assert str(db) in line
        plyground("match", "tictactoe", "random", "random", "--games", 1, "--db", db)
        eventually(lambda: not db.with_suffix(".db.server").exists())
