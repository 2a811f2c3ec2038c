"""Fits the model that tells the engine when a longer search may change its move.

    .venv/bin/python training/pacing.py [--seed 1] [--games 40] [--out FILE]

The engine plays itself at every bundled game that has a kernel. Each depth of each search is an
example, labelled by whether the best move is another once four times the nodes have been spent.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plyground import Game, Playthrough, load_game
from plyground_plugins.agents.engine import pacing
from plyground_plugins.agents.engine.searcher import Searcher

GAMES = "checkers", "othello"
NODES = 150_000
LONGER = 4
RANDOM_PLIES = 6

Array = NDArray[np.float64]


def examples(game: Game[Any], rng: Random) -> Iterator[tuple[dict[str, float], bool]]:
    """From one game of self-play."""
    kernel, play = game.kernel(), Playthrough(game)
    assert kernel is not None
    searcher = Searcher(kernel, next(iter(kernel.evaluations.values()))(), 4)
    while play.movers:
        seat, state = play.movers[0], kernel.pack(play.state)
        legal = game.moves(play.state, seat)
        if len(play.steps) < RANDOM_PLIES or len(legal) == 1:
            play.play(seat, rng.choice(legal))
            continue
        depths = list(searcher.deepen(state, nodes=NODES, earlier=kernel.earlier(play.state)))
        for count, found in enumerate(depths, 1):
            later = next((each for each in depths if each.nodes >= LONGER * found.nodes), None)
            if later and found.nodes > NODES // 50:
                yield pacing.features(depths[:count], len(legal)), later.line[0] != found.line[0]
        if depths[-1].exact:
            return
        play.play(seat, kernel.spell(state, depths[-1].line[0]))


def fit(inputs: Array, labels: Array) -> Array:
    """Logistic regression by Newton's method, with a slight pull towards zero."""
    weights = np.zeros(inputs.shape[1])
    for _ in range(25):
        chances = predict(inputs, weights)
        curvature = inputs.T * (chances * (1 - chances)) @ inputs + np.eye(len(weights))
        weights -= np.linalg.solve(curvature, inputs.T @ (chances - labels) + weights)
    return weights


def predict(inputs: Array, weights: Array) -> Array:
    chances: Array = 1 / (1 + np.exp(-inputs @ weights))
    return chances


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=40, help="of each game")
    parser.add_argument("--out", type=Path, default=pacing.WEIGHTS)
    arguments = parser.parse_args()
    if arguments.games < 1:
        parser.error("--games must be at least 1")
    if not arguments.out.parent.is_dir():
        parser.error(f"there is no folder {arguments.out.parent}")
    rng, games = Random(arguments.seed), [load_game(name) for name in GAMES]
    found = [each for _ in range(arguments.games) for game in games for each in examples(game, rng)]
    inputs = np.array([list(features.values()) for features, _ in found])
    labels = np.array([changed for _, changed in found], dtype=np.float64)
    cut = len(found) * 3 // 4
    weights = fit(inputs[:cut], labels[:cut])
    held_out = labels[cut:][np.argsort(predict(inputs[cut:], weights))]
    rates = ", ".join(f"{part.mean():.0%}" for part in np.array_split(held_out, 4))
    print(f"{len(found)} examples; the move changed in {rates} of the held-out ones, by quarter")
    named = dict(zip(found[0][0], weights.round(3).tolist(), strict=True))
    arguments.out.write_text(json.dumps(named, indent=2) + "\n")


if __name__ == "__main__":
    main()
