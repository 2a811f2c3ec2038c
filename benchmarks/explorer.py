"""What `explore` costs with and without its index, beside an export of the same games.

./run bench explorer FILE --game GAME
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def timed(home: Path, *arguments: str) -> tuple[float, str]:
    env = {**os.environ, "PLYGROUND_HOME": str(home), "PLYGROUND_CACHE": str(home / "cache")}
    command, started = [sys.executable, "-m", "plyground", *arguments], time.perf_counter()
    done = subprocess.run(command, env=env, check=True, stdout=subprocess.PIPE, text=True)
    return time.perf_counter() - started, done.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="games to import")
    parser.add_argument("--game", required=True)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        home = Path(folder)
        timed(home, "import", given.file, "--game", given.game)
        peer, exported = timed(home, "export", "--game", given.game, "--format", "jsonl")
        games = len(exported.splitlines())
        print(f"export of {games} games: {peer:.2f} s")
        for label in ("first", "second"):
            seconds, _ = timed(home, "explore", given.game)
            print(f"{label} explore: {seconds:.2f} s, {seconds / peer:.2f} of the export")
        size = sum(each.stat().st_size for each in (home / "cache" / "explorer").iterdir())
        print(f"index: {size / games:.0f} bytes a game")


if __name__ == "__main__":
    main()
