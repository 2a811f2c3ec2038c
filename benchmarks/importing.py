"""Games a second through `plyground import`, from its start to its exit, into a new database.

    ./run bench importing [--games 3000]

The games are random, of 50 or 60 moves. The peer is the same file read with nothing stored.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from plyground import Player, Source, load_game
from plyground._common.jsonl import JsonLines
from plyground.protocol import Played
from plyground.records import GameRecord

GOAL = 500
PLIES = {"checkers": 50, "othello": 60}


def random_game(name: str, rng: Random) -> GameRecord:
    game = load_game(name)
    state, moves = game.start(), []
    while len(moves) < PLIES[name] and (movers := game.movers(state)):
        move = rng.choice(game.moves(state, movers[0]))
        moves.append(Played(movers[0], move))
        state = game.play(state, movers[0], move)
    players = Player(f"a{rng.randrange(100)}"), Player(f"b{rng.randrange(100)}")
    return GameRecord(game=name, version=game.version, players=players, moves=tuple(moves))


def seconds_to_import(path: Path, count: int) -> float:
    command = [sys.executable, "-P", "-m", "plyground", "import", path, "--db", f"{path}.db"]
    started = time.perf_counter()
    done = subprocess.run([*command, "--json"], stdout=subprocess.PIPE, check=True)
    if (added := json.loads(done.stdout)["added"]) != count:
        sys.exit(f"{path.name}: {added} of {count} games were added")
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=3000)
    count, rng, missed = max(1, parser.parse_args().games), Random(1), False
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name in PLIES:
            records = [random_game(name, rng) for _ in range(count)]
            for kind in load_game(name).formats()[0], JsonLines():
                path = Path(folder, name + kind.endings[0])
                path.write_text("".join(map(kind.write, records)), encoding="utf-8")
                started = time.perf_counter()
                list(kind.read(Source(path.read_bytes(), path.name), lambda _: None))
                reading, whole = time.perf_counter() - started, seconds_to_import(path, count)
                print(
                    f"{path.name}: {count / whole:.0f} games/s, in {whole / reading:.1f} times"
                    f" as long as reading alone; the goal is {GOAL}"
                )
                missed |= count / whole < GOAL
    sys.exit(missed)


if __name__ == "__main__":
    main()
