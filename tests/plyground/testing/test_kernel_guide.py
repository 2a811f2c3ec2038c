import re
import subprocess
import sys
import textwrap

import pytest

from tests.harness import ROOT, install_plugins, json_lines, plyground


@pytest.mark.slow
def test_the_guides_kernel_passes_the_kit_and_serves_every_search(tmp_path):
    plyground("new", "game", "nim", cwd=tmp_path)
    guide = (ROOT / "docs/kernels.md").read_text(encoding="utf-8")
    kernel, method = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    (tmp_path / "nim" / kernel.split()[1]).write_text(kernel, encoding="utf-8")
    with (tmp_path / "nim/src/plyground_nim/game.py").open("a") as game:
        game.write(textwrap.indent(method, "    "))
    entries = {"games": {"nim": "plyground_nim.game:Nim"}}
    env = install_plugins(tmp_path / "site", "nim", entries, tmp_path / "nim/src")
    check = "import plyground as p, plyground.testing as kit; kit.check_game(p.load_game('nim'))"
    subprocess.run([sys.executable, "-c", check], env=env, check=True)

    def run(*arguments):
        (line,) = json_lines(*arguments, env=env)
        return line

    counted = run("perft", "nim", 10, "-o", "coins=30", "--kernel")
    assert (counted["nodes"], counted["kernel"]) == (3**10, True)
    found = run("analyse", "nim", "-o", "coins=30", "--agent", "engine:depth=30")
    assert (found["move"], found["exact"]) == ("2", True)
    assert run("analyse", "nim", "--agent", "mcts:simulations=5000", "--seed", 1)["move"] == "2"
