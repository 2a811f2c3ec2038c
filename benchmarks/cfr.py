"""CPU time for CFR+ to reach exploitability 0.001 on Leduc poker, beside OpenSpiel's in C++.

    ./run bench cfr [--rounds 3]

Our time includes building the tree from the game contract and measuring exploitability on the way.
The peer's includes making its solver, but none of its measurements. Both solve the game of 936
information sets, in which suits are told apart.
"""

import argparse
import statistics
import sys
from time import process_time
from typing import NamedTuple

import pyspiel

from plyground import load_game
from plyground_plugins.agents.cfr.solver import solve
from plyground_plugins.agents.cfr.tree import Tree

TARGET = 0.001
MOST_RATIO = 0.5


class Run(NamedTuple):
    seconds: float
    iterations: int
    exploitability: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.iterations} iterations, {self.exploitability:.6f}"


def ours() -> Run:
    started = process_time()
    solution = solve(Tree(load_game("leduc").episode()), TARGET, 100_000)
    return Run(process_time() - started, solution.iterations, solution.exploitability)


def peer() -> Run:
    started = process_time()
    game = pyspiel.load_game("leduc_poker")
    solver = pyspiel.CFRPlusSolver(game)
    seconds, iterations, exploitability = process_time() - started, 0, float("inf")
    while exploitability > TARGET:
        started = process_time()
        for _ in range(10):
            solver.evaluate_and_update_policy()
        seconds += process_time() - started
        iterations += 10
        exploitability = pyspiel.exploitability(game, solver.average_policy())
    return Run(seconds, iterations, exploitability)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=3)
    ratios = []
    for _ in range(max(1, parser.parse_args().rounds)):
        mine, theirs = ours(), peer()
        print(f"Plyground: {mine}   OpenSpiel: {theirs}", flush=True)
        if mine.exploitability > TARGET:
            sys.exit("Plyground did not reach the target")
        ratios.append(mine.seconds / theirs.seconds)
    ratio = statistics.median(ratios)
    print(f"Plyground takes {ratio:.3f} of OpenSpiel's time; the goal is under {MOST_RATIO}")
    sys.exit(ratio >= MOST_RATIO)


if __name__ == "__main__":
    main()
