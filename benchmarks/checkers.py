"""The strength of checkers agents, in colour-swapped pairs of games played in this process.

    ./run bench checkers [--pairs 50] [--seed 1] [AGENT AGENT]...

Without agents it plays each level against the one below. An opening is four random plies that a
short search finds roughly level. Each side's CPU time a move shows what a busy machine left it.
"""

import argparse
import statistics
import time
from collections.abc import Iterator
from itertools import islice
from random import Random

from plyground import Playthrough, ask, load_agent, load_game

GAME = load_game("checkers")
PLIES, ROUGHLY_LEVEL = 4, 0.6


def openings(rng: Random) -> Iterator[str]:
    judge, seen = load_agent("engine:depth=6,eval=positional,hash=1", GAME), set()
    for _ in range(100_000):
        play = Playthrough(GAME)
        for ply in range(PLIES):
            play.play(ply % 2, rng.choice(GAME.moves(play.state, ply % 2)))
        if (position := GAME.write_position(play.state)) not in seen:
            seen.add(position)
            thought = ask(judge, play.turn(0, rng)).thought
            if thought and abs(thought.score or 0) < ROUGHLY_LEVEL:
                yield position


def series(specs: tuple[str, str], pairs: int, seed: int) -> None:
    rng, agents = Random(seed), [load_agent(spec, GAME) for spec in specs]
    scores: list[float] = []
    seconds: tuple[list[float], list[float]] = [], []
    try:
        for opening in list(islice(openings(rng), pairs)):
            for first in 0, 1:
                play = Playthrough(GAME, opening)
                while play.movers:
                    turn, began = play.turn(play.movers[0], rng), time.process_time()
                    play.play(turn.seat, ask(agents[turn.seat ^ first], turn).move)
                    seconds[turn.seat ^ first].append(time.process_time() - began)
                scores.append(GAME.scores(play.state)[first])
    finally:  # so that an interrupted series still tells of its whole pairs
        if len(scores) >= 4:
            report(specs, scores[: len(scores) // 2 * 2], seconds)


def report(specs: tuple[str, str], scores: list[float], seconds: tuple[list[float], ...]) -> None:
    pairs = [(a + b) / 2 for a, b in zip(scores[::2], scores[1::2], strict=True)]
    error = 1.96 * statistics.stdev(pairs) / len(pairs) ** 0.5
    won, drawn, lost = map(scores.count, (1, 0.5, 0))
    cost = " and ".join(f"{1000 * statistics.mean(each):.1f}" for each in seconds)
    print(
        f"{' against '.join(specs)}: {statistics.mean(pairs):.1%} ± {100 * error:.1f}"
        f" (+{won} ={drawn} -{lost}), {cost} ms of CPU a move",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agents", nargs="*", metavar="AGENT")
    parser.add_argument("--pairs", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    specs = arguments.agents or [f"best:level={n - below}" for n in range(2, 8) for below in (0, 1)]
    if len(specs) % 2 or arguments.pairs < 2:
        parser.error("give the agents two by two, and at least two pairs of games")
    for both in zip(specs[::2], specs[1::2], strict=True):
        series(both, arguments.pairs, arguments.seed)


if __name__ == "__main__":
    main()
