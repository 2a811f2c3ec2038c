import re
import subprocess
import sys

import pytest

from tests.harness import ROOT, install_plugins, json_lines


@pytest.mark.slow
def test_the_guides_kernel_passes_the_kit_and_serves_every_search(tmp_path):
    env = install_plugins(tmp_path, "nim", {"games": {"nim": "fast_nim:FastNim"}})
    for page in "writing-a-game.md", "kernels.md":
        guide = (ROOT / "docs" / page).read_text(encoding="utf-8")
        for source, name in re.findall(r"```python\n(# (\w+\.py)\n.*?)```", guide, re.DOTALL):
            (tmp_path / name).write_text(source, encoding="utf-8")
    check = "import fast_nim, plyground.testing as kit; kit.check_game(fast_nim.FastNim())"
    subprocess.run([sys.executable, "-c", check], env=env, check=True)

    def run(*arguments):
        (line,) = json_lines(*arguments, env=env)
        return line

    counted = run("perft", "nim", 10, "-o", "coins=30", "--kernel")
    assert (counted["nodes"], counted["kernel"]) == (3**10, True)
    found = run("analyse", "nim", "-o", "coins=30", "--agent", "engine:depth=30")
    assert (found["move"], found["exact"]) == ("2", True)
    assert run("analyse", "nim", "--agent", "mcts:simulations=5000", "--seed", 1)["move"] == "2"
