"""1,000 games of `random` against `random` at Othello, as a tournament and as a match.

    ./run bench tournament [--games 1000] [--clock 10+0.1] [--only tournament]

Each command runs as a user would type it, with a fresh database, and every move is synced to disk.
The peer is the same games in one process, with no server.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from random import Random

import psutil

from plyground import Connection, Playthrough, load_agent, load_game
from plyground.address import Local
from plyground.home import cache_folder
from plyground.protocol import Tally

PLYGROUND = [sys.executable, "-P", "-m", "plyground"]


def bare_seconds(games: int) -> float:
    game, rng, began = load_game("othello"), Random(1), time.process_time()
    for _ in range(games):
        Playthrough(game).finish([load_agent("random", game)] * 2, rng)
    return time.process_time() - began


def measure(command: str, flags: list[str]) -> tuple[float, float, float, int]:
    """Seconds on the wall, CPU seconds of the client and the server, and games played out."""
    # Not in the system's temporary folder, which may be memory and make syncing free.
    with tempfile.TemporaryDirectory(dir=cache_folder()) as folder:
        os.environ["PLYGROUND_HOME"], local = folder, Local.parse(f"{folder}/bench.db")
        began, before = time.monotonic(), sum(os.times()[2:4])
        serve = [*PLYGROUND, "serve", "--port=0", f"--db={local}"]
        quiet = os.environ | {"PLYGROUND_LOG_LEVEL": "warning"}
        with subprocess.Popen(serve, stdout=subprocess.PIPE, env=quiet) as server:
            try:
                server.stdout.readline()
                play = [command, "othello", "random", "random", f"--db={local}", "--json", *flags]
                subprocess.run([*PLYGROUND, *play], stdout=subprocess.DEVNULL, check=True)
                wall, client = time.monotonic() - began, sum(os.times()[2:4]) - before
                cpu = sum(psutil.Process(server.pid).cpu_times()[:2])
                with Connection(local) as me:
                    (score,) = me.call(Tally(ending="rules")).games
            finally:
                server.terminate()
    return wall, client, cpu, score.wins + score.draws + score.losses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--clock", default="10+0.1", help="or none, for the commands' defaults")
    parser.add_argument("--only", choices=["tournament", "match"])
    arguments = parser.parse_args()
    cache_folder().mkdir(parents=True, exist_ok=True)
    os.environ["PLYGROUND_CACHE"] = str(cache_folder())
    flags = [f"--games={arguments.games}"]
    flags += [] if arguments.clock == "none" else [f"--clock={arguments.clock}"]
    bare = bare_seconds(arguments.games)
    print(f"With no server, the games take {bare:.1f} CPU seconds.")
    print("command     wall s  client CPU s  server CPU s  times bare  played out", flush=True)
    for command in [arguments.only] if arguments.only else ["tournament", "match"]:
        wall, client, server, played = measure(command, flags)
        ratio = (client + server) / bare
        print(f"{command:<10}{wall:>8.1f}{client:>14.1f}{server:>14.1f}{ratio:>12.1f}{played:>12}")


if __name__ == "__main__":
    main()
