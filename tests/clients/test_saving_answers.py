import csv

import pytest
from PIL import Image

from plyground import Source, load_problem
from plyground_clients.watching.player import Player
from plyground_clients.watching.solver import SolverShow, Task
from tests.harness import ServerProcess, eventually, json_lines, refusal

TABLE = "name,x,y\na,1,1\nb,1,2\nc,9,9\nd,9,8\n"


def test_an_answers_picture_is_saved(tmp_path):
    (result,) = json_lines("solve", "regression", TABLE, "-o", f"out={tmp_path / 'fit.PNG'}")
    assert result["coefficients"] == {"x": pytest.approx(0.875)}
    with Image.open(tmp_path / "fit.PNG") as picture:
        assert picture.width == 1280 and len(picture.getcolors(1 << 20)) > 10


@pytest.mark.slow
def test_a_problem_can_export_files_of_its_own(tmp_path):
    json_lines("solve", "kmeans", TABLE, "-o", "k=2", "-o", f"out={tmp_path / 'groups.csv'}")
    rows = csv.DictReader((tmp_path / "groups.csv").read_text().splitlines())
    assert {row["name"]: row["cluster"] for row in rows} == dict(zip("abcd", "0011", strict=True))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("given", "name", "words"),
    [
        ("8", "a.doc", ".png, .svg"),
        ("8", "no/a.svg", "no such folder"),
        ("3", "a.svg", "no answer"),
    ],
)
def test_what_cannot_be_saved_is_refused(tmp_path, given, name, words):
    assert words in refusal("solve", "queens", given, "-o", f"out={tmp_path / name}")
    assert not list(tmp_path.iterdir())


def descent(told, is_kept=True):
    """Paused after a few of its many steps."""
    problem = load_problem("regression")
    (instance,) = problem.read(Source(TABLE.encode()))
    task = Task("regression", problem, "gradient-descent", None, 1, is_kept=is_kept)
    return part_way(SolverShow(task, instance, told=told.append))


def part_way(show):
    player = Player(show, lambda: None, paused=True)
    for _ in range(3):
        player.step()
    eventually(lambda: player.frame and player.frame.steps == 3)
    return player


def leave(player):
    player.leave()
    player.show.tell()


@pytest.mark.parametrize("is_kept", [True, False])
def test_leaving_early_hands_on_the_best_so_far_if_it_is_to_be_saved(is_kept):
    leave(descent(told := [], is_kept))
    assert [(each.verdict, 0 < each.outcome.answer.r2 < 0.9) for each in told] == [
        ("Stopped", True)
    ] * is_kept


def test_leaving_a_replay_does_not_replace_the_answer():
    player = descent(told := [])
    player.set_pace(0)
    player.toggle()
    eventually(lambda: player.is_over)
    player.show.tell()
    leave(part_way(player.show.again()))
    assert [each.status for each in told] == ["solved"]


@pytest.mark.slow
def test_with_a_server_the_refusal_says_what_to_do(tmp_path):
    with ServerProcess(tmp_path / "server.db") as host:
        flags = "-o", f"out={tmp_path / 'a.png'}", "--server", host.address
        assert "leave out --server to solve it here" in refusal("solve", "art", "sunset", *flags)
