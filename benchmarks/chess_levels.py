"""Chess: each level of `best` against the one below, and the general agents against weaker ones."""

import argparse
from contextlib import closing
from random import Random

from plyground import Playthrough, load_agent, load_game

PAIRS = [
    ("greedy", "random"),
    ("mcts:simulations=60", "greedy"),
    ("alphabeta:depth=2", "greedy"),
    ("best:level=1", "random"),
    *((f"best:level={n},time=0.1", f"best:level={n - 1},time=0.1") for n in (6, 7, 8)),
    *((f"best:level={n}", f"best:level={n - 1}") for n in (2, 3, 4, 5)),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--only", default="", help="a part of the first agent's spec")
    asked, game = parser.parse_args(), load_game("chess")
    for one, other in (pair for pair in PAIRS if asked.only in pair[0]):
        points = []
        with closing(load_agent(one, game)) as first, closing(load_agent(other, game)) as second:
            for number in range(asked.games):
                line, rng, seat = Playthrough(game), Random(number // 2), number % 2
                for mover in 0, 1:  # a random move each, so that the pairs of games differ
                    line.play(mover, rng.choice(game.moves(line.state, mover)))
                points.append(line.finish([second, first] if seat else [first, second], rng)[seat])
        wins, draws, losses = map(points.count, (1, 0.5, 0))
        print(f"{one} against {other}: {wins} wins, {draws} draws, {losses} losses", flush=True)


if __name__ == "__main__":
    main()
