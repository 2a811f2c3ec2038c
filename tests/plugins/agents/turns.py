"""Turns to put before agents."""

from dataclasses import replace
from random import Random

from plyground import Playthrough


def turn_after(game, moves="", seed=0, **changes):
    playthrough = Playthrough(game)
    for move in moves.split():
        playthrough.play(playthrough.movers[0], move)
    return replace(playthrough.turn(playthrough.movers[0], Random(seed)), **changes)


def random_turn(game, seed):
    """A turn from anywhere in a random game, the last moves included."""
    rng, playthrough, moves = Random(seed), Playthrough(game), []
    while playthrough.movers:
        (seat,) = playthrough.movers
        moves.append(rng.choice(game.moves(playthrough.state, seat)))
        playthrough.play(seat, moves[-1])
    return turn_after(game, " ".join(moves[: rng.randrange(len(moves))]), seed)
