"""What `uci`, `gtp` and `exec` promise alike."""

import signal
import subprocess
import sys
from contextlib import closing
from random import Random
from threading import Thread

import psutil
import pytest

from plyground import BadInput, Playthrough, PlygroundError, Resignation, ask, load_agent, load_game
from plyground.agent import IllegalChoice
from plyground.protocol import Create, Move
from plyground_clients.gui.thinker import Thinker
from tests.harness import PLYGROUND, ServerProcess, eventually, json_lines, next_event
from tests.plugins.agents.engines import scripting
from tests.plugins.agents.turns import turn_after

GAMES = {"uci": "chess", "gtp": "othello", "exec": "tictactoe"}
#: A legal line of each.
LINES = {"uci": "e2e4 e7e5 g1f3 b8c6", "gtp": "f5 d6 c3 d3", "exec": "b2 a1 c3 a3"}
ASKED = "genmove", "go", "{"


@pytest.fixture(params=GAMES)
def scripted(request, tmp_path):
    with scripting(request.param, GAMES[request.param], tmp_path) as engines:
        engines.line = LINES[request.param].split()
        yield engines


@pytest.mark.parametrize("failure", ["die", "desert", "hang"])
@pytest.mark.slow
def test_an_engine_that_fails_is_restarted(scripted, failure):
    first, second, *_ = scripted.line
    agent = scripted(failure, second)
    if failure == "hang":  # impatient only with this engine, as a busy machine is slow to start one
        consult = agent.consult

        def impatiently(engine, turn):
            eventually(scripted.running)
            agent.patience = engine._patience = 1.0
            try:
                return consult(engine, turn)
            finally:
                agent.patience, agent.consult = 60, consult

        agent.consult = impatiently
    assert ask(agent, turn_after(scripted.game, first)).move == second
    assert len(scripted.heard(*ASKED)) == 2
    eventually(lambda: len(scripted.running()) == 1)


def test_an_engine_that_keeps_dying_is_given_up_with_its_last_words(scripted):
    with pytest.raises(PlygroundError, match="status 1, saying 'out of cheese'; that is failure 2"):
        ask(scripted("die", options="restarts=1"), turn_after(scripted.game))
    assert len(scripted.heard("pid")) == 2


def test_a_cancelled_turn_does_not_wait_for_an_engine_that_hangs(scripted):
    turn, agent = turn_after(scripted.game), scripted("hang", options="restarts=0,patience=999")
    asking = Thread(target=ask, args=(agent, turn))
    asking.start()
    eventually(lambda: len(scripted.running()) == 2)
    turn.cancelled.set()
    asking.join()


def test_a_move_that_is_not_legal_is_named(scripted):
    with pytest.raises(IllegalChoice, match="'h8h9'"):
        ask(scripted("h8h9"), turn_after(scripted.game))


def test_an_engine_that_resigns_loses_a_playthrough(scripted):
    agents = [load_agent("random", scripted.game), scripted("resign")]
    assert Playthrough(scripted.game).finish(agents, Random(0)) == [1, 0]


def test_closing_leaves_no_child_of_ours(scripted):
    before = set(psutil.Process().children())
    agent = scripted(scripted.line[0])
    ask(agent, turn_after(scripted.game))
    agent.close()
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize("protocol", GAMES)
@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("", "name the program, as in"),
        (":cmd=no-such-engine -l 3", "no program 'no-such-engine'"),
        (":cmd=engine 'open", "No closing quotation"),
        (f":cmd={__file__}", "cannot be run as it is"),
    ],
)
def test_a_program_that_cannot_be_run_gets_a_message(protocol, rest, message):
    with pytest.raises(BadInput, match=message):
        load_agent(protocol + rest, load_game(GAMES[protocol]))


