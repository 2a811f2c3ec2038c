"""What holds for every command: its help, its answer to a slip, and its line in the manual."""

import re
import shlex
import sys
from collections import defaultdict
from functools import cache

import pytest

from plyground import registry
from plyground.cli import main
from plyground.cli.overview import BUNDLED
from plyground.cli.pages import flags_of
from plyground.cli.running import build, find
from tests.harness import ROOT, ServerProcess

LINES = {name: line for lines in BUNDLED.values() for name, line in lines.items()}
PAGE = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
built = cache(build)


def walk():
    """The words that name each command and subcommand, and what they name."""
    for name in LINES:
        top = find(name, built(name), [])
        yield name, top.command
        yield from ((f"{name} {word}", each) for word, each in top.subcommands.items())


COMMANDS = dict(walk())


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs a line in this process, and gives its exit status and all that it printed."""

    def run(line):
        monkeypatch.setattr(sys, "argv", ["plyground", *shlex.split(line)])
        status = 0
        try:
            main()
        except SystemExit as stop:
            status = stop.code
        return status, "".join(capsys.readouterr())

    return run


def parse(example):
    """Read a command line without running it, and return the words that name its command."""
    program, name, *arguments = shlex.split(example)
    assert program == "plyground"
    target = find(name, built(name), arguments)
    assert not hasattr(target.command, "commands")
    target.command.make_context(name, [*target.own])
    return target.name.removeprefix("plyground ")


def test_the_overview_has_every_bundled_command(run):
    plugins = registry.plugins("command")
    assert set(LINES) == {each.name for each in plugins if each.distribution == "plyground"}
    status, shown = run("--help")
    assert status == 0 and all(f"\n  {name}  " in shown for name in LINES)


@pytest.mark.parametrize("words", COMMANDS)
def test_help_explains_everything_and_has_examples_that_parse(run, words):
    status, shown = run(f"{words} --help")
    assert status == 0 and shown.startswith(f"Usage: plyground {words} ")
    assert not re.search(r"<\w+|\[x|\[default|\[required|\x08", shown)
    for each in COMMANDS[words].params:
        assert each.hidden or (each.help and all(o in shown for o in each.opts if o[0] == "-"))
    assert all(each.is_flag or each.metavar for each in flags_of(COMMANDS[words]))
    examples = shown.partition("\nExamples:\n")[2].splitlines()
    assert any(f"{named} ".startswith(f"{words} ") for named in [*map(parse, examples)])


def test_a_flag_has_one_shape_in_every_command():
    shapes = defaultdict(set)
    for command in COMMANDS.values():
        for each in flags_of(command):
            shapes[each.opts[0]].add(None if each.is_flag else each.metavar)
    # `play --watch` names the match to watch.
    assert {flag for flag, found in shapes.items() if len(found) > 1} == {"--watch"}


@pytest.mark.parametrize("words", COMMANDS)
def test_a_misspelt_command_or_flag_suggests_the_nearest(run, words):
    *_, last = words.split()
    assert f"did you mean '{last}'?" in run(words + last[-1])[1]
    for flag in (each.opts[0] for each in flags_of(COMMANDS[words])[-2:]):
        for slip in (flag + flag[-1], flag + flag[-1] + "=1"):
            said = f"error: unknown flag '{slip.removesuffix('=1')}'; did you mean '{flag}'?\n"
            assert run(f"{words} {slip}") == (2, said)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("match pig a b -games 2", "unknown flag '-games'; did you mean '--games'?"),
        ("match pig a b --games 0", "'--games': it must be at least 1; see plyground match --help"),
        ("match pig a b --games many", "'--games': it must be a whole number; see"),
        ("match pig a b --games", "flag '--games' needs a value"),
        ("perft pig 1 2", "there are too many arguments (2)"),
        ("tournament pig a --move-time nan", "invalid value for '--move-time'"),
        ("--db club.db history", "name the command before its flags"),
        ("admin --db club.db list", "name the command before its flags"),
        ("tournament --db club.db show ID", "name the command before its flags"),
    ],
)
def test_a_line_that_cannot_be_read_is_told_why(run, line, message):
    status, said = run(line)
    assert status and message in said and said.count("\n") == 1


@pytest.mark.parametrize("line", ["solve sudoku -", "import - --format jsonl"])
def test_a_closed_standard_input_is_one_error(run, monkeypatch, line):
    monkeypatch.setattr(sys, "stdin", None)
    status, said = run(line)
    assert status == 1 and said.endswith("standard input, which is closed\n")


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("club") / "club.db") as server:
        yield server


SLIPS = {
    "othello": [
        *(f"{name} otello" for name in ("analyse", "bot", "exploitability", "explore", "ratings")),
        *(f"{name} --game otello" for name in ("export", "history", "prune", "report ada")),
        *("history --json --game otello", "import x.obf --game otello", "match otello a b"),
        *("perft otello 1", "play otello --terminal", "review --analyse --game otello"),
        *("tournament otello", "tournament otello random random"),
    ],
    "random": [
        *(f"{name} kuhn --agent radnom" for name in ("analyse", "bot", "exploitability")),
        *("bot all --agent radnom", "match kuhn random radnom", "play kuhn --terminal --vs radnom"),
    ],
    "hands": [
        *(f"{name} kuhn -o hnads=1" for name in ("analyse", "bot", "exploitability", "explore")),
        *(f"{name} kuhn -o hnads=1" for name in ("play --terminal", "ratings", "tournament")),
        *("match kuhn a b -o hnads=1", "perft kuhn 1 -o hnads=1"),
    ],
    "depth": ["analyse tictactoe --agent minimax:dpeth=1"],
    "queens": ["solve queen 4"],
    "backtracking": ["solve queens 4 --solver backtrack"],
    "colours": ["solve colouring map -o colors=3"],
    "resign": ["history --json --ending resing", "explore tictactoe --ending resing"],
    "agent": ["new agnet mine"],
}


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        *((line, meant) for meant, lines in SLIPS.items() for line in lines),
        pytest.param("styles otello", "othello", marks=pytest.mark.slow),
        pytest.param("tournament kuhn random radnom", "random", marks=pytest.mark.slow),
    ],
)
def test_a_misspelt_name_suggests_the_nearest(run, club, line, meant):
    if any("--db" in each.opts for each in COMMANDS[line.split()[0]].params):
        line += f" --db {shlex.quote(str(club.db))}"
    status, said = run(line)
    assert status == 1 and said.endswith(f"did you mean '{meant}'?\n")


def test_the_manual_has_every_command_with_its_line_and_an_example():
    rows = re.findall(r"^\| \[`(\w+)`\]\(.+?\) \| (.+) \| `(.+)` \|$", PAGE, re.MULTILINE)
    assert [(name, line) for name, line, _ in rows] == list(LINES.items())
    assert [parse(example).split()[0] for *_, example in rows] == list(LINES)


def test_the_manual_says_which_commands_take_each_shared_flag():
    rows = re.findall(r"^\| `(-[-\w]+).* \| (.+) \|$", PAGE, re.MULTILINE)
    assert {"--server", "--db", "--json", "-o"} <= dict(rows).keys()
    for flag, takers in rows:
        named = set(re.findall(r"`(\w+)`", takers))
        taking = {
            words.split()[0]
            for words, command in COMMANDS.items()
            if any(flag in each.opts for each in flags_of(command))
        }
        assert taking == (set(LINES) - named if takers.startswith("All but") else named), flag


def test_the_manual_has_every_variable_that_is_read():
    sources = (p for f in ("plyground", "clients", "plugins") for p in (ROOT / f).rglob("*.py"))
    texts = (path.read_text(encoding="utf-8") for path in sources)
    read = {name for text in texts for name in re.findall(r'"(PLYGROUND_[A-Z]+)"', text)}
    assert set(re.findall(r"^\| `(PLYGROUND_\w+)`", PAGE, re.MULTILINE)) == read
