"""Moves per CPU-second of the server, beside boardgame.io in the same run.

    ./run bench throughput [--rounds 5] [--seconds 10] [--no-peer]

Both servers host tic-tac-toe for instant random players on loopback, and a new match begins as
each ends. Ours are rated and every move is synced to disk; the peer's are in memory. The peer
needs Node.js and npm.
"""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import psutil

from plyground.home import cache_folder

HERE = Path(__file__).parent
WARM_UP = 3


class Figures(NamedTuple):
    per_cpu_second: float
    per_second: float
    median_ms: float
    p99_ms: float


def measure(serve: list[str], load: list[str], matches: int, seconds: int) -> Figures:
    # Its log is part of its cost, and has a line for every match.
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(serve, text=True, **streams) as server:
        try:
            port = server.stdout.readline().rpartition(":")[2].strip()
            command = [*load, port, str(matches), str(WARM_UP), str(seconds)]
            with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as players:
                process = psutil.Process(server.pid)
                players.stdout.readline()
                before = sum(process.cpu_times()[:2])
                latencies = sorted(json.loads(players.stdout.readline()))
                cpu = sum(process.cpu_times()[:2]) - before
        finally:
            server.terminate()
    moves = len(latencies)
    median, p99 = (latencies[int(moves * share)] * 1000 for share in (0.5, 0.99))
    return Figures(moves / cpu, moves / seconds, median, p99)


def plyground(matches: int, seconds: int) -> Figures:
    # Not in the system's temporary folder, which may be memory and make syncing free.
    with tempfile.TemporaryDirectory(dir=cache_folder()) as folder:
        serve = [sys.executable, "-m", "plyground", "serve", "--port=0", f"--db={folder}/bench.db"]
        return measure(serve, [sys.executable, str(HERE / "support/load.py")], matches, seconds)


def install_peer() -> Callable[[int, int], Figures]:
    npm = shutil.which("npm") or sys.exit("the peer needs Node.js and npm; or pass --no-peer")
    folder = cache_folder() / "boardgame_io"
    shutil.copytree(HERE / "boardgame_io", folder, dirs_exist_ok=True)
    subprocess.run([npm, "install", "--silent", "--ignore-scripts"], cwd=folder, check=True)
    # In production mode it skips its checks for developers.
    serve = ["env", "NODE_ENV=production", "node", str(folder / "server.js")]
    load = ["node", str(folder / "load.js")]
    return lambda matches, seconds: measure(serve, load, matches, seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=int, default=10)
    parser.add_argument("--no-peer", action="store_true")
    arguments = parser.parse_args()
    cache_folder().mkdir(parents=True, exist_ok=True)
    servers = {"plyground": plyground}
    if not arguments.no_peer:
        servers["boardgame.io"] = install_peer()
    print(
        f"{'medians':<14}{'matches':>8}{'moves/CPU-s':>13}{'moves/s':>9}{'p50 ms':>8}{'p99 ms':>8}"
    )
    for matches, seconds in ((100, arguments.seconds), (1, min(arguments.seconds, 3))):
        rounds = [
            {name: run(matches, seconds) for name, run in servers.items()}
            for _ in range(arguments.rounds)
        ]
        for name in servers:
            cpu, wall, p50, p99 = map(
                statistics.median, zip(*(r[name] for r in rounds), strict=True)
            )
            print(f"{name:<14}{matches:>8}{cpu:>13,.0f}{wall:>9,.0f}{p50:>8.2f}{p99:>8.2f}")
        if not arguments.no_peer:
            ratios = [
                r["plyground"].per_cpu_second / r["boardgame.io"].per_cpu_second for r in rounds
            ]
            low, middle, high = min(ratios), statistics.median(ratios), max(ratios)
            print(
                f"{'ratio':<14}{matches:>8}{middle:>13.2f}  ({low:.2f} to {high:.2f})", flush=True
            )


if __name__ == "__main__":
    main()
