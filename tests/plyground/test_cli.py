import os
from importlib.metadata import version

from tests.harness import install_plugins, plyground, refusal


def test_help_lists_the_commands_without_loading_anything_heavy():
    done = plyground("--help", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    assert "analyse" in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"twisted", "sqlalchemy", "rich", "plyground_plugins"}


def test_help_with_a_name_is_that_commands_help():
    assert "Example: plyground perft" in plyground("help", "perft").stdout


def test_the_version_is_the_distributions():
    assert plyground("--version").stdout == f"plyground {version('plyground')}\n"


def test_a_mistyped_command_gets_a_suggestion():
    assert refusal("analyze") == "error: unknown command 'analyze'; did you mean 'analyse'?\n"


def test_an_outside_command_runs_beside_a_broken_one(tmp_path):
    (tmp_path / "greeting.py").write_text("def greet(name: str):\n    print('hello', name)\n")
    commands = {"greet": "greeting:greet", "broken": "greeting:missing"}
    env = install_plugins(tmp_path, "greetings", {"commands": commands})
    assert plyground("greet", "Ada", env=env).stdout == "hello Ada\n"
    assert "greet" in plyground("--help", env=env).stdout
    assert "command 'broken' of greetings is broken" in refusal("broken", env=env)
