"""Simulations a CPU-second of `mcts`, beside OpenSpiel's MCTS bot in C++.

    ./run bench mcts [--rounds 3] [GAME]...

Both search from the start and from the same two later positions, with a new tree each time and one
playout a simulation. The peer's playouts are uniform, and ours follow the kernel's policy. Go is
played at 9x9.
"""

import argparse
import statistics
import sys
from random import Random
from time import process_time

import pyspiel

from plyground import Playthrough, ask, load_agent, load_game

GOALS = {"othello": 25, "checkers": 10, "go": 4}
LINES = {
    "othello": "f5 d6 c3 d3 c4 f4 f6 f3 e6 e7 d7 g6 f8 f7 g5 h6 h4 g4 h3 h5",
    "checkers": "11-15 23-19 8-11 22-17 4-8 17-13 15-18 24-20 11-15 28-24 8-11 26-23",
    "go": "E5 C5 E7 E3 G4 C7 D4 C4 D3 D2 C3 B3 C2 B2 E2 C1 F3 D8 E8 D6 E6 D5 E4 E9",
}
OURS, THEIRS = {"othello": 50_000, "checkers": 50_000, "go": 10_000}, 2_000


def ours(name: str, moves: list[str]) -> float:
    line = Playthrough(game := load_game(name))
    for move in moves:
        line.play(line.movers[0], move)
    agent = load_agent(f"mcts:simulations={OURS[name]}", game)
    turn = line.turn(line.movers[0], Random(1))
    started = process_time()
    return ask(agent, turn).thought.nodes / (process_time() - started)


def peer(name: str, moves: list[str]) -> float:
    game = pyspiel.load_game(name, {"board_size": 9} if name == "go" else {})
    state = game.new_initial_state()
    for ply, move in enumerate(moves):
        if name == "go":
            move = f"{'BW'[ply % 2]} {move.lower()}"
        state.apply_action(state.string_to_action(in_coordinates(move) if "-" in move else move))
    bot = pyspiel.MCTSBot(
        game, pyspiel.RandomRolloutEvaluator(1, 1), 1.0, THEIRS, 1000, False, 1, False
    )
    started = process_time()
    return bot.mcts_search(state).explore_count / (process_time() - started)


def in_coordinates(move: str) -> str:
    """A checkers move as OpenSpiel writes it, with the first player at the bottom."""
    places = (divmod(int(square) - 1, 4) for square in move.split("-"))
    return "".join(f"{'hgfedcba'[2 * column + 1 - row % 2]}{row + 1}" for row, column in places)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(GOALS))
    arguments = parser.parse_args()
    if not {*arguments.games} <= GOALS.keys():
        parser.error(f"the games are {', '.join(GOALS)}")
    rounds, missed = max(1, arguments.rounds), False
    for name in arguments.games or GOALS:
        goal, line = GOALS[name], LINES[name].split()
        starts = [[], line[: len(line) // 2], line] * rounds
        speeds = [(ours(name, moves), peer(name, moves)) for moves in starts]
        mine, theirs = map(statistics.median, zip(*speeds, strict=True))
        ratio = statistics.median(mine / theirs for mine, theirs in speeds)
        print(f"{name}: {mine:,.0f} against {theirs:,.0f}, {ratio:.1f} times; the goal is {goal}")
        missed |= ratio < goal
    sys.exit(missed)


if __name__ == "__main__":
    main()
