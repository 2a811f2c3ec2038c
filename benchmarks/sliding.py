"""Korf's fifteen-puzzle instances by `idastar`.

./run bench sliding
"""

import csv
import statistics
import sys
import time
from pathlib import Path

from plyground import Attempt, Source, load_problem, load_solver

DATA = Path(__file__).parents[2] / "shared/data/fifteen"
TARGET_SECONDS = 1.0


def main() -> None:
    problem = load_problem("sliding", {"goal": "blank-first"})
    trays = list(problem.read(Source((DATA / "korf.txt").read_bytes())))
    with (DATA / "expected.csv").open() as file:
        lengths = [int(row["optimal_moves"]) for row in csv.DictReader(file)]
    solver, began = load_solver("idastar", problem), time.process_time()
    solver.run(Attempt(problem, trays[0], time=0))
    print(f"tables and code ready in {time.process_time() - began:.1f} s of processor time")

    seconds, nodes = [], []
    for number, (tray, length) in enumerate(zip(trays, lengths, strict=True), start=1):
        attempt, began = Attempt(problem, tray), time.process_time()
        moves = solver.run(attempt).answer
        seconds.append(time.process_time() - began)
        nodes.append(attempt.counters["nodes"])
        if moves is None or len(moves) != length:
            sys.exit(f"line {number} was not solved in {length} moves")
    mean = statistics.mean(seconds)
    print(f"{len(trays)} optimal: {mean:.3f} s on average, {max(seconds):.2f} s at most")
    print(
        f"{statistics.mean(nodes):,.0f} nodes on average, {sum(nodes) / sum(seconds):,.0f} a second"
    )
    if mean > TARGET_SECONDS:
        sys.exit(f"above the target of {TARGET_SECONDS} s")


if __name__ == "__main__":
    main()
