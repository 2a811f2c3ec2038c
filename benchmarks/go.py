"""The strength of a Go agent at 9x9, against GNU Go at level 10 or another agent.

    ./run bench go [--games 50] [--seed 1] [AGENT [RIVAL]]

Colours alternate, and each game has its own seed, which GNU Go is given too. To save time, `mcts`
resigns a game that it gives up for lost, and takes a quarter of its time in one that it is sure of.
The CPU time and simulations of its other moves show what a busy machine left it.
"""

import argparse
import shutil
import statistics
import sys
import time
from contextlib import closing
from random import Random
from typing import NamedTuple

from plyground import Playthrough, Resignation, ask, load_agent, load_game
from plyground._common.strength import estimate_score

GAME = load_game("go")
GNU_GO = (
    f"gtp:score=false,patience=600,cmd={shutil.which('gnugo') or '/usr/games/gnugo'} --mode gtp"
    " --level 10 --chinese-rules --capture-all-dead --positional-superko --seed SEED"
)
GOAL = 0.6
#: On the scale of `mcts`, from -1 to 1.
SURE = 0.9


class Effort(NamedTuple):
    wall: float
    cpu: float
    simulations: int


def play(specs: list[str], ours: int, seed: int, efforts: list[Effort]) -> tuple[bool, str]:
    """Whether the first agent won from seat `ours`, and how the game ended."""
    line, rng, outlook = Playthrough(GAME), Random(seed), [0.0, 0.0]
    first, second = (load_agent(spec.replace("SEED", str(seed)), GAME) for spec in specs)
    with closing(first), closing(second):
        agents = (second, first) if ours else (first, second)
        times = [getattr(agent, "time", None) for agent in agents]
        while line.movers:
            turn, wall, cpu = line.turn(line.movers[0], rng), time.monotonic(), time.process_time()
            seat, hurried = turn.seat, outlook[turn.seat] > SURE
            if full := times[seat]:
                agents[seat].time = full / 4 if hurried else full
            try:
                choice = ask(agents[seat], turn)
                if (thought := choice.thought) and thought.nodes and thought.score is not None:
                    if seat == ours and not hurried:
                        spent = time.monotonic() - wall, time.process_time() - cpu
                        efforts.append(Effort(*spent, thought.nodes))
                    if max(outlook[seat], thought.score) < -SURE and thought.nodes >= 200:
                        raise Resignation
                    outlook[seat] = thought.score
            except Resignation:
                return seat != ours, f"resignation after {len(line.steps)} moves"
            line.play(seat, choice.move)
    scores = GAME.scores(line.state)
    lead = scores[ours] - scores[1 - ours]
    return lead > 0, f"{abs(lead):g} points after {len(line.steps)} moves"


def cost(efforts: list[Effort]) -> str:
    if not efforts:
        return "no simulations"
    wall, cpu, simulations = map(statistics.mean, zip(*efforts, strict=True))
    return f"{len(efforts)} moves of {wall:.2f} s, {cpu:.3f} s of CPU, {simulations:,.0f} playouts"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("agent", nargs="?", default="mcts:time=1")
    parser.add_argument("rival", nargs="?", default=GNU_GO)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1, help="of the first game")
    arguments = parser.parse_args()
    specs, games, wins = [arguments.agent, arguments.rival], max(1, arguments.games), 0
    efforts: list[Effort] = []
    for seed in range(arguments.seed, arguments.seed + games):
        before, ours = len(efforts), 1 - seed % 2
        won, how = play(specs, ours, seed, efforts)
        wins += won
        outcome = f"{'won' if won else 'lost'} as {GAME.sides[ours]} by {how}"
        print(f"game {seed}: {outcome}; {cost(efforts[before:])}", flush=True)
    _, low, high = estimate_score([1.0] * wins + [0.0] * (games - wins), step=1)
    print(f"{wins} of {games}, {wins / games:.0%} ({low:.0%} to {high:.0%}); {cost(efforts)}")
    sys.exit(arguments.rival == GNU_GO and wins / games < GOAL)


if __name__ == "__main__":
    main()
