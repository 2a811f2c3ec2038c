"""Learns Othello's pattern weights from nothing but self-play.

    .venv/bin/python training/othello.py

Each round plays games with the weights so far, which start at zero, and then fits them to the
latest games by least squares. Endings are solved, so their labels are exact. An earlier position's
label blends its own search with the labels of the positions that followed, as in TD(λ).
"""

import argparse
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from plyground.kernel import UNIT, Alarm, popcount
from plyground_plugins.games.othello.board import START
from plyground_plugins.games.othello.kernel import endgame, patterns
from plyground_plugins.games.othello.kernel.lanes import placements
from plyground_plugins.games.othello.kernel.lookahead import BEYOND, lookahead
from plyground_plugins.games.othello.kernel.patterns import FEATURES, STAGES, estimate, weights_at
from plyground_plugins.games.othello.kernel.rules import after, pick


class Round(NamedTuple):
    games: int
    depth: int
    #: Play is perfect from this many empty squares.
    solved: int
    #: λ: how much of a label comes from later in the game.
    hindsight: float


SCHEDULE = (
    *[Round(games=4_000, depth=2, solved=10, hindsight=0.9)] * 6,
    *[Round(games=10_000, depth=3, solved=11, hindsight=0.8)] * 7,
    *[Round(games=15_000, depth=4, solved=12, hindsight=0.75)] * 7,
)
#: The learning rate of each pass: after a round, over the last three; at the end, over half.
ROUND_RATES = 0.008, 0.003, 0.001
FINAL_RATES = 0.008, 0.006, 0.004, 0.002, 0.001, 0.0004, 0.0001
#: A position teaches the other stages too, less by a factor of e for each so many that lie between.
STAGE_REACH = 6
#: The share of random moves. A search meets far worse positions than good play does.
SLIPS = 0.06

#: A position and its label, in discs.
SAMPLE = np.dtype([("own", np.uint64), ("rival", np.uint64), ("label", np.float32)], align=True)
_OWN, _RIVAL = np.uint64(START.own), np.uint64(START.rival)

#: Not cached, since a cache here would miss edits to the kernel.
_compiled: Callable[[Callable[..., Any]], Any] = numba.njit(error_model="numpy")


@_compiled
def _play(job: Any, rng: Any, plan: Round, game: Any) -> int:
    """Play one game, write its labelled positions, and count them."""
    weights = weights_at(job.weights)
    own, rival, sign, count = _OWN, _RIVAL, 1, 0
    signs, hindsight = np.empty(60), np.zeros(60)
    opening = rng.integers(2, 14)
    while placements(own, rival) | placements(rival, own):
        if not placements(own, rival):
            own, rival, sign = rival, own, -sign
        is_ending = popcount(~(own | rival)) <= plan.solved
        if is_ending:
            lead, move = endgame.exact(job, own, rival, estimate(own, rival, weights) // UNIT)
            score = UNIT * lead
        else:
            score, move = lookahead(own, rival, plan.depth, -BEYOND, BEYOND, weights)
        if count < opening or rng.random() < SLIPS:  # what follows says nothing of this position
            move = pick(placements(own, rival), np.uint64(rng.integers(0, 2**32)) << 32)
        elif not is_ending:
            hindsight[count] = plan.hindsight
        game[count].own, game[count].rival, game[count].label = own, rival, score / UNIT
        signs[count] = sign
        count += 1
        own, rival = after(own, rival, move)
        sign = -sign
    for at in range(count - 2, -1, -1):
        later = signs[at] * signs[at + 1] * game[at + 1].label
        game[at].label += hindsight[at] * (later - game[at].label)
    return count


@_compiled
def _descend(weights: Any, shared: Any, samples: Any, steps: Any) -> Any:
    """One pass of stochastic gradient descent. Gives the root of the mean squared error."""
    places = np.empty(FEATURES, dtype=np.uint32)
    squares = 0.0
    for sample in samples:
        patterns.features(sample.own, sample.rival, places)
        stage = patterns.stage(sample.own, sample.rival)
        error = sample.label
        for at in range(FEATURES):
            places[at] = shared[places[at]]
            error -= weights[places[at], stage]
        step = steps[stage]
        for place in places:
            for other in range(len(step)):
                weights[place, other] += error * step[other]
        squares += error * error
    return np.sqrt(squares / len(samples))


class Model:
    def __init__(self, rng: Generator) -> None:
        self._rng = rng
        self._shared = patterns.shared().astype(np.uint32)
        self._weights = np.zeros((self._shared.max() + 1, STAGES), dtype=np.float32)

    def rounded(self) -> NDArray[np.int16]:
        hundredths: NDArray[np.int16] = np.rint(UNIT * self._weights.T).astype(np.int16)
        return hundredths

    def self_play(self, plan: Round) -> NDArray[Any]:
        solver = endgame.Solver(patterns.spread(self.rounded()), 14, Alarm(), threads=1)
        samples, count = np.zeros(60 * plan.games, dtype=SAMPLE), 0
        for _ in range(plan.games):
            count += _play(solver.jobs[0], self._rng, plan, samples[count:])
        return samples[:count]

    def fit(self, rounds: Sequence[NDArray[Any]], rates: Sequence[float]) -> float:
        """Gives the error of the last pass, in discs. A rate of 0 only measures it."""
        samples = np.concatenate(rounds)
        apart = np.abs(np.subtract.outer(np.arange(STAGES), np.arange(STAGES)))
        for rate in rates:
            steps = (rate * np.exp(-apart / STAGE_REACH)).astype(np.float32)
            shuffled = samples.take(self._rng.permutation(len(samples)))
            error = _descend(self._weights, self._shared, shuffled, steps)
        return float(error)


def train(schedule: Sequence[Round], seed: int) -> NDArray[np.int16]:
    model, rounds = Model(np.random.default_rng(seed)), []
    for number, plan in enumerate(schedule, 1):
        rounds.append(model.self_play(plan))
        unseen = model.fit(rounds[-1:], [0])
        fitted = model.fit(rounds[-3:], ROUND_RATES)
        print(
            f"round {number}/{len(schedule)}: {plan.games} games at depth {plan.depth}, error "
            f"{unseen:.2f} discs unseen, {fitted:.2f} fitted; {time.process_time():.0f} s of CPU",
            flush=True,
        )
    model.fit(rounds[len(rounds) // 2 :], FINAL_RATES)
    return model.rounded()


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn Othello's pattern weights by self-play.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of games")
    parser.add_argument("--out", type=Path, default=patterns.SHIPPED)
    options = parser.parse_args()
    if not options.out.parent.is_dir():
        parser.error(f"there is no folder {options.out.parent}")
    schedule = [plan._replace(games=max(1, round(plan.games * options.scale))) for plan in SCHEDULE]
    patterns.save(train(schedule, options.seed), options.out)
    print(f"wrote {options.out} after {time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
