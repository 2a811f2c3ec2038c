import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from plyground.cli.overview import BUNDLED
from tests.harness import PLYGROUND, install_plugins, plyground, refusal

HEAVY = {"twisted", "sqlalchemy", "rich", "numpy", "numba", "pygame", "pydantic", "PIL"}
#: Prints the modules that are loaded once each of the command lines has been answered.
LOADED = """
import sys
from plyground.cli import main
for line in sys.argv[1:]:
    sys.argv = ["plyground", *line.split()]
    main()
print(*sys.modules, file=sys.stderr)
"""
GREETINGS = '''
import typer

def greet(name: str, times: int = 1):
    """Say hello. It is polite."""
    print("hello", name * times)

party = typer.Typer(help="Hold a party.")

@party.callback()
def prepare(loud: bool = False):
    print("LOUD" if loud else "quiet")

party.command()(greet)
'''


def loaded_for(*lines):
    command = [sys.executable, "-P", "-c", LOADED, *lines]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stderr.split())


def test_the_list_of_commands_loads_none_of_them():
    loaded = loaded_for("--help")
    assert "plyground.cli.overview" in loaded
    ours = {"plyground_clients", "plyground_server", "plyground_plugins"}
    assert not loaded & {*HEAVY, *ours, "typer", "msgspec"}


def test_no_commands_help_loads_anything_heavy():
    loaded = loaded_for(*(f"{name} --help" for names in BUNDLED.values() for name in names))
    assert "plyground_clients.commands.solve" in loaded
    assert not loaded & {*HEAVY, "plyground.protocol"}


def test_help_with_names_is_that_commands_help():
    assert "Usage: plyground admin ban PLAYER [FLAGS]\n" in plyground("help", "admin", "ban").stdout


def test_the_version_is_the_distributions():
    assert plyground("--version").stdout == f"plyground {version('plyground')}\n"


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("analyze", 2, "unknown command 'analyze'; did you mean 'analyse'?"),
        ("--verison", 2, "unknown flag '--verison'; did you mean '--version'?"),
        ("perft tictactoe", 2, "missing argument 'DEPTH'; see plyground perft --help"),
        ("perft tictacto 1", 1, "unknown game 'tictacto'; did you mean 'tictactoe'?"),
    ],
)
def test_an_error_is_one_line_and_its_status_tells_the_kind(line, status, message):
    done = plyground(*line.split(), check=False)
    assert (done.returncode, done.stdout, done.stderr) == (status, "", f"error: {message}\n")


def test_a_reader_that_has_gone_ends_a_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as pipe:
        command = [*PLYGROUND, "perft", "tictactoe", "1", "--json"]
        done = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
def test_output_to_a_full_disk_is_one_error():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*PLYGROUND, "--help"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"error: the disk is full\n")


def test_outside_commands_run_beside_a_broken_one(tmp_path):
    (tmp_path / "greeting.py").write_text(GREETINGS)
    commands = {"greet": "greeting:greet", "party": "greeting:party", "broken": "greeting:missing"}
    env = install_plugins(tmp_path, "greetings", {"commands": commands})
    assert plyground("greet", "Ada", env=env).stdout == "hello Ada\n"
    assert plyground("party", "--loud", "greet", "Ada", env=env).stdout == "LOUD\nhello Ada\n"
    listed = " ".join(plyground("--help", env=env).stdout.split())
    assert "From other packages: greet Say hello. party Hold a party. Examples" in listed
    assert "--times TIMES  Default: 1." in plyground("greet", "-h", env=env).stdout
    assert "command 'broken' of greetings is broken" in refusal("broken", env=env)
