"""The error rates of the sequential test, and the accuracy of the ladder, by simulation.

    ./run bench strength [--runs 1000] [--seeds 20]

The ladder's peer is the best fit to all the games at once, which no rating can expect to beat.
"""

import argparse
import math
from collections.abc import Sequence
from random import Random
from statistics import fmean

from support.simulated import decide, ladder, pairs, rank_correlation, season

PLAYERS, GAMES = 50, 100
#: The hypotheses, the share of drawn games, and how much an opening may favour one side.
TESTS = [(0, 100, 0, 0), (0, 50, 0, 0), (0, 50, 0.3, 0.25), (0, 10, 0.9, 0)]


def error_rates(runs: int) -> None:
    print("elo0  elo1  draws  bias  false H1  false H0  mean pairs")
    for elo0, elo1, draws, bias in TESTS if runs else ():
        rng = Random(1)
        null, alternative = (
            [decide(pairs(rng, truth, draws, bias), elo0, elo1) for _ in range(runs)]
            for truth in (elo0, elo1)
        )
        alpha = fmean(decision == "H1" for decision, _ in null)
        beta = fmean(decision == "H0" for decision, _ in alternative)
        length = fmean(count for _, count in null + alternative)
        print(
            f"{elo0:>4}{elo1:>6}{draws:>7.0%}{bias:>6.0%}{alpha:>10.1%}{beta:>10.1%}{length:>12.0f}",
            flush=True,
        )


def best_fit(played: Sequence[tuple[int, int]]) -> list[float]:
    """Zermelo's iteration. A draw each with an average player keeps a clean sweep finite."""
    odds, wins = [1.0] * PLAYERS, [0.5] * PLAYERS
    for winner, _ in played:
        wins[winner] += 1
    for _ in range(60):
        exposure = [1 / (each + 1) for each in odds]
        for one, other in played:
            share = 1 / (odds[one] + odds[other])
            exposure[one] += share
            exposure[other] += share
        odds = [won / exposed for won, exposed in zip(wins, exposure, strict=True)]
    return list(map(math.log, odds))


def ladder_accuracy(seeds: int) -> None:
    print("deviation of true Elo  mean  least  seeds at 0.95  best fit's mean")
    for spread in (100, 150, 200, 300, 400) if seeds else ():
        ours, peers = [], []
        for rng in map(Random, range(seeds)):
            strengths = [rng.gauss(1500, spread) for _ in range(PLAYERS)]
            played = season(rng, strengths, GAMES)
            ours.append(rank_correlation(strengths, ladder(PLAYERS, played)))
            peers.append(rank_correlation(strengths, best_fit(played)))
        enough = sum(each >= 0.95 for each in ours)
        print(f"{spread:>20}{fmean(ours):>7.3f}{min(ours):>7.3f}{enough:>15}{fmean(peers):>17.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000, help="under each hypothesis")
    parser.add_argument("--seeds", type=int, default=20, help="for each spread of strengths")
    arguments = parser.parse_args()
    ladder_accuracy(arguments.seeds)
    error_rates(arguments.runs)


if __name__ == "__main__":
    main()
