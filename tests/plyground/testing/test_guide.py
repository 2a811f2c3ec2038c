import re

import pytest

import plyground
from plyground.theme import THEMES
from plyground_clients.commands.new import new
from tests.harness import ROOT

GUIDE = (ROOT / "docs/writing-a-plugin.md").read_text(encoding="utf-8")
CONTRACT = (ROOT / "docs/game-contract.md").read_text(encoding="utf-8")


def test_the_guides_game_is_the_one_that_its_command_makes(tmp_path, monkeypatch):
    """`tests/installing` installs that project, tests it and plays it."""
    monkeypatch.chdir(tmp_path)
    new(*re.search(r"```sh\nplyground new (\w+) (\w+)", GUIDE).groups())
    (shown,) = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
    assert shown == (tmp_path / "nim/src/plyground_nim/game.py").read_text(encoding="utf-8")


def test_the_contract_lists_every_colour_role():
    assert {role for role in THEMES["light"] if f"`{role}`" not in CONTRACT} == set()


@pytest.mark.parametrize(
    "part", ["Rect", "Disc", "Polygon", "Line", "Text", "Grid", "Sprite", "Card", "Spot", "Action"]
)
def test_the_contract_gives_the_arguments_of_a_part_in_their_order(part):
    listed = re.findall(r"\w+", re.search(rf"^\| `{part}` \| `(.*?)`", CONTRACT, re.MULTILINE)[1])
    assert listed == list(getattr(plyground, part).__match_args__)
