"""Leaves a CPU-second of `perft` with each kernel, beside the Python rules.

    ./run bench perft [--rounds 3]

Both count the moves of the last ply without playing them.
"""

import argparse
import statistics
import sys
from time import process_time

from plyground import load_game
from plyground_clients.analysis.perft import by_kernel, count_leaves

GOAL = 40e6
#: A depth with its published count, for the kernel and for the rules.
COUNTS = {
    "checkers": ((10, 18_391_564), (7, 179_740)),
    "othello": ((11, 212_258_800), (7, 55_092)),
}


def speed(name: str, depth: int, published: int, *, native: bool) -> float:
    game = load_game(name)
    shortcut = by_kernel(game) if native else None
    started = process_time()
    if (leaves := count_leaves(game, game.start(), depth, shortcut)) != published:
        sys.exit(f"{name} at depth {depth} has {published} leaves, not {leaves}")
    return leaves / (process_time() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=3)
    rounds, missed = range(max(1, parser.parse_args().rounds)), False
    for name, (deep, shallow) in COUNTS.items():
        kernel = statistics.median(speed(name, *deep, native=True) for _ in rounds)
        rules = statistics.median(speed(name, *shallow, native=False) for _ in rounds)
        print(
            f"{name} {deep[0]}: {kernel / 1e6:.0f} million leaves/s, {kernel / rules:.0f} times"
            f" the rules' {rules / 1e6:.2f} million; the goal is {GOAL / 1e6:.0f} million"
        )
        missed |= kernel < GOAL
    sys.exit(missed)


if __name__ == "__main__":
    main()
