"""`plyground new`. Its projects are installed and run in `tests/installing`."""

import ast
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from plyground import BadInput
from plyground_clients.commands.new import new
from plyground_clients.starters.names import names_for
from tests.harness import install_plugins, refusal

KINDS = "game", "agent", "solver", "bot"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("typed", "name", "cls"),
    [
        ("Connect Four", "connect-four", "ConnectFour"),
        ("my__game_", "my-game", "MyGame"),
        ("Mühle", "muhle", "Muhle"),
        ("2048", "2048", "My2048"),
        ("none", "none", "MyNone"),
        ("scene", "scene", "MyScene"),
        ("numpy", "numpy", "Numpy"),
    ],
)
def test_an_awkward_name_is_tidied(typed, name, cls):
    names = names_for("game", typed)
    assert (names.name, names.cls, names.distribution) == (name, cls, f"plyground-{name}")
    assert names.package.isidentifier()


@pytest.mark.parametrize("typed", ["", " ", "-x", "../up", "a/b", "a.py", "围棋", "a\n", "x" * 25])
def test_a_name_that_cannot_be_one_is_refused(typed):
    with pytest.raises(BadInput, match="cannot be a name"):
        new("game", typed)
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    ("kind", "name", "why"),
    [
        ("game", "Othello", "plyground already has the game 'othello'"),
        ("bot", "random", "the agent 'random'"),
        ("solver", "queens", "the problem 'queens'"),
        ("solver", "bfs", "the solver 'bfs'"),
        ("game", "server", "plyground_server is already installed"),
        ("gaem", "nim", "did you mean 'game'"),
    ],
)
def test_a_name_that_is_taken_or_an_unknown_kind_is_refused(kind, name, why):
    with pytest.raises(BadInput, match=why):
        new(kind, name)


def test_a_project_that_would_replace_an_installed_one_is_refused(tmp_path):
    env = install_plugins(tmp_path / "site", "plyground-nim", {"games": {"nim": "nim:Nim"}})
    assert "already installed" in refusal("new", "agent", "nim", env=env)


def test_only_an_empty_folder_is_written_into():
    Path("full").mkdir()
    Path("empty").mkdir()
    for path in Path("full/README.md"), Path("file"):
        path.write_text("mine")
        with pytest.raises(BadInput, match="already exists"):
            new("bot", path.parts[0])
        assert path.read_text() == "mine"
    new("bot", "empty")
    assert Path("empty/src/plyground_empty/bot.py").exists()


def test_a_full_disk_leaves_no_half_project(monkeypatch):
    def fail(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_text", fail)
    with pytest.raises(BadInput, match="cannot make nim: No space"):
        new("game", "nim")
    assert list(Path().iterdir()) == []


def test_projects_pass_ruff_under_any_name_and_fetch_nothing():
    for number, kind in enumerate(KINDS):
        for name in f"{number}", f"a{number}", f"{kind}-".ljust(24, "w"):
            new(kind, name)
            project = tomllib.loads(Path(name, "pyproject.toml").read_text())["project"]
            assert project["dependencies"] == []
    for check in ["check", "--select", "E,W,F,I,B,UP,SIM,C4,RET"], ["format", "--diff"]:
        subprocess.run([sys.executable, "-m", "ruff", *check, "--no-cache"], check=True)


@pytest.mark.parametrize("kind", KINDS)
def test_a_plugins_class_hides_none_of_its_templates_own(kind):
    new(kind, "plain")
    tree = ast.parse(Path(f"plain/src/plyground_plain/{kind}.py").read_text())
    used = {
        node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id[0].isupper()
    }
    spelt = ("".join(f"-{c}" if c.isupper() else c for c in name)[1:] for name in used)
    assert used.isdisjoint(names_for(kind, name).cls for name in spelt)