@pytest.mark.parametrize("protocol", ["uci", "gtp"])
def test_a_program_that_is_no_engine_gets_a_message(protocol):
    game = load_game(GAMES[protocol])
    with pytest.raises(BadInput, match="exited with status 3"):
        load_agent(f"{protocol}:cmd=sh -c 'exit 3'", game)
    with pytest.raises(BadInput, match="did not answer in time"):
        load_agent(f"{protocol}:cmd=cat,patience=0.1", game)
    with pytest.raises(BadInput, match="cannot play Checkers"):
        load_agent(f"{protocol}:cmd=cat", load_game("checkers"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scripted", "how"),
    [("uci", signal.SIGINT), ("gtp", signal.SIGTERM), ("exec", signal.SIGKILL)],
    indirect=["scripted"],
)
def test_no_process_outlives_a_command_that_is_ended(scripted, how):
    command = [*PLYGROUND, "analyse", GAMES[scripted.protocol], "--agent", scripted.spec("hang")]
    with subprocess.Popen(command) as parent:
        eventually(lambda: len(scripted.running()) == 2)
        parent.send_signal(how)
    eventually(lambda: not scripted.running())


@pytest.mark.slow
@pytest.mark.parametrize("scripted", ["gtp"], indirect=True)
def test_an_agent_that_is_never_closed_leaves_no_process(scripted):
    program = (
        "import sys, threading, plyground as p\n"
        "game = p.load_game(sys.argv[1])\n"
        "asked = p.load_agent(sys.argv[2], game), p.Playthrough(game).turn(0, None)\n"
        "threading.Thread(target=p.ask, args=asked, daemon=True).start()\n"
        "sys.stdin.read()"
    )
    arguments = GAMES[scripted.protocol], scripted.spec("hang")
    with subprocess.Popen([sys.executable, "-c", program, *arguments], stdin=subprocess.PIPE):
        eventually(lambda: len(scripted.running()) == 2)
    eventually(lambda: not scripted.running())


@pytest.mark.slow
@pytest.mark.parametrize("scripted", ["uci"], indirect=True)
def test_a_bot_keeps_its_engine_across_a_restart_of_the_server_and_then_resigns(scripted, tmp_path):
    first, second, third, fourth = scripted.line
    game, spec = GAMES[scripted.protocol], scripted.spec(first, third, "resign")
    with ServerProcess(tmp_path / "db") as server:
        flags = ["--server", server.address, "--name", "robot", "--agent", spec, "--games", "1"]
        with subprocess.Popen(
            [*PLYGROUND, "bot", game, *flags], stderr=subprocess.PIPE, text=True
        ) as bot:
            try:
                ada = server.connect("ada", token="a" * 40)
                match = eventually(lambda: _challenge(ada, game))
                state = next_event(ada, where=lambda state: state.ply == 1)
                started = scripted.heard("pid")
                server.restart()
                ada = server.connect("ada", token="a" * 40)
                ada.call(Move(match, state.seq, second))
                ada.call(Move(match, next_event(ada, where=lambda s: s.ply == 3).seq, fourth))
                result = next_event(ada, where=lambda state: state.result).result
                said = bot.communicate()[1]
            finally:
                bot.kill()
    assert (result.scores, result.reason) == ((0, 1), "resign")
    assert scripted.heard("pid") == started
    assert "failed" not in said


def _challenge(me, game):
    try:
        return me.call(Create(game, seats=("@robot", "me"))).match
    except PlygroundError:  # the bot has not signed in yet
        return None


@pytest.mark.slow
def test_a_resignation_reaches_the_window_and_analyse(tmp_path):
    with scripting("gtp", "othello", tmp_path) as scripted, closing(Thinker()) as thinker:
        with pytest.raises(Resignation, match="Scripted resigns"):
            ask(thinker.load(scripted.spec("resign"), scripted.game), turn_after(scripted.game))
        (answer,) = json_lines("analyse", "othello", "--agent", scripted.spec("resign"))
    assert (answer["move"], answer["note"]) == ("resign", "Scripted resigns")
