import subprocess
from contextlib import ExitStack

import pytest

from tests.harness import PLYGROUND


@pytest.fixture
def launch():
    """Start a command in the background. It is killed after the test."""
    with ExitStack() as stack:

        def start(*arguments, **options):
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            command = [*PLYGROUND, *map(str, arguments)]
            process = stack.enter_context(subprocess.Popen(command, text=True, **pipes, **options))
            stack.callback(process.kill)
            return process

        yield start
