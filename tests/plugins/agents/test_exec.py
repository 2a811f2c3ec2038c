import json
import shlex
from contextlib import closing
from threading import Thread

import pytest

from plyground import PlygroundError, Thought, ask, load_agent, load_game
from plyground.agent import IllegalChoice
from plyground.testing import check_agent
from tests.harness import ROOT, eventually
from tests.plugins.agents.engines import installed, scripting
from tests.plugins.agents.turns import turn_after

GAME = load_game("tictactoe")


@pytest.fixture
def scripted(tmp_path):
    with scripting("exec", "tictactoe", tmp_path) as engines:
        yield engines


@pytest.fixture
def example():
    program = installed("node", "nodejs")
    return f"exec:cmd={program} {shlex.quote(str(ROOT / 'examples' / 'mybot.js'))}"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["chess", "pig", "kuhn", "rps", "minesweeper"])
def test_the_example_keeps_the_contract_in_every_kind_of_game(example, name):
    check_agent(example, load_game(name), playouts=1, plies=30)


def test_the_example_takes_a_queen(example):
    chess = load_game("chess")
    with closing(load_agent(example, chess)) as agent:
        choice = ask(agent, turn_after(chess, "e2e4 e7e5 g1f3 d8h4"))
    assert (choice.move, choice.thought.note) == ("f3h4", "takes a piece worth 9")


def test_a_line_holds_all_that_the_seat_knows(scripted):
    turn = turn_after(GAME, "b2", time_left=30.0, increment=1.0)
    ask(scripted("a1"), turn)
    (told,) = map(json.loads, scripted.heard("{"))
    assert 20 < told.pop("time_left") <= 30
    assert 0 <= told.pop("seed") < 2**31
    assert told == {
        "game": "tictactoe",
        "options": GAME.options,
        "seat": 1,
        "view": json.loads(json.dumps(turn.view)),
        "legal": list(turn.legal),
        "history": [[0, "b2"]],
        "increment": 1,
    }


@pytest.mark.parametrize(
    ("answer", "thought"),
    [
        ("| b2 ", None),
        ('"b2"', None),
        ('{"move": "b2"}', None),
        ('{"move": "b2", "thought": "the centre"}', Thought(note="the centre")),
        ('{"move": "b2", "thought": {"score": 2} }', Thought(score=2)),
    ],
)
def test_an_answer_is_a_move_or_json(scripted, answer, thought):
    choice = ask(scripted(answer), turn_after(GAME))
    assert (choice.move, choice.thought) == ("b2", thought)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("thinking...|b2", "belongs on standard error"),
        ("{move: b2}", "JSON is malformed"),
        ('{"mvoe": "b2"}', "missing required field `move`"),
    ],
)
def test_any_other_answer_is_explained(scripted, answer, message):
    with pytest.raises(IllegalChoice, match=message):
        ask(scripted(answer), turn_after(GAME))


def test_the_answer_to_a_cancelled_turn_is_dropped(scripted):
    agent, turn = scripted("wait:a1", "c3"), turn_after(GAME)
    asking = Thread(target=ask, args=(agent, turn))
    asking.start()
    eventually(lambda: scripted.heard("{"))
    turn.cancelled.set()
    asking.join()
    assert ask(agent, turn_after(GAME)).move == "c3"
    assert len(scripted.heard("pid")) == 1


def test_a_program_that_never_reads_a_long_line_is_cut_off():
    with (
        closing(load_agent("exec:cmd=sleep 200,patience=0.1,restarts=0", GAME)) as agent,
        pytest.raises(PlygroundError, match=r"did not answer in time.* flush"),
    ):
        ask(agent, turn_after(GAME, view="x" * 2**20))


def test_what_it_writes_to_standard_error_is_shown(capsys):
    spec = "exec:cmd=sh -c 'read turn; echo pondering >&2; echo b2; read more'"
    with closing(load_agent(spec, GAME)) as agent:
        ask(agent, turn_after(GAME))
        eventually(lambda: "pondering" in capsys.readouterr().err)
