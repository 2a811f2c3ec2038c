import pytest

from tests.harness import install_plugins, json_lines, plyground

HEAP = "tests.plugins.agents.toys:Heap"


@pytest.fixture
def mixed(tmp_path):
    (tmp_path / "noisy.py").write_text("print('hello')\nraise RuntimeError('no board')\n")
    games = {"heap": HEAP, "checkers": HEAP, "noisy": "noisy:Game"}
    return install_plugins(tmp_path, "extra-games", {"games": games})


def test_broken_and_duplicate_plugins_are_explained_and_the_rest_load(mixed):
    rows = {(row["name"], row["distribution"]): row for row in json_lines("plugins", env=mixed)}
    assert rows["heap", "extra-games"] == {
        "kind": "game",
        "name": "heap",
        "distribution": "extra-games",
        "version": "1.0",
        "summary": "Take one or two; the last to take wins.",
        "problem": None,
    }
    assert rows["noisy", "extra-games"]["problem"] == "RuntimeError: no board"
    assert rows["checkers", "extra-games"]["problem"].startswith("duplicate: plyground")
    assert rows["checkers", "plyground"]["problem"] is None


def test_the_table_has_a_line_for_each_plugin(mixed):
    lines = [" ".join(line.split()) for line in plyground("plugins", env=mixed).stdout.splitlines()]
    assert "game noisy extra-games 1.0 NOT LOADED: RuntimeError: no board" in lines
    assert any(line.startswith("agent random plyground ") for line in lines)
