"""Learns the `network` and `patterns` evaluations of checkers from nothing but self-play.

    OPENBLAS_NUM_THREADS=1 .venv/bin/python training/checkers.py [--seed 1] [--scale 1]

The first games are played with the hand-written evaluation, and each later generation's with the
network fitted so far. The patterns are fitted last, to the same positions as the final network.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from checkers_fitting import BATCH, Network, fit_patterns
from checkers_selfplay import Examples, self_play

from plyground_plugins.games.checkers import kernel
from plyground_plugins.games.checkers.kernel import network

#: For each generation: thousands of positions, and the nodes searched for each.
GENERATIONS = (
    (150, 150), (250, 150), (400, 200), (600, 200), (800, 250), (1000, 300), (1000, 400),
    (1000, 400),
)  # fmt: skip
#: How many of the latest generations are learned from: along the way, and at the end.
RECENT, FINAL = 2, 5
EPOCHS, FINAL_EPOCHS, RATE = 3, 12, 0.004


def train(seed: int, scale: float, folder: Path) -> None:
    rng = np.random.default_rng(seed)
    model = Network(rng)
    player = kernel.build(auto_draw=True).evaluations["positional"]()
    played: list[Examples] = []
    for thousands, nodes in GENERATIONS:
        count = max(BATCH, round(1000 * thousands * scale))
        played.append(self_play(player, count, nodes, int(rng.integers(2**32))))
        unseen = played[-1][:20_000]
        error = np.mean((model.forward(unseen)[-1] - unseen["value"]) ** 2)
        print(f"{time.process_time():4.0f} s: {count:,} positions, error {error:.4f}", flush=True)
        if len(played) < len(GENERATIONS):
            model.fit(np.concatenate(played[-RECENT:]), EPOCHS, RATE)
            player = network.evaluation(model.quantised())
    examples = np.concatenate(played[-FINAL:])
    model.fit(examples, FINAL_EPOCHS, RATE)
    for name, learned in ("network", model.quantised()), ("patterns", fit_patterns(examples)):
        np.savez_compressed(folder / name, allow_pickle=False, **learned)
    print(f"{time.process_time():4.0f} s: wrote the weights to {folder}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1, help="times the usual number of games")
    parser.add_argument("--out", type=Path, default=kernel.WEIGHTS, help="folder for the weights")
    arguments = parser.parse_args()
    try:  # now, rather than once the work is done
        arguments.out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(f"cannot make the folder {arguments.out}: {error.strerror}")
    train(arguments.seed, arguments.scale, arguments.out)


if __name__ == "__main__":
    main()
