"""The fields that the commands print with `--json`, a line for each.

history: result.reason      a field of some line, and the path that leads to it
"""

import gzip
import shlex
import tempfile
from pathlib import Path

from tests.harness import ServerProcess, json_lines
from tests.promises import RECORDED

#: Maps whose keys come from the data.
_KEYED = {"against", "assignment", "by_game", "centre", "coefficients", "counters", "moves"}
_KEYED |= {"options", "silhouettes", "tags", "view"}
_TABLE = "x,y\n" + "".join(f"{x},{x * x % 7}\n" for x in range(12))
_FILES = {"table.csv": _TABLE, "map.col": "p edge 3 2\ne 1 2\ne 2 3\n", "exams.stu": "1 2\n2 3\n"}
_ALONE = [
    "analyse tictactoe --agent alphabeta:depth=2",
    "exploitability kuhn --agent random",
    "perft tictactoe 2 --divide",
    "plugins",
    "solve colouring map.col",
    "solve cryptarithm TO+GO=OUT",
    "solve kmeans table.csv -o k=2",
    'solve nash \'{"row": [[3,0],[5,1]], "column": [[3,5],[0,1]]}\'',
    "solve queens 4",
    "solve regression table.csv -o target=y",
    "solve sliding '2 8 1 / 4 6 7 / 3 0 5'",
    f"solve sudoku {'0' * 81}",
    "solve timetable exams.stu",
]
#: On the first format's database, in this order. ID is a rated match.
_STORED = [
    "history",
    "history --player ann --totals",
    "ratings tictactoe",
    "review ID",
    "explore tictactoe",
    "report ann",
    "export ID --out one.jsonl",
    "import one.jsonl",
    "tournament list",
    "admin list",
    "admin add gus",
    "admin tokens gus",
    "match tictactoe random random --games 2 --seed 1",
    "tournament tictactoe random minimax:depth=1 --games 2",
    "prune --all --dry-run",
]


def fields():
    with tempfile.TemporaryDirectory() as folder:
        for name, text in _FILES.items():
            Path(folder, name).write_text(text)
        for line in _ALONE:
            yield from _printed(shlex.split(line), folder)
        path = Path(folder, "club.db")
        path.write_bytes(gzip.decompress((RECORDED / "format-0001/database.gz").read_bytes()))
        with ServerProcess(path):
            match = json_lines("history", "--rated", "--db", path)[0]["match"]
            for line in _STORED:
                yield from _printed([*line.replace("ID", match).split(), "--db", path], folder)


def _printed(words, folder):
    name = " ".join(words[: 1 + (words[0] in ("admin", "solve") or words[1:2] == ["list"])])
    lines = json_lines(*words, cwd=folder)
    assert lines, f"{name} printed nothing"
    return (f"{name}: {path}" for path in _paths(lines))


def _paths(value, prefix=""):
    if isinstance(value, list):
        for each in value:
            yield from _paths(each, prefix)
    elif isinstance(value, dict):
        for key, each in value.items():
            yield prefix + key
            if key not in _KEYED:
                yield from _paths(each, f"{prefix}{key}.")
