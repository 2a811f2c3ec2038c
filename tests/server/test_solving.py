import json
import signal
import subprocess

import psutil
import pytest

from plyground import Refused
from plyground.protocol import Cancel, Feed, Output, Progress, Solve
from tests.harness import (
    PLYGROUND,
    ServerProcess,
    eventually,
    install_plugins,
    json_lines,
    next_event,
    plyground,
    refusal,
)

PLUGINS = {
    "problems": {"errand": "tests.server.unruly_solvers:Errand"},
    "solvers": {"obliging": "tests.server.unruly_solvers:Obliging"},
}
slow = pytest.mark.slow


def serving(folder, settings):
    return ServerProcess(folder / "s.db", settings, install_plugins(folder, "unruly", PLUGINS))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    settings = "solver_queue = 2\nsolver_input = 3000000\nbacklog = 1000000"
    with serving(tmp_path_factory.mktemp("solving"), settings) as server:
        yield server


@pytest.fixture
def client(server):
    with server.connect() as client:
        yield client


def to_the_end(client, job):
    """The job's results, and its last progress."""
    text = ""
    while True:
        event = next_event(client, Output | Progress, lambda event: event.job == job)
        if isinstance(event, Output):
            text += event.text
        elif event.status in ("done", "failed", "cancelled"):
            return [json.loads(line) for line in text.splitlines()], event


def run(client, errand, **terms):
    return to_the_end(client, client.call(Solve(problem="errand", input=errand, **terms)).job)


def worker_of(client, job):
    busy = next_event(client, Progress, lambda event: event.job == job and event.counters)
    return psutil.Process(busy.counters["pid"])


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_command_prints_what_it_would_have_printed_here(server):
    command = "solve", "queens", "8", "--solver", "backtracking"
    (here,), (there,) = json_lines(*command), json_lines(*command, "--server", server.address)
    assert here["rows"] and there | {"seconds": 0} == here | {"seconds": 0}


@slow
def test_text_and_comparisons_come_back_too(server):
    solvers = "--solver", "backtracking", "--solver", "min-conflicts"
    table = plyground("solve", "queens", "8", *solvers, "--server", server.address).stdout
    assert [line.split()[:2] for line in table.splitlines()[-2:]] == [
        ["backtracking", "solved"],
        ["min-conflicts", "solved"],
    ]


@slow
def test_a_file_larger_than_a_frame_goes_up_and_a_larger_answer_comes_down(server, tmp_path):
    file = tmp_path / "errands.txt"
    file.write_text(f"size {'x' * 2_500_000}\nflood 3000000\n")
    size, flood = json_lines("solve", "errand", file, "--server", server.address)
    assert (size["answer"], flood["answer"] == "é" * 3_000_000) == (2_500_000, True)
    file.write_text("x" * 3_000_001)
    assert "3,000,000 bytes" in refusal("solve", "errand", file, "--server", server.address)


def test_a_path_is_only_text_to_the_server(server, client):
    (result,), end = run(client, str(server.config), name=str(server.config))
    assert (result["answer"], end.status) == (str(server.config), "done")


@slow
def test_a_worker_gives_way_to_matches(client):
    assert run(client, "nice")[0][0]["answer"] == 19


@slow
@pytest.mark.parametrize(
    ("errand", "words"),
    [
        ("", "nothing to solve"),
        ("wrong", "it is wrong"),
        ("crash", "crashed"),
        ("raise", "crashed"),
        ("eat", "more than the 1,024 MB"),
    ],
)
def test_a_failure_is_told_without_the_servers_paths(client, errand, words):
    results, end = run(client, errand)
    assert (results, end.status) == ([], "failed")
    assert words in end.message and "secret" not in end.message


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        (Solve(problem="sodoku"), "sudoku"),
        (Solve(problem="errand", solvers=["./solver.py"]), "solver"),
    ],
)
def test_only_installed_plugins_can_be_named(client, asked, words):
    with pytest.raises(Refused, match=words):
        client.call(asked)


def test_the_queue_is_bounded_and_moves_up_as_jobs_are_cancelled(server, client):
    first = client.call(Solve(problem="errand", input="hang")).job
    worker = worker_of(client, first)
    second = client.call(Solve(problem="errand", input="hang")).job
    with pytest.raises(Refused, match="2 problems here already"):
        client.call(Solve(problem="errand", input="a"))
    with server.connect() as other, server.connect() as late:
        third = other.call(Solve(problem="errand", input="a", more=True)).job
        other.call(Feed(third, b"b"))
        assert next_event(other, Progress).ahead == 2
        with pytest.raises(Refused, match="queue") as full:
            late.call(Solve(problem="errand", input="a"))
        assert full.value.retry_after
        with pytest.raises(Refused, match="no job"):
            other.call(Cancel(first))
        client.call(Cancel(second))
        assert next_event(other, Progress).ahead == 1
        client.call(Cancel(first))
        assert to_the_end(client, first)[1].status == "cancelled" and is_gone(worker)
        assert to_the_end(other, third)[0][0]["answer"] == "ab"


@slow
def test_interrupting_the_command_ends_the_worker(server):
    command = [*PLYGROUND, "solve", "errand", "hang", "--server", server.address]
    with subprocess.Popen(command) as solving:
        (worker,) = eventually(psutil.Process(server.process.pid).children)
        solving.send_signal(signal.SIGINT)
    eventually(lambda: is_gone(worker))
    assert solving.returncode == 130


@slow
def test_the_time_limit_holds_and_no_worker_outlives_its_server(tmp_path):
    with serving(tmp_path, "solver_time = 0.5") as server:
        client = server.connect()
        results, end = run(client, "load 3\nsearch\nlast", time=100)
        assert [result["status"] for result in results] == ["solved", "gave up"]
        assert "after 2 of 3 instances" in end.message
        assert "did not stop" in run(client, "hang")[1].message
        worker = worker_of(client, client.call(Solve(problem="errand", input="hang")).job)
        server.kill()
        eventually(lambda: is_gone(worker))


def test_a_host_can_turn_solving_off(make_rig):
    assert make_rig(solver_workers=0).client().refused("solve", problem="queens") == "forbidden"
