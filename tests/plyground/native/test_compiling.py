import os
import subprocess
import sys
import time

import pytest

from plyground.kernel.compiling import _cache_for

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


def test_a_new_cache_folder_clears_away_those_long_unused(tmp_path, monkeypatch):
    monkeypatch.setenv("PLYGROUND_CACHE", str(tmp_path))

    def cache_for(name, days_ago=0):
        (sources := tmp_path / name).mkdir(exist_ok=True)
        folder = _cache_for.__wrapped__(sources)
        if days_ago:
            (folder / "code.nbc").write_bytes(b".")
            os.utime(folder, (0, time.time() - days_ago * 86400))
        return folder

    folders = [cache_for(name) for name in ("stale", "recent", "revived")]
    for name, days_ago in [("stale", 31), ("recent", 29), ("revived", 31), ("revived", 0)]:
        cache_for(name, days_ago)
    (foreign := folders[0].with_name("notes")).mkdir()
    os.utime(foreign, (0, 0))
    cache_for("new")
    assert [folder.exists() for folder in (*folders, foreign)] == [False, True, True, True]
