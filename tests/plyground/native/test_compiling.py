import os
import subprocess
import sys

import pytest

PROGRAM = """
from plyground.kernel import native

print(native()(lambda x: x + 1)(41))
"""


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_cached_file_that_was_cut_short_is_compiled_again(tmp_path, suffix):
    (script := tmp_path / "answer.py").write_text(PROGRAM)

    def run():
        env = {**os.environ, "PLYGROUND_CACHE": str(tmp_path / "cache")}
        done = subprocess.run([sys.executable, script], env=env, capture_output=True, text=True)
        return done.stdout, "Compiling" in done.stderr

    assert run() == ("42\n", True)
    (stored,) = tmp_path.rglob(f"*.{suffix}")
    stored.write_bytes(b"")
    assert run() == ("42\n", True)
    assert run() == ("42\n", False)
