"""What `plyground new` makes from the wheel installs, passes its tests and does as it says."""

import re
import shlex

import pytest

from tests.installing.environments import build_wheel

pytestmark = pytest.mark.slow

NAMES = {"game": "nim", "agent": "2nd-guess", "solver": "factor", "bot": "none"}


def commands(text):
    return [shlex.split(line) for line in re.findall(r"^    (\S.*)", text, re.MULTILINE)]


@pytest.fixture(scope="module")
def installed(new_environment, wheel):
    """All four are installed at once, each by the command that `new` prints."""
    environment = new_environment().install(wheel, "pip", "pytest")
    targets = []
    for kind, name in NAMES.items():
        install, *rest = commands(environment.plyground("new", kind, name).stdout)
        assert install[:2] == ["pip", "install"]
        assert [each[0] for each in rest] == ["pytest", "plyground"]
        targets += install[2:]
    return environment.install(*targets)


@pytest.mark.parametrize("name", NAMES.values())
def test_its_tests_pass_and_the_commands_of_its_readme_work(installed, name):
    folder = installed.work / name
    assert re.search(r"= \d+ passed", installed.run("pytest", cwd=folder).stdout)
    for program, *arguments in commands((folder / "README.md").read_text()):
        if program == "plyground" and "HOST:PORT" not in arguments:
            terminal = ["--terminal"] if arguments[0] == "play" else []
            installed.plyground(*arguments, *terminal, cwd=folder, stdin="quit\n")


def test_a_new_bot_meets_a_new_agent_in_a_new_game(installed):
    (series,) = installed.json_lines("match", "nim", "2nd-guess", "none", "--games", 2)
    assert (series["games"], series["forfeits"]) == (2, [0, 0])


def test_a_project_builds_a_wheel_with_its_code(installed, tmp_path):
    built = build_wheel(installed.work / "nim", tmp_path)
    assert b"plyground_nim/game.py" in built.read_bytes()
