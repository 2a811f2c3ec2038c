"""Runs the whole server on fake time, among random clients and faults, and checks its promises.

    ./run bench simulation [--seeds 20] [--first 0] [--steps 5000] [--shape lone|leased|cluster]

A run depends on nothing but its shape, its seed and its steps, so any failure can be had again.
"""

import argparse
import logging
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.server.simulation.run import SHAPES, Simulation
from tests.server.simulation.world import Violation


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=20, help="how many runs of each shape")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--steps", type=int, default=5000, help="the length of a run")
    parser.add_argument("--shape", choices=SHAPES, help="only this one")
    asked = parser.parse_args()
    if asked.seeds < 1 or asked.steps < 1:
        parser.error("--seeds and --steps must be at least 1")
    logging.getLogger().addHandler(logging.NullHandler())
    counts, runs, failures = Counter[str](), 0, 0
    for shape in [asked.shape] if asked.shape else SHAPES:
        for seed in range(asked.first, asked.first + asked.seeds):
            runs += 1
            with tempfile.TemporaryDirectory() as folder:
                try:
                    counts += Simulation(Path(folder, "simulated.db"), shape, seed).run(asked.steps)
                except Violation as violation:
                    failures += 1
                    again = f"--shape {shape} --first {seed} --seeds 1 --steps {asked.steps}"
                    print(f"{again}\n  {violation}", flush=True)
    print(", ".join(f"{name}: {count:,}" for name, count in sorted(counts.items())))
    print(f"{runs - failures} of {runs} runs found no fault, in {time.process_time():.0f} CPU-s")
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
