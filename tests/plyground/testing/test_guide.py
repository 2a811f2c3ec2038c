import re
import runpy
from random import Random

from plyground import Playthrough, load_agent
from plyground.theme import THEMES
from tests.harness import ROOT

GUIDE = (ROOT / "docs" / "writing-a-game.md").read_text(encoding="utf-8")


def test_the_guides_example_passes_its_own_tests_and_can_be_searched(tmp_path, monkeypatch):
    for source, name in re.findall(r"```python\n(# (\w+\.py)\n.*?)```", GUIDE, re.DOTALL):
        (tmp_path / name).write_text(source, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    example = runpy.run_path(tmp_path / "test_nim.py")
    example["test_nim_keeps_the_contract"]()

    game = example["Nim"]()
    agents = [load_agent("alphabeta:depth=20", game), load_agent("random", game)]
    assert Playthrough(game).finish(agents, Random(0)) == [1, 0]


def test_the_guide_lists_every_colour_role():
    assert {role for role in THEMES["light"] if f"`{role}`" not in GUIDE} == set()
