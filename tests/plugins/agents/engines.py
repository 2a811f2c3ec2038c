"""Real and scripted engines, for the tests of the bridges."""

import shlex
import sys
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from plyground import BadInput, load_agent, load_game
from plyground_plugins.agents.program import find_program
from tests.harness import eventually


def installed(program, package=None):
    try:
        find_program(program)
    except BadInput:
        pytest.skip(f"Debian's {package or program} is not installed")
    return program


class Scripted:
    """Makes agents that run `scripted_engine.py`, and reads its log."""

    def __init__(self, protocol, game, log, stack):
        self.protocol, self.game, self.log, self.stack = protocol, load_game(game), log, stack

    def spec(self, *script, options=""):
        program = Path(__file__).with_name("scripted_engine.py")
        words = [sys.executable, "-IS", str(program), self.protocol, str(self.log), *script]
        return f"{self.protocol}:cmd={shlex.join(words)}{options and ','}{options}"

    def __call__(self, *script, options=""):
        agent = load_agent(self.spec(*script, options=options), self.game)
        return self.stack.enter_context(closing(agent))

    def heard(self, *starts):
        lines = self.log.read_text().splitlines() if self.log.exists() else []
        return [line for line in lines if line.startswith(starts)]

    def running(self):
        alive = []
        for line in self.heard("pid"):
            with suppress(psutil.NoSuchProcess):
                if psutil.Process(int(line[4:])).status() != psutil.STATUS_ZOMBIE:
                    alive.append(line)
        return alive


@contextmanager
def scripting(protocol, game, folder):
    """Whatever the test does, no engine may be left at its end."""
    with ExitStack() as stack:
        yield (engines := Scripted(protocol, game, folder / "log", stack))
    eventually(lambda: not engines.running())
