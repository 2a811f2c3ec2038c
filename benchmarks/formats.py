"""Games read in a CPU-second in each format, beside replaying them through the game's rules.

    ./run bench formats [--games 500] [--rounds 3]

The games are random, of at most 60 plies. Reading includes checking that each move is legal.
"""

import argparse
import statistics
import sys
from random import Random
from time import process_time
from typing import Any

from plyground import Format, Game, GameRecord, Played, Player, Source, load_game

GOAL = 1500


def random_game(name: str, game: Game[Any], rng: Random) -> GameRecord:
    state, moves = game.start(), list[Played]()
    while (movers := game.movers(state)) and len(moves) < 60:
        moves.append(Played(movers[0], move := rng.choice(game.moves(state, movers[0]))))
        state = game.play(state, movers[0], move)
    players = Player("Ann"), Player("Bob")
    return GameRecord(game=name, version=1, players=players, moves=tuple(moves), started=1e9)


def replaying(game: Game[Any], records: list[GameRecord]) -> float:
    started = process_time()
    for record in records:
        state = game.start()
        for played in record.moves:
            if played.move is None or played.move not in game.moves(state, played.seat):
                sys.exit(f"{played.move} is not legal")
            state = game.play(state, played.seat, played.move)
    return len(records) / (process_time() - started)


def reading(form: Format, records: list[GameRecord]) -> float:
    source = Source("".join(map(form.write, records)).encode())
    started = process_time()
    read = [
        each.moves for each in form.read(source, lambda _: None) if isinstance(each, GameRecord)
    ]
    seconds = process_time() - started
    if read != [record.moves for record in records]:
        sys.exit(f"{form.name} read other games than it wrote")
    return len(read) / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--rounds", type=int, default=3)
    asked, missed = parser.parse_args(), False
    rounds = range(max(1, asked.rounds))
    for name in "checkers", "othello":
        game = load_game(name)
        records = [random_game(name, game, Random(seed)) for seed in range(max(1, asked.games))]
        rules = statistics.median(replaying(game, records) for _ in rounds)
        for form in (each for each in game.formats() if type(each).write is not Format.write):
            speed = statistics.median(reading(form, records) for _ in rounds)
            print(
                f"{form.name}: {speed:,.0f} games/s, {speed / rules:.1f} times the rules'"
                f" {rules:,.0f}; the goal is {GOAL:,}"
            )
            missed |= speed < GOAL
    sys.exit(missed)


if __name__ == "__main__":
    main()
