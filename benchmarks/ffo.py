"""Othello endings: the FFO test positions, and a race with GRhino's solver if it is installed.

    ./run bench ffo FOLDER [--numbers 1-19,40-44] [--threads 1]

FOLDER holds `fforum-1-19.obf` and its like, as they come with Edax. Each position is put to
`engine`, so the time includes the short search that gives the solver its first guess. GRhino
cannot be given a position, so the race is on endings from self-play.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from random import Random

from plyground import Playthrough, Thought, ask, load_agent, load_game

GAME = load_game("othello")
RACE_EMPTIES, RACES = 16, 8


def solve(play: Playthrough, threads: int = 1) -> tuple[Thought, float]:
    """The engine's thought, and the CPU time that it took."""
    agent = load_agent(f"engine:time=3600,threads={threads}", GAME)
    began = time.process_time()
    thought = ask(agent, play.turn(play.movers[0], Random(1))).thought
    spent = time.process_time() - began
    agent.close()
    assert thought is not None
    return thought, spent


def problems(folder: Path) -> dict[int, str]:
    """Every line of the suite, by its number."""
    return {
        number: line
        for path in folder.glob("fforum-*-*.obf")
        for number, line in enumerate(path.read_text().splitlines(), int(path.stem.split("-")[1]))
        if line.strip()
    }


def numbers(text: str) -> list[int]:
    spans = [[int(end) for end in span.split("-")] for span in text.split(",")]
    return [number for span in spans for number in range(span[0], span[-1] + 1)]


def check(number: int, line: str, threads: int) -> bool:
    """Whether the engine proves the published margin, with one of the moves that get it."""
    margins = {move: int(n) for move, n in re.findall(r"(\w\d):([+-]\d+)", line.lower())}
    thought, cpu = solve(Playthrough(GAME, line), threads)
    right = thought.exact and thought.score == margins.get(thought.pv[0]) == max(margins.values())
    print(
        f"{number:>3}{line[:64].count('-'):>9}{thought.pv[0]:>6}{thought.score:>+8.0f}"
        f"{thought.nodes:>15,}{cpu:>8.3f}{thought.seconds:>9.3f}{'' if right else '  WRONG'}",
        flush=True,
    )
    return right


def ending(rng: Random) -> Playthrough:
    player = load_agent("engine:depth=4,noise=3,exact=false", GAME)
    while True:
        play = Playthrough(GAME)
        while play.movers:
            turn = play.turn(play.movers[0], rng)
            if turn.view["board"].count("-") == RACE_EMPTIES and len(turn.legal) > 1:
                return play
            play.play(turn.seat, ask(player, turn).move)


def rhino_seconds(program: str, play: Playthrough) -> float:
    """The CPU time that solving adds to starting GRhino and telling it the moves."""

    def run(commands: list[str]) -> float:
        began = sum(os.times()[2:4])
        subprocess.run(
            [program, "--book=0", f"--end={RACE_EMPTIES}", f"--win={RACE_EMPTIES}"],
            input="\n".join(["boardsize 8", "clear_board", *commands, "quit", ""]),
            text=True,
            capture_output=True,
            check=True,
        )
        return sum(os.times()[2:4]) - began

    moves = [f"play {'bw'[seat]} {move}" for _, seat, move in play.steps if move != "pass"]
    return run([*moves, f"genmove {'bw'[play.movers[0]]}"]) - run(moves)


def race() -> None:
    program = shutil.which("gtp-rhino") or shutil.which("/usr/games/gtp-rhino")
    if program is None:
        print("No race: gtp-rhino, from the package grhino, is not installed")
        return
    rng = Random(1)
    endings = [ending(rng) for _ in range(RACES)]
    ours = sum(solve(play)[1] for play in endings)
    theirs = sum(rhino_seconds(program, play) for play in endings)
    print(
        f"{RACES} endings with {RACE_EMPTIES} empty squares: {ours:.2f} s of CPU, "
        f"GRhino {theirs:.2f} s, which is {theirs / ours:.1f} times as long"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--numbers", type=numbers, default="1-19,40-44")
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    suite = problems(options.folder)
    if missing := [number for number in options.numbers if number not in suite]:
        parser.error(f"no fforum-*.obf in {options.folder} has position {missing[0]}")
    print(f"{'FFO':>3}{'empties':>9}{'move':>6}{'margin':>8}{'nodes':>15}{'CPU s':>8}{'wall s':>9}")
    right = [check(number, suite[number], options.threads) for number in options.numbers]
    print(f"{sum(right)} of {len(right)} are right")
    race()
    sys.exit(not all(right))


if __name__ == "__main__":
    main()
