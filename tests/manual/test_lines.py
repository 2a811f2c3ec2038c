"""The manual's command lines. All are read as the program reads them, and most are run."""

import os
import re
import shlex
import shutil
import subprocess
from contextlib import ExitStack
from itertools import pairwise

import pytest

from plyground.cli.overview import BUNDLED
from tests.harness import (
    PATIENCE,
    PLYGROUND,
    ROOT,
    ServerProcess,
    eventually,
    json_lines,
    plyground,
)
from tests.manual import props
from tests.manual.reading import blocks, lines
from tests.test_commands import COMMANDS, parse

#: These only name a command, as a sentence does.
NAMES = {"plyground", "plyground admin …", "plyground COMMAND --help"}
NAMES |= {f"plyground {words}" for words in COMMANDS} - {
    f"plyground {words}" for words in ("history", "play", "plugins")
}
LINES = [line for line in lines("plyground") if str(line) not in NAMES]
NOT_RUN = {
    r"^figures:": "it is a measurement",
    r"\b(GAME|FILE|INPUT|NAME|URL)\b": "it is a pattern",
    r" serve ": "it listens beyond this machine until it is stopped",
    r"postgresql://": "it needs that machine; the tests of storage have a real one",
    r"--server ADDRESS|--open": "it needs the server that its page starts",
    r" play .*--server| bot ": "it waits for somebody else",
    r" tournament \w+ ID": "it needs a tournament, as in the test of a live class",
    r"--sprt|match go |--as greedy": "it takes minutes",
    r"(play|perft|analyse) nim": "it needs the project that the tests of the guides install",
}
RUN = [e for e in LINES if not any(re.search(why, f"{e.page}: {e}") for why in NOT_RUN)]
#: Added to a line that has the first word, so that it ends soon and asks nothing.
BRISK = {"art": ["--time", "0.5"], "prune": ["--yes"]}


@pytest.mark.parametrize("line", LINES, ids=str)
def test_a_line_is_one_that_the_program_reads(line):
    if line.words[1:] == ("--help",):
        assert all(name in plyground("--help").stdout for name in next(iter(BUNDLED.values())))
    else:
        words = ["1" if word in ("N", "DEPTH") else word for word in line.words]
        assert parse(shlex.join(words)).split()[0] == words[1]


@pytest.mark.parametrize("line", lines("./run", "python", "pytest"), ids=str)
def test_a_script_exists_and_has_the_flags_that_it_is_given(line):
    paths = [ROOT / word for word in line.words if word.endswith(".py")]
    if line.words[1:2] == ("bench",) and line.words[2] != "NAME":
        paths.append(ROOT / f"benchmarks/{line.words[2]}.py")
    elif line.words[1:2] == ("test",) or line.words[0] == "pytest":
        paths.append(ROOT / "tests/conftest.py")
    else:
        assert line.words[0] != "./run" or line.words[1:] in [(), ("lint",), ("bench", "NAME")]
    source = "".join(path.read_text(encoding="utf-8") for path in paths)
    assert [word for word in line.words if word[:2] == "--" and f'"{word}"' not in source] == []


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """The local server, which stands for HOST too. `match` is a game of ada's."""
    home = tmp_path_factory.mktemp("home")
    env = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY")}
    env |= {"PLYGROUND_HOME": str(home), "PLYGROUND_DB": str(home / "plyground.db")}
    with ServerProcess(home / "plyground.db", env=env) as server:
        (added,) = json_lines("import", "-", stdin=props.archive(), env=env)
        server.match = added["matches"][0]
        plyground("play", "tictactoe", "--vs", "human", "--name", "ada", "--name", "bob", env=env)
        flags = ["--name", "ada", "--server", server.address]
        plyground("account", "password", *flags, stdin="open sesame\n", env=env)
        yield server


def localised(words, server, key):
    """The same arguments for this machine, and with few games."""
    put = {"--server": server.address, "--games": "2"}
    same = {"ID": key, "/var/backups/club/": "backups/", "/submissions": "submissions"}
    same["/results/marks.csv"] = "marks.csv"
    own = [put.get(flag) or same.get(word, word) for flag, word in pairwise(words)]
    return own + [extra for word in BRISK if word in words for extra in BRISK[word]]


def steady(text):
    """Its lines, without the times."""
    return re.sub(r"(?m)\d+\.\d+( s| *$)(?<!-\d\.\d\d)", "", text).splitlines()


@pytest.mark.slow
@pytest.mark.parametrize("line", RUN, ids=str)
def test_a_line_runs_and_prints_what_is_shown(line, club, tmp_path):
    for program in re.findall(r"cmd=([\w-]+)", str(line)):
        if not shutil.which(program, path=f"{os.environ['PATH']}:/usr/games"):
            pytest.skip(f"{program} is not installed")
    props.lay_out(tmp_path, line.words)
    done = plyground(
        *localised(line.words, club, club.match),
        stdin="open sesame\n" if "account" in line.words else line.typed,
        cwd=tmp_path,
        env=None if "restore" in line.words else club.env,  # it needs a database with no server
    )
    printed = iter(steady(done.stdout))
    assert [e for e in steady(line.printed) if e.strip() != "..." and e not in printed] == []


@pytest.mark.slow
def test_a_live_class_ends_with_its_marks(server, tmp_path):
    text = "".join(text for _, text in blocks("", "tournaments")[-3:])
    announce, enter, show, start, follow = (
        shlex.split(line, comments=True) for line in text.splitlines()
    )
    props.lay_out(tmp_path, ())

    def run(words, key=None):
        return plyground(*localised(words, server, key), cwd=tmp_path).stdout

    key = re.search(r"\((\w+)\)", run(announce))[1]
    with ExitStack() as students:
        for name in ("ada", "bob"):
            words = localised([name if word == "ada" else word for word in enter], server, key)
            bot = students.enter_context(subprocess.Popen([*PLYGROUND, *words], cwd=tmp_path))
            students.callback(bot.kill)
        eventually(lambda: "2 entered" in run(show, key))
        run(start, key)
        run(follow, key)
        assert bot.wait(PATIENCE) == 0
    marks = (tmp_path / "marks.csv").read_text(encoding="utf-8-sig").splitlines()[1:]
    assert sorted(row.split(",")[1:4:2] for row in marks) == [["ada", "2"], ["bob", "2"]]
