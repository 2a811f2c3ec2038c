"""The files and stored matches that the manual's commands speak of."""

import json
import shutil
from random import Random

from PIL import Image

from plyground import Playthrough, load_game
from tests.harness import ROOT, plyground
from tests.manual.reading import blocks

BOT = blocks("python", "bots")[0][1]
TEXTS = {
    **dict.fromkeys(["mybot.py", "new.py", "old.py", "submissions/ann.py"], BOT),
    "submissions/bob.py": BOT,
    "submissions/typo.py": "def choose(turn)\n",
    "myeval.py": blocks("python", "agents")[0][1],
    "hop.js": blocks("js", "runner")[0][1],
    "enrolments.csv": blocks("csv", "constraints")[0][1],
    "evening.csv": blocks("console", "solvers")[1][1].split("$ ")[1].partition("\n")[2],
    "club.toml": 'db = "club.db"\n',
    "class.csv": "name\ncleo\ndan\n",
    "ballots.pdn": "1. 11-15 23-19\n",
    "tinsley.pdn": '[Black "Tinsley"]\n1. 11-15 23-19 1-0\n',
    "fforum-1-19.obf": f"{'X' * 61}O-- X; g8:+64\n",
    "puzzles.txt": "123456789" + "." * 72,
    "houses.csv": "area,price\n" + "".join(f"{n},{3 * n + n % 4}\n" for n in range(50, 70)),
    "ratings.csv": "user,item,rating\n"
    + "".join(f"u{n // 6},i{n % 6},{1 + n * n % 5}\n" for n in range(120)),
}


def wthor(path):
    """A header that counts one game, and that game."""
    header = bytes([19, 84, 1, 1, 1, 0, 0, 0, 0, 0, 0xC0, 7, 8, 0, 0, 0])
    path.write_bytes(header + bytes([0, 0, 1, 0, 2, 0, 33, 33, 56, 64]).ljust(68, b"\0"))


def picture(path):
    Image.radial_gradient("L").resize((24, 24)).save(path)


def drawing(path):
    plyground("solve", "art", "sunset", "--time", 0.2, "-o", f"out={path}")


def database(path):
    plyground("import", path.with_name("tinsley.pdn"), "--db", path)


def backup(path):
    database(source := path.with_name("source.db"))
    plyground("backup", path, "--db", source)


MAKERS = {
    "WTH_1984.wtb": wthor,
    "cat.jpg": picture,
    "cat.art": drawing,
    "table.jpg": lambda path: shutil.copy(next((ROOT / "plugins").rglob("sample.jpg")), path),
    "club.db": database,
    "class.db": database,
}


def lay_out(folder, words):
    """Put in a folder whatever a command's words name."""
    (folder / "submissions").mkdir()
    shutil.copytree(ROOT / "examples", folder / "examples", ignore=lambda *_: ["connect4"])
    for name, text in TEXTS.items():
        (folder / name).write_text(text, encoding="utf-8")
    for name in MAKERS.keys() & words:
        MAKERS[name](folder / name)
    if "club.toml" in words:
        database(folder / "club.db")
    if "restore" in words:
        backup(folder / "friday.db")


def record(name, players, plies, rng):
    match, moves = Playthrough(game := load_game(name)), []
    while match.movers and len(moves) < plies:
        seat = match.movers[0]
        moves.append({"seat": seat, "move": rng.choice(game.moves(match.state, seat))})
        match.play(**moves[-1])
    result = {"scores": [1, 0], "reason": "recorded"}
    named = [{"name": player} for player in players]
    fields = {"game": name, "version": game.version, "players": named, "moves": moves}
    return json.dumps({**fields, "result": result})


def archive():
    """JSON Lines: two short games of ada's, and enough of Othello to tell styles apart."""
    rng = Random(0)
    own = [record(name, ["ada", "bob"], 4, rng) for name in ("tictactoe", "checkers")]
    others = [record("othello", [f"p{n % 6}", f"p{(n + 1) % 6}"], 20, rng) for n in range(12)]
    return "\n".join(own + others)
