"""How often `sweeper` wins, on seeded games played in this process.

./run bench minesweeper [--level expert] [--games 2000] [--seed 0]
"""

import argparse
import math
import sys
import time
from random import Random

from plyground import Playthrough, load_agent, load_game

EXPERT_TARGET = 0.38


def is_won(level: str, seed: int) -> bool:
    game = load_game("minesweeper", {"level": level})
    match = Playthrough(game)
    match.finish([load_agent("sweeper", game)], Random(seed))
    return bool(game.won(match.state))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", choices=["beginner", "intermediate", "expert"], default="expert")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0, help="the first game's; the rest count up")
    asked = parser.parse_args()
    if asked.games < 1:
        parser.error("--games must be at least 1")

    began = time.process_time()
    wins = sum(is_won(asked.level, asked.seed + number) for number in range(asked.games))
    each = (time.process_time() - began) / asked.games
    rate = wins / asked.games
    error = 1.96 * math.sqrt(rate * (1 - rate) / asked.games)
    print(f"{asked.level}: {wins} of {asked.games} won, {rate:.1%} ± {error:.1%} (95%)")
    print(f"{each * 1000:.0f} ms of processor time a game")
    if asked.level == "expert" and asked.games >= 2000 and rate < EXPERT_TARGET:
        sys.exit(f"below the target of {EXPERT_TARGET:.0%}")


if __name__ == "__main__":
    main()
