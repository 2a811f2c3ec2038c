from pathlib import Path

import pytest

from plyground_clients.tournament.submissions import read_folder
from tests.clients.tournament.classroom import SOUND, hand_in

HELPER = "def pick(moves):\n    return moves[0]\n"
USER = "from tools import pick\ndef choose(turn):\n    return pick(turn.legal)\n"


@pytest.mark.parametrize(
    ("files", "bots"),
    [
        ({"b.py": SOUND, "A (2).PY": SOUND, "README.md": ""}, {"A (2)": "A (2).PY", "b": "b.py"}),
        ({"ann.py": USER, "tools.py": HELPER}, {"ann": "ann.py"}),
        ({"ann.py": USER, "tools/__init__.py": HELPER}, {"ann": "ann.py"}),
        ({"a.py": SOUND, "b.py": "from a import choose"}, {"a": "a.py", "b": "b.py"}),
        (
            {"ann/x.py": USER, "ann/tools.py": HELPER, "ann/test_x.py": "import x"},
            {"ann": "ann/x.py"},
        ),
        ({"ann/old.py": SOUND, "ann/bot.py": "def choose(:"}, {"ann": "ann/bot.py"}),
        ({"ann/base.py": SOUND, "ann/x.py": "import base\n" + SOUND}, {"ann": "ann/x.py"}),
        ({"ann/hw3/x.py": SOUND, "ann/hw3/old/x.py": SOUND}, {"ann": "ann/hw3/x.py"}),
        (
            {"ann/x.py": SOUND, "ann/env/pyvenv.cfg": "", "ann/env/bot.py": SOUND},
            {"ann": "ann/x.py"},
        ),
        ({"a.py": SOUND, "._a.py": b"\0\5", "__MACOSX/a.py": "", ".git/x.py": ""}, {"a": "a.py"}),
    ],
)
def test_bots_are_told_from_helpers_and_clutter(tmp_path, files, bots):
    entrants, left_out = read_folder(hand_in(tmp_path, files))
    assert {each.name: Path(each.agent) for each in entrants} == {
        name: tmp_path.resolve() / file for name, file in bots.items()
    }
    assert left_out == []


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"ann/v1.py": SOUND, "ann/v2.py": SOUND}, "(v1.py, v2.py); call that one bot.py"),
        ({"ann/essay.pdf": ""}, "no .py file"),
        ({"ann.zip": ""}, "unpack it"),
        ({"ann.ipynb": ""}, "export it"),
        ({"ann.py.txt": SOUND}, "must end in .py"),
    ],
)
def test_what_cannot_be_a_bot_is_reported(tmp_path, files, reason):
    entrants, (left_out,) = read_folder(hand_in(tmp_path, files))
    assert entrants == []
    assert left_out.name.startswith("ann")
    assert reason in left_out.reason
