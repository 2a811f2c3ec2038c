"""The engine's speed in middle games, beside `alphabeta`, and what a second thread gains.

    ./run bench engine [--positions 12]

Each position is searched to the depth that takes one thread about half a second.
"""

import argparse
import statistics
import time
from random import Random
from typing import Any

from plyground import Game, Playthrough, Thought, Turn, ask, load_agent, load_game

#: How many plies in, for each game, the middle game is.
MIDDLE = {"checkers": 16, "othello": 24}


def middle_game(game: Game[Any], plies: int, rng: Random) -> Turn:
    player, play = load_agent("engine:depth=4,noise=0.3", game), Playthrough(game)
    while True:
        turn = play.turn(play.movers[0], rng)
        if len(play.steps) >= plies and len(turn.legal) > 3:
            return turn
        move = rng.choice(turn.legal) if len(play.steps) < 4 else ask(player, turn).move
        play.play(turn.seat, move)


def think(spec: str, turn: Turn) -> tuple[Thought, float]:
    """The thought, and the CPU time that it took."""
    agent = load_agent(spec, turn.game)
    began = time.process_time()
    thought = ask(agent, turn).thought
    spent = time.process_time() - began
    agent.close()
    assert thought is not None
    return thought, spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=12)
    count = parser.parse_args().positions
    print(
        f"{'':<10}{'engine nodes/s':>16}{'alphabeta':>11}{'ratio':>7}{'depth':>7}{'2 threads':>11}"
    )
    for name, plies in MIDDLE.items():
        game, rng, rows = load_game(name), Random(1), []
        for _ in range(count):
            turn = middle_game(game, plies, rng)
            depth = think("engine:nodes=2500000", turn)[0].depth
            one, cpu = think(f"engine:depth={depth}", turn)
            two, _ = think(f"engine:depth={depth},threads=2", turn)
            peer, peer_cpu = think("alphabeta:time=0.2", turn)
            rows.append((one.nodes / cpu, peer.nodes / peer_cpu, depth, one.seconds / two.seconds))
        ours, theirs, depth, gain = map(statistics.median, zip(*rows, strict=True))
        speeds = f"{ours:>16,.0f}{theirs:>11,.0f}{ours / theirs:>7.0f}"
        print(f"{name:<10}{speeds}{depth:>7.0f}{gain:>10.2f}x")


if __name__ == "__main__":
    main()
