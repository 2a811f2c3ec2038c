import sys

import pytest

from plyground import BadInput, load_agent
from plyground.scripts import load_function, split_script
from tests.plugins.agents.toys import Heap
from tests.plugins.agents.turns import turn_after

CLASS = """
from plyground import Agent

class Mine(Agent):
    index: int = 0

    def choose(self, turn):
        return turn.legal[self.index]
"""


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))

    def write(source, name="bot.py"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(source)
        return str(path)

    return write


def move(spec):
    return load_agent(spec, Heap()).choose(turn_after(Heap()))


@pytest.mark.parametrize(
    "source",
    [
        "def helper(): ...\ndef choose(turn, index=0): return turn.legal[index]",
        "from os.path import join\ndef anything(turn, index=0): return turn.legal[index]",
        CLASS,
    ],
    ids=["choose", "only function", "class"],
)
def test_a_file_is_an_agent_with_options(write, source):
    path = write(source)
    assert (move(path), move(f"{path}:index=1")) == ("1", "2")


def test_files_of_one_name_stay_apart(write):
    paths = [write(f"def choose(turn): return '{n}'", f"{n}/bot.py") for n in (1, 2)]
    assert [move(path) for path in paths] == ["1", "2"]


def test_a_file_may_import_its_neighbour(write):
    write("ANSWER = 42", "neighbour_of_a_script.py")
    path = write("from neighbour_of_a_script import ANSWER\ndef evaluate(): return ANSWER")
    assert load_function(path, "evaluate")() == 42


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def a(turn): ...\ndef b(turn): ...", "must define a function called choose"),
        ("def choose(): ...", "cannot call its function with a turn"),
        ("x = 1\n1 / 0", "line 2: ZeroDivisionError"),
        ("def choose(:", "SyntaxError"),
        ("raise SystemExit(3)", "SystemExit"),
    ],
)
def test_an_unusable_file_is_explained(write, source, message):
    with pytest.raises(BadInput, match=message):
        move(write(source))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(BadInput, match=r"there is no file .*gone\.py"):
        move(str(tmp_path / "gone.py"))


@pytest.mark.parametrize(
    ("spec", "parts"),
    [
        ("./bot.py", ("./bot.py", "")),
        (r"C:\bots\bot.py:depth=3", (r"C:\bots\bot.py", "depth=3")),
        ("minimax:eval=./myeval.py", None),
    ],
)
def test_a_path_is_told_from_a_name(spec, parts):
    assert split_script(spec) == parts


@pytest.mark.parametrize(
    ("spec", "meant"),
    [("mybto.py", r"mybot\.py"), ("mybot", r"mybot\.py"), ("mybot.py:dept=2", "depth")],
)
def test_a_slip_in_a_files_name_or_option_gets_a_suggestion(
    write, monkeypatch, tmp_path, spec, meant
):
    write("def choose(turn, depth=1): ...", "mybot.py")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(BadInput, match=f"did you mean .*{meant}"):
        load_agent(spec, Heap())
