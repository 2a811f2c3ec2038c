import json
from random import Random

import pytest

from plyground import WIN, BadInput, Playthrough, load_game
from plyground_clients.analysis.moves import mover, play_written
from plyground_clients.analysis.saved_turn import read_turn
from tests.harness import install_plugins, json_lines, plyground, refusal
from tests.plugins.agents.toys import ENTRIES, Die, Heap, Lottery, Pennies

ECHO = """
def choose(turn):
    print("thinking aloud")
    seen = [turn.seat, turn.view, turn.history, turn.time_left, turn.rng.random()]
    return turn.legal[-1], {"note": __import__("json").dumps(seen)}
"""


@pytest.fixture
def toys(tmp_path):
    return install_plugins(tmp_path / "site", "toys", ENTRIES)


@pytest.fixture
def echo(tmp_path):
    (tmp_path / "echo.py").write_text(ECHO)
    return tmp_path / "echo.py"


def played(game, written, position=None):
    playthrough = Playthrough(game, position)
    play_written(playthrough, written.split())
    return [(step.seat, step.move) for step in playthrough.steps]


def test_json_has_the_move_and_the_search():
    (found,) = json_lines("analyse", "tictactoe", "--moves", "A1 b1 b2 c1", "--agent", "alphabeta")
    assert found.pop("seconds") > 0
    expected = {"move": "c3", "score": WIN - 1, "exact": True, "depth": 1, "nodes": 6, "pv": ["c3"]}
    assert found.items() >= expected.items()


def test_text_has_the_verdict_for_a_written_position():
    flags = ["--position", "B:W18:B14", "--agent", "minimax:depth=2"]
    text = plyground("analyse", "checkers", *flags).stdout
    assert "Black plays 14x23\nscore   win in 1 (proved)" in text


def test_the_agent_gets_the_seat_asked_for_and_an_untouched_seed(toys, echo):
    flags = ["--seat", 1, "--seed", 7, "--agent", echo]
    (found,) = json_lines("analyse", "pennies", *flags, env=toys)
    assert json.loads(found["note"]) == [1, {"shown": [False, False]}, [], None, Random(7).random()]
    assert (found["score"], found["exact"], found["pv"]) == (None, False, ["tails"])


def test_chance_that_is_still_due_is_rolled_without_touching_the_seed(toys, echo):
    (found,) = json_lines("analyse", "lottery", "--seed", 7, "--agent", echo, env=toys)
    assert json.loads(found["note"])[2:] == [[[-1, None]], None, Random(7).random()]


def test_a_saved_turn_reaches_the_agent_as_it_was(toys, echo, tmp_path):
    saved = {"game": "lottery", "options": {}, "seat": 0, "view": {"played": 1}, "legal": ["odd"]}
    saved |= {"history": [[-1, None]], "time_left": 4.5, "increment": 1}
    (tmp_path / "turn.json").write_text(json.dumps(saved))
    flags = ["--turn", tmp_path / "turn.json", "--seat", 0, "--seed", 3, "--agent", echo]
    (found,) = json_lines("analyse", "lottery", *flags, env=toys)
    assert json.loads(found["note"]) == [0, {"played": 1}, [[-1, None]], 4.5, Random(3).random()]


def test_an_agent_that_raises_shows_its_traceback(tmp_path):
    (tmp_path / "bad.py").write_text("def choose(turn):\n    return 1 / 0\n")
    done = plyground("analyse", "tictactoe", "--agent", tmp_path / "bad.py", check=False)
    assert done.returncode == 1
    assert 'bad.py", line 2, in choose' in done.stderr
    assert "ZeroDivisionError" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "name a game"),
        (["tictactoe", "--moves", "a1 b1 a2 b2 a3"], "the game is over"),
        (["tictactoe", "--agent", "minimax:depth=0"], "option 'depth' must be"),
        (["tictactoe", "--turn", "turn.json", "--moves", "a1"], "--turn gives the whole turn"),
    ],
)
def test_bad_input_gets_one_line(arguments, message):
    (line,) = refusal("analyse", *arguments).splitlines()
    assert message in line


def test_a_forced_pass_may_be_written_or_left_out():
    # After c1, White has no move, and Black takes the other white disc.
    position, game = "XO------" + "-" * 48 + "XO------ X", load_game("othello")
    expected = [(0, "c1"), (1, "pass"), (0, "c8")]
    assert played(game, "c1 c8", position) == played(game, "c1 PASS c8", position) == expected
    assert played(game, "c1", position) == expected[:1]


def test_moves_may_name_their_seat_and_include_chance():
    assert played(Pennies(), "1:heads 0:TAILS") == [(1, "heads"), (0, "tails")]
    assert played(Pennies(), "1:heads tails") == [(1, "heads"), (0, "tails")]
    assert played(Die(), "Two one") == [(-1, "two"), (0, "one")]
    assert played(Lottery(), "123 odd") == [(-1, "123"), (0, "odd")]


@pytest.mark.parametrize(
    ("game", "written", "message"),
    [
        (Heap(), "1 3", "move 2: '3' is not a legal move; choose from 1, 2"),
        (Heap(size=1), "1 1", "move 2: the game is over"),
        (Heap(), "1:2", "move 1: seat 1 is not to move; seat 0 is"),
        (Pennies(), "heads", "several seats may move, so say which: '0:heads'"),
        (Die(), "three", "chance moves here, and 'three' is not a legal move"),
        (Lottery(), "odd", "chance moves here, and 'odd' is not one of its moves"),
    ],
)
def test_a_wrong_move_is_named_with_its_number(game, written, message):
    with pytest.raises(BadInput, match=message):
        played(game, written)


def test_only_a_mover_can_be_asked():
    with pytest.raises(BadInput, match="seat 2 is not to move; seat 0 or seat 1 is"):
        mover(Playthrough(Pennies()), 2)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"legal": []}, "is not a saved turn"),
        ({"game": "othello"}, "is a turn of othello, not tictactoe"),
        ({"seat": 2}, "has no seat 2"),
        ({"view": 5}, "the view is not one of"),
    ],
)
def test_a_damaged_turn_is_refused(changes, message, tmp_path):
    game = load_game("tictactoe")
    saved = {"game": "tictactoe", "seat": 0, "view": game.view(game.start(), 0), "legal": ["a1"]}
    (tmp_path / "turn.json").write_text(json.dumps(saved | changes))
    with pytest.raises(BadInput, match=message):
        read_turn(tmp_path / "turn.json", "tictactoe", Random())


def test_a_missing_turn_file_is_named(tmp_path):
    with pytest.raises(BadInput, match=r"cannot read .*gone\.json"):
        read_turn(tmp_path / "gone.json", None, Random())
