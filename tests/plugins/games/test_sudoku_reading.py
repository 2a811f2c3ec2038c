import json

import pytest

from plyground import BadInput, Source, load_problem
from plyground_plugins.games.sudoku.grid import Answer
from tests.harness import plyground

PROBLEM = load_problem("sudoku")
#: Its first and fifth rows have no clues.
PUZZLE = ".............54.1.....6.8.....2...5..............7.9..2....15...35.4.18.6.4..8.9."
ROWS = [PUZZLE[at : at + 9] for at in range(0, 81, 9)]
FULL = "123456789456789123789123456234567891567891234891234567345678912678912345912345678"


def grid(between="", blank=".", before="", after=""):
    rows = (between.join(blank if mark == "." else mark for mark in row) for row in ROWS)
    return "".join(f"{before}{row}{after}\n" for row in rows)


def boxed(rule, bar="|", blank="."):
    rows = [bar.join([row[:3], row[3:6], row[6:]]).replace(".", blank) for row in ROWS]
    return "\n".join([rule, *rows[:3], rule, *rows[3:6], rule, *rows[6:], rule, ""])


def labelled(labels, between):
    rows = grid(between, "0").splitlines()
    return "".join(f"{label}{between}{row}\n" for label, row in zip(labels, rows, strict=True))


def read(text, encoding="utf-8"):
    return [*PROBLEM.read(Source(text.encode(encoding)))]


LAYOUTS = {
    **{f"blank {mark}": PUZZLE.replace(".", mark) + "\n" for mark in ".0_-*xX? "},
    **{f"rows with {mark}": grid(blank=mark) for mark in ".0_-*x "},
    **{f"parted by {mark!r}": grid(mark, "0") for mark in [" ", ",", ";", "\t", ", ", "|"]},
    **{f"empty fields {mark!r}": grid(mark, "") for mark in ",;\t"},
    "spaced dashes": grid(" ", "-"),
    "quoted": grid('","', "", '"', '"'),
    "spare columns": grid(",", "", after=",,"),
    "floats": grid(".0,", "0", after=".0"),
    "markdown": grid(" | ", " ", "| ", " |"),
    "bars": boxed("-----------"),
    "crosses": boxed("---+---+---"),
    "dashes for both": boxed("---+---+---", blank="-"),
    "framed": boxed("*-----------*"),
    "dotted frame": boxed(".---.---.---."),
    "box drawing": boxed("───┼───┼───", "│"),
    "gaps": boxed("", " "),
    "title": f"Grid 01\n{grid()}",
    "numbered": f"12\n{grid()}",
    "dated": f"2024-01-05\n{grid()}",
    "comments": f"# 17 clues, 1 solution\n// 123456789\n{grid(after='  # a row')}",
    "sections": f"[Puzzle]\n{grid()}[State]\n{grid()}[Notes]\n",
    "lettered": ",A,B,C,D,E,F,G,H,I\n" + labelled("ABCDEFGHI", ","),
    "indexed": ",0,1,2,3,4,5,6,7,8\n" + labelled("012345678", ","),
    "numbers round it": "1 2 3 4 5 6 7 8 9\n" + labelled("123456789", " "),
    "named and rated": f"puzzle-7 {PUZZLE} ED=9.1/1.2/1.2\n",
    "solution first": f"id,solution,puzzle\n1,{FULL},{PUZZLE}\n",
    "slashes": "/".join(ROWS) + "\n",
    "81 fields": ",".join(PUZZLE.replace(".", "0")) + "\n",
    "json": json.dumps([[int(mark) for mark in row.replace(".", "0")] for row in ROWS]) + "\n",
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_a_layout_reads_the_same_once_or_twice_and_from_windows(text):
    assert read(text) == [PUZZLE]
    assert read(f"{text}\n{text}".replace("\n", "\r\n"), "utf-8-sig") == [PUZZLE] * 2


def test_what_the_solver_prints_can_be_read_again():
    assert read(PROBLEM.text(FULL, Answer((FULL,), True))) == [FULL]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Just words", "no Sudoku here"),
        (f"{PUZZLE}\n{PUZZLE[1:]}", "line 2: a puzzle has 81 cells, and this has 80"),
        (f"{PUZZLE}\n{PUZZLE[:25]}\n{PUZZLE}", "line 2: .* this has 25"),
        (f"{PUZZLE}.,{FULL}", "line 1: .* this has 82"),
        (PUZZLE.replace("7", "q"), "line 1: 'q' is neither"),
        (grid().replace("7", "q"), "line 6: 'q' is neither"),
        (grid().replace("7", ""), "line 6: a row has 9 cells, and this has 8"),
        (grid(",", "").replace("7,", ""), "line 6: a row has 9 cells, and this has 8"),
        ("Grid 1\n" + "\n".join(ROWS[1:]) + f"\nGrid 2\n{grid()}", "line 2: .* 9 rows.* has 8"),
        (f"Title\n{grid().replace('7', '9')}", "line 7: .*row 6 has 9 twice, at r6c5 and r6c7"),
        (f"Title\n6{PUZZLE[1:]}", "line 2: .*column 1 has 6 twice"),
        ("puzzle\n4.3E+78", "line 2: a spreadsheet has rounded"),
    ],
)
def test_a_fault_is_told_with_its_line_and_cause(text, message):
    with pytest.raises(BadInput, match=message):
        read(text)


def test_contradictory_clues_are_told_but_do_not_stop_the_rest_of_a_collection():
    text, words = f"{FULL}\n6{PUZZLE[1:]}\n{FULL}", ["--solver", "backtracking", "--json"]
    done = plyground("solve", "sudoku", "-", *words, stdin=text, check=False)
    rows = [*map(json.loads, done.stdout.splitlines())]
    assert [row["solutions"] for row in rows] == ["one", "none", "one"]
    flaw = "line 2: the clues contradict each other: column 1 has 6 twice"
    assert done.returncode == 1 and flaw in done.stderr and flaw in rows[1]["reason"]
