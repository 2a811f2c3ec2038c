import sys
from contextlib import closing
from dataclasses import replace
from random import Random

import psutil
import pytest

from plyground import Playthrough, PlygroundError, load_game
from plyground_clients.bot.failure import Failure
from plyground_clients.tournament.entrants import Entrant
from plyground_clients.tournament.isolation.log import Log
from plyground_clients.tournament.isolation.pool import Borrowed, Limits, Pool
from plyground_clients.tournament.isolation.warden import Warden
from tests.clients.tournament.classroom import hand_in, is_gone, misbehaving
from tests.harness import PATIENCE, eventually

slow = pytest.mark.slow
SLEEPER = "[sys.executable, '-c', 'import time; time.sleep(600)']"


@pytest.fixture
def pool_for(tmp_path):
    def make(source, move_time=PATIENCE):
        hand_in(tmp_path, {"bot.py": source})
        entrant = Entrant("bot", str(tmp_path / "bot.py"), str(tmp_path), submitted=True)
        limits = Limits(move_time, PATIENCE, 200)
        return Pool(entrant, "tictactoe", {}, limits, Log(tmp_path / "bot.log"), warden)

    with Warden() as warden:
        yield make


def turn_after(*moves, time_left=PATIENCE):
    play = Playthrough(load_game("tictactoe"))
    for move in moves:
        play.play(play.movers[0], move)
    return replace(play.turn(play.movers[0], Random(1)), time_left=time_left)


@pytest.mark.parametrize(
    ("deed", "fault", "words"),
    [
        ("return 'z9'", "illegal", "the agent chose 'z9'"),
        ("os._exit(3)", "crash", "exited with status 3"),
        ("while True: print('x' * 9999)", "crash", "printed more than 16 MB"),
        ("hoard = [b'x' * 10**7 for _ in range(60)]; time.sleep(9)", "crash", "than 200 MB"),
        ("time.sleep(600)", "timeout", "more than 1 s over a move"),
        pytest.param("1 / 0", "crash", "ZeroDivisionError", marks=slow),
        pytest.param("sys.exit()", "crash", "SystemExit", marks=slow),
        pytest.param("ctypes.string_at(0)", "crash", "signal|access violation", marks=slow),
        pytest.param("input()", "crash", "EOFError", marks=slow),
        pytest.param("sum(range(10**15))", "timeout", "over a move", marks=slow),
        pytest.param("return", "illegal", "chose None", marks=slow),
        pytest.param(
            "from plyground import Choice; return Choice(turn.legal[0], wait=1e9)",
            *("timeout", "over a move"),
            marks=slow,
        ),
    ],
)
def test_a_failure_is_named_and_the_next_game_is_sound(pool_for, deed, fault, words):
    pool = pool_for(misbehaving(deed), move_time=1 if fault == "timeout" else PATIENCE)
    with closing(pool.lend()) as agent, pytest.raises(PlygroundError, match=words) as raised:
        agent.choose(turn_after("a1", "b2"))
    assert Failure("match", "bot", raised.value).fault == fault
    assert pool.log.path.stat().st_size < 1.1 * 2**20
    pool.limits = Limits(PATIENCE, PATIENCE, 200)
    with closing(pool.lend()) as agent:
        turn = turn_after("a1")
        assert agent.choose(turn).move == turn.legal[0]


def test_a_process_is_kept_between_games_and_its_output_logged(pool_for):
    pool = pool_for("import os\ndef choose(turn):\n    print('é', os.getpid())\n    return 'a1'")
    for _ in range(2):
        with closing(pool.lend()) as agent:
            agent.choose(turn_after())
    eventually(lambda: pool.log.path.read_bytes().count(b"\n") == 2)
    first, second = pool.log.path.read_text("utf-8").splitlines()
    assert first == second and first.startswith("é ")


def test_a_budget_keeps_within_the_limit_on_a_move(pool_for):
    pool = pool_for("def choose(turn):\n    return 'a1', {'seconds': turn.budget()}", move_time=30)
    with closing(pool.lend()) as agent:
        assert 5 < agent.choose(turn_after(time_left=7200)).thought["seconds"] <= 10


@slow
@pytest.mark.skipif(sys.platform == "win32", reason="it has no fork and no process groups")
@pytest.mark.parametrize(
    ("child", "ending"),
    [
        (f"subprocess.Popen({SLEEPER}).pid", "os._exit(1)"),
        ("os.fork() or time.sleep(600)", "os._exit(1)"),
        (f"subprocess.Popen({SLEEPER}, start_new_session=True).pid", "1 / 0"),
        (f"subprocess.Popen({SLEEPER}, start_new_session=True).pid", "time.sleep(600)"),
    ],
)
def test_whatever_a_failed_bot_started_ends_with_it(pool_for, ending, child):
    pool = pool_for(misbehaving(f"print({child})\n{ending}"), move_time=3)
    with closing(pool.lend()) as agent, pytest.raises(PlygroundError):
        agent.choose(turn_after("a1", "b2"))
    pid, *rest = pool.log.path.read_text().splitlines()
    eventually(lambda: not psutil.pid_exists(int(pid)) or is_gone(psutil.Process(int(pid))))
    if "sleep" in ending:  # and the log shows where it hung
        assert 'bot.py", line 5 in choose' in rest[1]


def test_only_an_installed_agent_is_believed_to_need_no_process(pool_for, tmp_path):
    boastful = "from plyground import Agent\nclass Bot(Agent):\n    instant = True\n"
    submitted = pool_for(boastful + "    def choose(self, turn): return turn.legal[0]")
    entrant, game = Entrant("random", "random", str(tmp_path)), load_game("tictactoe")
    with Warden() as warden:
        installed = Pool(entrant, "tictactoe", {}, submitted.limits, submitted.log, warden)
        for pool, is_isolated in ((submitted, True), (installed, False)):
            pool.stock(1)
            with closing(pool.load(pool.entrant.agent, game)) as agent:
                assert isinstance(agent, Borrowed) == is_isolated
