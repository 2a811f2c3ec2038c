"""How many seeded levels each of Runner's agents finishes, and the processor time of its ticks.

./run bench runner [--level medium] [--runs 100] [--first 1] [AGENT...]
"""

import argparse
import statistics
import sys
import time
from collections import Counter
from random import Random

from plyground import Playthrough, load_agent, load_game
from plyground.agent import ask
from plyground.playthrough import follow

FINISHED_SHARE, TICK_MS = 0.95, 40


def play(spec: str, level: str, number: int, ticks: list[float]) -> tuple[str, float]:
    """How a run ended, and its score. The milliseconds of each answer are added to `ticks`."""
    game, rng = load_game("runner", {"level": level, "number": number}), Random(0)
    agent, match = load_agent(spec, game), Playthrough(game)
    match.roll(rng)
    while match.movers:
        turn, began = match.turn(0, rng), time.process_time()
        choice = ask(agent, turn)
        ticks.append(1000 * (time.process_time() - began))
        follow(match, turn, choice, rng)
    return match.state.run.end, game.scores(match.state)[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agents", nargs="*", default=["astar", "reflex", "always-jump"])
    parser.add_argument("--level", choices=["easy", "medium", "hard"], default="medium")
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--first", type=int, default=1, help="the first number; the rest count up")
    asked = parser.parse_args()
    if min(asked.runs, asked.first) < 1:
        parser.error("--runs and --first must be at least 1")

    numbers, missed = range(asked.first, asked.first + asked.runs), False
    print(f"{asked.level} levels {numbers[0]} to {numbers[-1]}; times in ms a tick")
    print(f"{'agent':20}finished  mean score   mean    p99  worst  other ends")
    for spec in asked.agents:
        ticks: list[float] = []
        runs = [play(spec, asked.level, number, ticks) for number in numbers]
        ends, score = Counter(end for end, _ in runs), statistics.mean(score for _, score in runs)
        finished, ticks = ends.pop("flag", 0), sorted(ticks)
        times = statistics.mean(ticks), ticks[len(ticks) * 99 // 100], ticks[-1]
        others = ", ".join(f"{end} {count}" for end, count in ends.most_common())
        print(
            f"{spec:20}{finished:8}{score:12.0f}{''.join(f'{ms:7.2f}' for ms in times)}  {others}"
        )
        if (spec, asked.level) == ("astar", "medium"):
            missed = finished < FINISHED_SHARE * len(numbers) or ticks[-1] >= TICK_MS
    if missed:
        sys.exit(f"astar must finish {FINISHED_SHARE:.0%}, with every tick under {TICK_MS} ms")


if __name__ == "__main__":
    main()
