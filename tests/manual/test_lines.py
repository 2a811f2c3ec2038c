"""The manual's command lines. All are read as the program reads them, and most are run."""

import csv
import os
import re
import shlex
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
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
from tests.manual.reading import PAGES, blocks, lines, spans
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
    r" resume ": "it needs an interrupted tournament, as in the tests of that command",
    r"postgresql://|/etc/": "it needs that machine; the tests of storage have a real database",
    r" serve |ADDRESS|--pairs|tournament (\w+ )?ID": "it needs a test of its own, as further down",
    r"match go |--as greedy": "it takes minutes",
    r"(play|perft|analyse) nim": "it needs the project that the tests of the guides install",
}
RUN = [e for e in LINES if not any(re.search(why, f"{e.page}: {e}") for why in NOT_RUN)]
#: Added to a line that has the first word, so that it ends soon and asks nothing.
BRISK = {"art": ["--time", "0.5"], "prune": ["--yes"], "--sprt": ["--games", "4"]}
BRISK |= {"bot": ["--games", "1"]}


@pytest.mark.parametrize("line", LINES, ids=str)
def test_a_line_is_one_that_the_program_reads(line):
    if line.words[1:] == ("--help",):
        assert all(name in plyground("--help").stdout for name in next(iter(BUNDLED.values())))
    else:
        words = ["1" if word in ("N", "DEPTH") else word for word in line.words]
        assert parse(shlex.join(words)).split()[0] == words[1]


def test_every_flag_that_a_sentence_names_exists():
    flags = {o for c in COMMANDS.values() for p in c.params for o in p.opts + p.secondary_opts}
    flags |= {"--all", "--force-reinstall", "--float32"}  # pytest's, pip's and training's
    for page in PAGES:
        codes = [each.content for each in spans(page) if each.type == "code_inline"]
        own = " ".join(code for code in codes if code[0] == "-" or code.split()[0] in COMMANDS)
        assert page.stem == "figures" or set(re.findall(r"--[a-z][\w-]*", own)) <= flags, page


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
    screens = "DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"  # a window would wait to be closed
    env = {k: v for k, v in os.environ.items() if k not in screens}
    env |= {"PLYGROUND_HOME": str(home), "PLYGROUND_DB": str(home / "plyground.db")}
    with ServerProcess(home / "plyground.db", env=env) as server:
        (added,) = json_lines("import", "-", stdin=props.archive(), env=env)
        server.match = added["matches"][0]
        plyground("play", "tictactoe", "--vs", "human", "--name", "ada", "--name", "bob", env=env)
        flags = ["--name", "ada", "--server", server.address]
        plyground("account", "password", *flags, stdin="open sesame\n", env=env)
        yield server


def localised(words, address=None, key=None):
    """The same arguments for this machine, and with few games."""
    put = {"--server": address, "--host": "127.0.0.1", "--web-port": "0", "--games": "2"}
    same = {"ID": key, "/var/backups/club/": "backups/", "/submissions": "submissions"}
    same["/results/marks.csv"] = "marks.csv"
    return [put.get(flag) or same.get(word, word) for flag, word in pairwise(words)]


@contextmanager
def running(*words, **options):
    with subprocess.Popen([*PLYGROUND, *words], text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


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
    words = localised(line.words, club.address, club.match)
    words += [extra for word in BRISK if word in words for extra in BRISK[word]]
    with ExitStack() as others:
        if words[0] in ("bot", "play") and "--server" in words and words[1][0] != "-":
            rival = ["bot", words[1], "--agent", "random", "--server", club.address]
            others.enter_context(running(*rival, env=club.env))
        done = plyground(
            *words,
            stdin="open sesame\n" if "account" in words else line.typed,
            cwd=tmp_path,
            env=None if "restore" in words else club.env,  # it needs a database with no server
        )
    printed = iter(steady(done.stdout))
    assert [e for e in steady(line.printed) if e.strip() != "..." and e not in printed] == []


def shown(page, part):
    """The words of the first line of a page's indented blocks that has some text."""
    texts = (line for _, text in blocks("", page) for line in text.splitlines())
    return shlex.split(next(line for line in texts if part in line), comments=True)


@pytest.mark.slow
def test_the_evenings_server_has_its_pages():
    words = localised(shown("hosting", "serve --host"))
    with running(*words, "--port", "0", stdout=subprocess.PIPE) as server:
        assert server.stdout.readline().startswith("listening on 127.0.0.1:")
        assert server.stdout.readline().startswith("pages at http://127.0.0.1:")


@pytest.mark.slow
def test_an_invited_class_signs_in_and_is_marked(tmp_path):
    props.lay_out(tmp_path, ())
    (tmp_path / "class.csv").write_text("name\nada\nbob\n")
    settings = blocks("toml", "hosting")[0][1].replace("games.example.org", "127.0.0.1")
    (tmp_path / "class.toml").write_text(settings)
    serve = [*localised(shown("hosting", "--config")), "--host", "127.0.0.1"]
    ports = ["--port", "0", "--web-port", "0"]
    with running(*serve, *ports, cwd=tmp_path, stdout=subprocess.PIPE) as server:
        address = next(line for line in server.stdout if "tls://" in line).split()[-1]
        assert address.startswith("tls://127.0.0.1:")
        plyground(*localised(shown("hosting", "admin invite")), cwd=tmp_path)
        (issued,) = tmp_path.glob("*tokens*.csv")
        for row in csv.DictReader(issued.read_text(encoding="utf-8-sig").splitlines()):
            plyground(*localised(shown("hosting", "account login"), address), stdin=row["token"])
        hold_class(tmp_path, "hosting", address, "--db", "class.db")


@pytest.mark.slow
def test_an_open_class_is_marked(server, tmp_path):
    props.lay_out(tmp_path, ())
    hold_class(tmp_path, "tournaments", server.address)


def hold_class(folder, page, address, *local):
    """Follow "A class, live". `local` takes the place of `--server` and `--name`."""

    def run(verb, key):
        words = localised(shown("tournaments", f"tournament {verb} ID"), address, key)
        if local:
            words = [*words[:3], *local, *words[5:] * (verb == "follow")]
        return plyground(*words, cwd=folder).stdout

    announced = plyground(*localised(shown(page, "--pairs"), address), cwd=folder)
    key = re.search(r"\((\w+)\)", announced.stdout)[1]
    with ExitStack() as students:
        for name in ("ada", "bob"):
            words = localised(shown(page, "bot --tournament"), address, key)
            bot = students.enter_context(running(*words, "--name", name, cwd=folder))
        eventually(lambda: "2 entered" in run("show", key))
        run("start", key)
        run("follow", key)
        assert bot.wait(PATIENCE) == 0
    marks = csv.DictReader((folder / "marks.csv").read_text(encoding="utf-8-sig").splitlines())
    assert {row["name"]: row["games"] for row in marks} == {"ada": "2", "bob": "2"}
