import shlex
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from random import Random
from threading import Thread

import psutil
import pytest

from plyground import BadInput, Playthrough, PlygroundError, ask, load_agent, load_game
from plyground.testing import check_agent
from plyground_plugins.agents.program import find_program
from tests.harness import eventually, json_lines, refusal
from tests.plugins.agents.turns import turn_after

OTHELLO = load_game("othello")
#: Black has no move after these, and the game goes on.
BEFORE_A_PASS = "d3 c3 b3 b2 f5 a3 a1 c1"


@pytest.fixture
def rhino():
    try:
        find_program("gtp-rhino")
    except BadInput:
        pytest.skip("Debian's grhino is not installed")
    return "gtp:command=gtp-rhino --level=1 --book=0"


class Scripted:
    def __init__(self, log, stack):
        self.log, self.stack = log, stack

    def spec(self, script, options=""):
        program = Path(__file__).with_name("scripted_gtp.py")
        command = shlex.join([sys.executable, str(program), str(self.log)])
        return f"gtp:command={command} {script}{options}"

    def __call__(self, script, options=""):
        return self.stack.enter_context(closing(load_agent(self.spec(script, options), OTHELLO)))

    def heard(self, *starts):
        lines = self.log.read_text().splitlines() if self.log.exists() else []
        return [line for line in lines if line.startswith(starts)]

    def running(self):
        alive = []
        for line in self.heard("pid"):
            with suppress(psutil.NoSuchProcess):
                if psutil.Process(int(line[4:])).status() != psutil.STATUS_ZOMBIE:
                    alive.append(line)
        return alive


@pytest.fixture
def scripted(tmp_path):
    with ExitStack() as stack:
        yield (engines := Scripted(tmp_path / "log", stack))
    eventually(lambda: not engines.running())


def test_a_real_engine_keeps_the_contract(rhino):
    check_agent(rhino, OTHELLO, playouts=6)


def test_a_real_engine_follows_a_pass_that_it_makes_by_itself(rhino):
    assert turn_after(OTHELLO, BEFORE_A_PASS).legal == ("pass",)
    for seat in 0, 1:
        line = Playthrough(OTHELLO)
        for ply, move in enumerate(BEFORE_A_PASS.split()):
            line.play(ply % 2, move)
        with closing(load_agent(rhino, OTHELLO)) as engine:
            agents = [engine if s == seat else load_agent("random", OTHELLO) for s in (0, 1)]
            scores = line.finish(agents, Random(1))
        assert scores[seat] > scores[1 - seat]


def test_a_real_engine_plays_a_timed_match_from_openings(rhino):
    terms = ["--random-openings", 4, "--clock", "60+1", "--seed", 1, "--no-save"]
    (counted,) = json_lines("match", "othello", rhino, "random", *terms)
    assert (counted["wins"], counted["forfeits"]) == ([2, 0], [0, 0])


def test_only_new_moves_are_sent_until_some_are_taken_back(scripted):
    agent = scripted("C3 C4 F4")
    turns = (turn_after(OTHELLO, moves) for moves in ("f5 d6", "f5 d6 c3 d3", "f5"))
    choices = [ask(agent, turn) for turn in turns]
    assert [choice.move for choice in choices] == ["c3", "c4", "f4"]
    assert choices[0].thought.note == "Scripted"
    agent.close()
    assert scripted.heard("")[3:] == [
        *("boardsize 8", "clear_board", "play black f5", "play white d6", "genmove black"),
        *("play white d3", "genmove black"),
        *("clear_board", "play black f5", "genmove white", "quit"),
    ]


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ("", ["time_settings 300 0 0", "time_left black 300 0"]),
        (",time=2", ["time_settings 0 2 1", "time_left black 2 1"]),
    ],
)
def test_the_clock_is_passed_on(scripted, options, told):
    ask(scripted("f5", options), turn_after(OTHELLO, time_left=300.9))
    assert scripted.heard("time") == told


@pytest.mark.parametrize("failure", ["die", "hang"])
def test_an_engine_that_fails_is_restarted_and_told_the_game(scripted, failure):
    agent = scripted(f"{failure} d6")
    agent._engine._patience = 0.5  # only now, as a busy machine may be slow to start it
    assert ask(agent, turn_after(OTHELLO, "f5")).move == "d6"
    assert scripted.heard("play") == ["play black f5"] * 2
    eventually(lambda: len(scripted.running()) == 1)


def test_an_engine_that_keeps_dying_is_given_up_with_its_last_words(scripted):
    with pytest.raises(PlygroundError, match="status 1, saying 'out of cheese'"):
        ask(scripted("die", ",restarts=1"), turn_after(OTHELLO))
    assert len(scripted.heard("pid")) == 2


def test_a_cancelled_turn_ends_the_engine_and_its_children(scripted):
    turn = turn_after(OTHELLO)
    asking = Thread(target=ask, args=(scripted("hang", ",restarts=0"), turn))
    asking.start()
    eventually(lambda: len(scripted.running()) == 2)
    turn.cancelled.set()
    asking.join()
    eventually(lambda: not scripted.running())


def test_an_agent_that_is_never_closed_leaves_no_process(scripted):
    program = (
        "import sys, threading, time, plyground as p\n"
        "game = p.load_game('othello')\n"
        "asked = p.load_agent(sys.argv[1], game), p.Playthrough(game).turn(0, None)\n"
        "threading.Thread(target=p.ask, args=asked, daemon=True).start()\n"
        "sys.stdin.read()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", program, scripted.spec("hang")], stdin=subprocess.PIPE
    ):
        eventually(lambda: len(scripted.running()) == 2)
    eventually(lambda: not scripted.running())


@pytest.mark.parametrize(
    ("answer", "message"), [("resign", "resigns"), ("a1", "'a1', which is not")]
)
def test_an_answer_that_is_no_move_is_reported(scripted, answer, message):
    with pytest.raises(PlygroundError, match=f"Scripted .*{message}"):
        ask(scripted(answer), turn_after(OTHELLO))


def test_a_set_up_position_is_refused(scripted):
    position = OTHELLO.write_position(turn_after(OTHELLO, "f5 d6").state)
    with pytest.raises(BadInput, match="cannot convey a set-up position"):
        ask(scripted("c3"), Playthrough(OTHELLO, position).turn(0, Random(0)))


@pytest.mark.parametrize(
    ("game", "spec", "message"),
    [
        ("othello", "gtp", "name the engine"),
        ("othello", "gtp:command=no-such-engine -l 3", "no program 'no-such-engine'"),
        ("othello", "gtp:command=engine 'open", "No closing quotation"),
        ("othello", f"gtp:command={shlex.quote(sys.executable)} -c pass", "exited with status 0"),
        ("checkers", "gtp:command=gtp-rhino", "cannot play Checkers"),
    ],
)
def test_an_engine_that_cannot_be_used_gets_a_message(game, spec, message):
    assert message in refusal("analyse", game, "--agent", spec)
