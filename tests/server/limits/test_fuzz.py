import subprocess
import sys

import pytest

from tests.harness import ROOT


@pytest.mark.slow
def test_spoilt_frames_each_get_one_reply_and_disturb_no_match(new_database, backend):
    command = [sys.executable, ROOT / "benchmarks/fuzz.py", "--frames=3000"]
    command.append(f"--db={new_database('fuzz.db')}")
    done = subprocess.run(command, capture_output=True, text=True, timeout=200, check=False)
    assert done.stdout.endswith("no fault\n"), done.stderr
