"""Sudoku on one thread, beside OR-Tools CP-SAT, and the time that making a puzzle takes.

./run bench sudoku [FILE] [--peer 200] [--made 200]
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from threading import Event
from typing import get_args

from ortools.sat.python import cp_model

from plyground import Attempt, Source, load_problem, load_solver
from plyground_plugins.games.sudoku.bands.native import Search
from plyground_plugins.games.sudoku.grid import EMPTY, UNITS
from plyground_plugins.games.sudoku.making import Level, make

DATA = Path(__file__).parents[2] / "shared/data/sudoku/top1465_part.txt"
TARGET = 250
COPIES = 50


def seconds(work: Callable[[], object], rounds: int = 61) -> float:
    """The median, in processor time."""
    times = []
    for _ in range(rounds):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return statistics.median(times)


def cp_sat(puzzle: str) -> float:
    """Seconds to its first solution, without stating the model or proving that it is alone."""
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    ranges = ((1, 9) if mark == EMPTY else (int(mark), int(mark)) for mark in puzzle)
    cells = [model.new_int_var(least, most, "") for least, most in ranges]
    for unit in UNITS.values():
        model.add_all_different(cells[cell] for cell in unit)
    solver.parameters.num_workers = 1
    return seconds(lambda: solver.solve(model), rounds=1)


def command(content: bytes) -> tuple[float, list[float]]:
    """The processor time of `solve --json`, and the `seconds` that it gives each puzzle."""

    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    began, words = used(), [sys.executable, "-m", "plyground", "solve", "sudoku", "-", "--json"]
    lines = subprocess.check_output(words, input=content).splitlines()
    return used() - began, [json.loads(line)["seconds"] for line in lines]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=DATA)
    parser.add_argument("--peer", type=int, default=200, help="how many puzzles CP-SAT is given")
    parser.add_argument("--made", type=int, default=200, help="how many to make of each level")
    asked = parser.parse_args()

    problem, content = load_problem("sudoku"), asked.file.read_bytes()
    puzzles = list(problem.read(Source(content)))
    solver, search, rng, never = load_solver("bitboard", problem), Search(), Random(0), Event()

    def bare() -> None:
        for puzzle in puzzles:
            search.begin(puzzle, 2**62)

    def checked() -> None:
        for puzzle in puzzles:
            solver.run(Attempt(problem, puzzle, rng=rng, cancelled=never))

    checked()  # which compiles the check
    sample = puzzles[:: max(1, len(puzzles) // asked.peer)]
    peer = len(sample) / sum(map(cp_sat, sample))
    lines = "\n".join(puzzles * COPIES).encode()
    (startup, _), (whole, told) = command(problem.example.encode()), command(lines)
    # `seconds` is by the wall, so a median of the copies leaves out the machine's other work.
    own = sum(statistics.median(told[at :: len(puzzles)]) for at in range(len(puzzles)))
    rates = {
        "CP-SAT, first solution": peer,
        "the search, with uniqueness": len(puzzles) / seconds(bare),
        "Solver.run, with the check": len(puzzles) / seconds(checked),
        "reading alone": len(puzzles) / seconds(lambda: list(problem.read(Source(content)))),
        f"solve --json, after {startup:.1f} s": COPIES * len(puzzles) / (whole - startup),
        "the sum of its `seconds`": len(puzzles) / own,
    }
    for name, rate in rates.items():
        print(f"{name:30} {rate:9,.0f} a second {rate / peer:6.0f} times")
    for level in get_args(Level) if asked.made else ():
        ms = sorted(1000 * seconds(lambda at=level: make(at, rng), 1) for _ in range(asked.made))
        print(f"making {level:7} {statistics.mean(ms):5.1f} ms on average, {ms[-1]:.0f} at most")
    if asked.file == DATA and rates["Solver.run, with the check"] < TARGET * peer:
        sys.exit(f"below the target of {TARGET} times CP-SAT")


if __name__ == "__main__":
    main()
