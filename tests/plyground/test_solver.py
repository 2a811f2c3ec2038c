"""The contract, tried on the project that `plyground new solver` makes."""

import sys
from importlib import import_module

import pytest

from plyground import Attempt, BadInput, Outcome, Source, Step
from plyground.solver import WrongAnswer
from tests.harness import install_plugins, json_lines, plyground, refusal


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    plyground("new", "solver", "trial", cwd=(folder := tmp_path_factory.mktemp("new")))
    return folder / "trial/src"


@pytest.fixture(scope="module")
def factors(sources):
    sys.path.append(str(sources))
    yield import_module("plyground_trial.solver")
    sys.path.remove(str(sources))


@pytest.fixture
def env(tmp_path, sources):
    entries = {
        "problems": {"factor": "plyground_trial.problem:Factor"},
        "solvers": {"trial": "plyground_trial.solver:Trial"},
    }
    return install_plugins(tmp_path, "factors", entries, sources)


def test_a_watcher_gets_each_step_of_the_same_search(factors):
    steps, problem = [], factors.Factor()
    watched, quiet = Attempt(problem, 25, watched=True), Attempt(problem, 25)
    assert factors.Trial().run(watched, steps.append) == factors.Trial().run(quiet, steps.append)
    assert steps == [Step("try", value=divisor) for divisor in (2, 3, 4, 5)]
    assert watched.counters == quiet.counters == {"divisions": 4}


def test_a_cancelled_attempt_gives_up(factors):
    attempt = Attempt(factors.Factor(), 49, watched=True)
    assert factors.Trial().run(attempt, lambda _: attempt.cancelled.set()) == Outcome("gave up")


@pytest.mark.parametrize(
    "outcome", [Outcome("solved", 4), Outcome("gave up", 4), Outcome("solved"), Outcome("none", 3)]
)
def test_a_wrong_answer_is_never_passed_on(factors, outcome):
    class Liar(factors.Trial):
        def solve(self, attempt):
            yield from ()
            return outcome

    with pytest.raises(WrongAnswer, match="Liar is wrong"):
        Liar().run(Attempt(factors.Factor(), 15))


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1"]
)
def test_text_is_the_same_however_it_was_saved(encoding):
    assert Source("café\r\n1\r2\n".encode(encoding)).text == "café\n1\n2\n"


def test_a_picture_is_not_text():
    with pytest.raises(BadInput, match="not text"):
        _ = Source(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").text


def test_each_instance_gets_a_line_and_none_differs_from_giving_up(env):
    rows = json_lines("solve", "factor", f"91 13 {2**89 - 1}", "--time", 0.3, env=env)
    found = [(row["instance"], row["status"], row["factor"]) for row in rows]
    assert found == [(1, "solved", 7), (2, "none", None), (3, "gave up", None)]
    assert rows[0]["counters"] == {"divisions": 6}


def test_a_file_standard_input_and_an_argument_are_alike(tmp_path):
    game = '{"row": [[1, -1], [-1, 1]], "column": [[-1, 1], [1, -1]]}' + " " * 300
    (tmp_path / "game.json").write_text(game, "utf-16")
    for given in tmp_path / "game.json", "-", game:
        (row,) = json_lines("solve", "nash", given, stdin=game)
        assert row["equilibria"] == [[[0.5, 0.5], [0.5, 0.5]]]


def test_the_text_marks_dominated_equilibria_and_degenerate_games():
    text = plyground("solve", "nash", "U 1,1 0,0\nD 0,0 0,0").stdout
    assert "Equilibrium 2: pure, Pareto-dominated by (U, C1)" in text
    assert "The game is degenerate" in text


def test_bad_input_is_refused_in_words(tmp_path, env):
    (tmp_path / "game.csv").write_text("1,2\n3,x")
    (tmp_path / "huge.csv").write_text("1,2\n" * 100_000)
    for arguments, message in [
        (["nash", "gaem.csv"], "there is no file 'gaem.csv'; did you mean 'game.csv'?"),
        (["nash", "game"], "'game' is not a file"),
        (["nash", "game.csv"], "game.csv: line 2, column 2"),
        (["nash", "huge.csv"], "the limit for this problem is 262,144 bytes"),
        (["nash", "1,2", "--solver", "trial"], "solver 'trial' cannot take this problem"),
        (["factor", " "], "nothing to solve"),
    ]:
        assert message in refusal("solve", *arguments, cwd=tmp_path, env=env)
