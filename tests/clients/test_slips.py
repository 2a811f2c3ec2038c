"""What is typed on a command line is taken as it was meant, or refused."""

import pytest

from plyground import BadInput, load_game
from plyground.cli.running import run
from tests.harness import install_plugins, plyground


class Worded(type(load_game("tictactoe"))):
    word: str = ""


@pytest.mark.parametrize(
    "line",
    [
        "history",
        "ratings",
        "export",
        "review ID",
        "report ada",
        "explore othello",
        "prune --all --yes",
        "play --resume",
        "bot --tournament ID",
        "tournament list",
        "tournament show ID",
        "tournament play ID",
        "tournament resume ID",
    ],
)
def test_a_mistyped_database_is_not_made(tmp_path, line):
    (folder := tmp_path / "club").mkdir()
    (folder / "class.db").touch()
    name, *words = line.split()
    with pytest.raises(BadInput, match=r"no database at .*clas\.db.*class\.db"):
        run(name, [*words, "--db", str(folder / "clas.db")])
    assert [each.name for each in folder.iterdir()] == ["class.db"]


def test_a_newcomer_has_an_empty_history():
    assert "no finished matches" in plyground("history").stdout


def test_a_games_text_option_may_look_like_something_else(tmp_path):
    env = install_plugins(tmp_path, "worded", {"games": {"worded": f"{__name__}:Worded"}})
    plyground("perft", "worded", 1, "-o", "word=true", env=env)
