"""The child process in which the window's bots think."""

import os
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from plyground import BadInput, PlygroundError, Turn, load_agent, load_game
from plyground.agent import ask
from plyground_clients.bot.failure import explain
from plyground_clients.gui.thinker import Thinker
from tests.harness import PATIENCE

GAME = load_game("tictactoe")


def first_turn(seed=0):
    start = GAME.start()
    return Turn(GAME, 0, GAME.view(start, 0), GAME.moves(start, 0), rng=Random(seed))


@pytest.fixture(scope="module")
def thinker():
    with closing(Thinker()) as running:
        yield running


@pytest.fixture
def script(tmp_path):
    def write(body):
        (tmp_path / "bot.py").write_text(f"import os\ndef choose(turn):\n    {body}")
        return str(tmp_path / "bot.py")

    return write


def test_an_agent_chooses_as_it_would_here(thinker):
    there, here = thinker.load("random", GAME), load_agent("random", GAME)
    for seed in range(10):
        assert ask(there, first_turn(seed)).move == ask(here, first_turn(seed)).move


def test_an_agent_thinks_in_another_process_and_may_print(thinker, script):
    agent = thinker.load(script("print('hm'); return turn.legal[0], str(os.getpid())"), GAME)
    assert int(ask(agent, first_turn()).thought.note) != os.getpid()


def test_a_searcher_is_held_to_the_depth_that_analysis_sets(thinker):
    agent = thinker.load("alphabeta:depth=4", GAME)
    assert agent.depth == 4
    agent.depth = 2
    assert ask(agent, first_turn()).thought.depth == 2
    assert not hasattr(thinker.load("random", GAME), "depth")


def test_an_unknown_agent_is_bad_input(thinker):
    with pytest.raises(BadInput, match="nobody"):
        thinker.load("nobody", GAME)


def test_a_failure_keeps_its_traceback(thinker, script):
    with pytest.raises(RuntimeError, match="ZeroDivisionError") as failure:
        ask(thinker.load(script("1 / 0"), GAME), first_turn())
    assert 'bot.py", line 3' in explain(failure.value)


def test_an_agent_hears_that_it_is_cancelled(thinker, script):
    agent = thinker.load(
        script(f"return turn.legal[0], str(turn.cancelled.wait({PATIENCE}))"), GAME
    )
    turn = first_turn()
    turn.cancelled.set()
    assert ask(agent, turn).thought.note == "True"


def test_a_crash_is_an_error_and_the_next_agent_gets_a_new_process(thinker, script):
    with pytest.raises(PlygroundError, match="has ended"):
        ask(thinker.load(script("os._exit(1)"), GAME), first_turn())
    assert ask(thinker.load("random", GAME), first_turn()).move in first_turn().legal


def test_the_child_ends_when_the_window_is_killed(script):
    program = (
        "import sys; from plyground import load_game, Turn\n"
        "from plyground_clients.gui.thinker import Thinker\n"
        "game = load_game('tictactoe')\n"
        "Thinker().load(sys.argv[1], game).choose(Turn(game, 0, None, ['a1']))"
    )
    spec = script(f"print('thinking', flush=True); turn.cancelled.wait({2 * PATIENCE})")
    with subprocess.Popen([sys.executable, "-c", program, spec], stderr=subprocess.PIPE) as window:
        assert window.stderr.readline().strip() == b"thinking"
        window.kill()
        window.communicate(timeout=PATIENCE)  # the pipe stays open for as long as the child lives
