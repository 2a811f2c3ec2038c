"""Connect Four: whether `engine` proves the win, draw or loss in Pascal Pons's test positions.

    ./run bench connect4 FOLDER [--first N] [--agent engine:time=60]

FOLDER holds `Test_L3_R1.txt` and its like. Every file of end games (L3) and middle games (L2) is
used. The game is the one in `examples/connect4`, which need not be installed.
"""

import argparse
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random

from plyground import Playthrough, ask, load_agent

sys.path.append(str(Path(__file__).resolve().parent.parent / "examples/connect4/src"))
from plyground_connect4.game import ConnectFour

GAME = ConnectFour()


def sign(score: float) -> int:
    return (score > 0) - (score < 0)


def check(path: Path, first: int | None, spec: str) -> bool:
    """Print a file's row. A result is right only if the engine also says that it is proved."""
    lines = [line.split() for line in path.read_text().splitlines() if line.strip()][:first]
    right, nodes, times = 0, 0, []
    for position, score in lines:
        play = Playthrough(GAME, position)
        with closing(load_agent(spec, GAME)) as agent:
            began = time.process_time()
            thought = ask(agent, play.turn(play.movers[0], Random(1))).thought
            times.append(time.process_time() - began)
        right += thought.exact and sign(thought.score) == sign(int(score))
        nodes += thought.nodes
    print(
        f"{path.stem:<12}{len(lines):>10}{right:>7}{nodes // len(lines):>12,}"
        f"{sum(times):>8.1f}{max(times):>9.3f}",
        flush=True,
    )
    return right == len(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--first", type=int, help="only this many positions of each file")
    parser.add_argument("--agent", default="engine:time=60")
    options = parser.parse_args()
    if not (paths := sorted(options.folder.glob("Test_L[23]_R*"))):
        parser.error(f"there is no Test_L2_R1.txt or its like in {options.folder}")
    print(f"{'file':<12}{'positions':>10}{'right':>7}{'mean nodes':>12}{'CPU s':>8}{'slowest':>9}")
    right = [check(path, options.first, options.agent) for path in paths]
    sys.exit(not all(right))


if __name__ == "__main__":
    main()
