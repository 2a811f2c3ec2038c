"""Checks of the rules at one state: who moves, what they may do, and what it is worth."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any

import msgspec

from plyground.chance import KeyedRandom
from plyground.errors import BadInput, brief
from plyground.game import CHANCE, Game
from plyground.protocol import MoveText
from plyground.testing.report import Broken, require, who

#: How many of a mover's moves are tried at one state, of perhaps hundreds.
_TRIED = 4


def check_movers(game: Game[Any], state: Any) -> tuple[int, ...]:
    movers = game.movers(state)
    require(isinstance(movers, tuple), f"movers() must return a tuple, not {brief(movers)}")
    if movers == (CHANCE,):
        require(game.chance, "chance is to move, but the game has neither odds() nor roll()")
        return movers
    seats = all(type(seat) is int and 0 <= seat < game.seats for seat in movers)
    require(
        seats and len(set(movers)) == len(movers),
        f"movers() gave {movers}: it must be different seats below {game.seats}, or CHANCE alone",
    )
    require(len(movers) < 2 or game.simultaneous, "several seats move, so set simultaneous = True")
    return movers


def check_moves(game: Game[Any], state: Any, seat: int) -> Sequence[str]:
    moves = game.moves(state, seat)
    listed = isinstance(moves, Sequence) and not isinstance(moves, str)
    require(listed, f"moves() must return a list or tuple, not {type(moves).__name__}")
    require(moves, f"{who(seat)} is a mover but has no moves")
    try:
        msgspec.convert(list(moves), list[MoveText])
    except msgspec.ValidationError as error:
        raise Broken(f"moves must be short strings: {error}") from None
    require(all(moves), "a move is the empty string")
    require(len(set(moves)) == len(moves), f"{who(seat)} has the same move twice")
    return moves


def odds_at(game: Game[Any], state: Any) -> Mapping[str, float] | None:
    """The odds, or None where the game can only roll."""
    with suppress(NotImplementedError):
        return game.odds(state)
    return None


def check_roll(game: Game[Any], state: Any, rng: Random) -> str:
    """Draw a chance move from the kind of generator that a server uses."""
    key = rng.randbytes(16).hex()
    move, again = (game.roll(state, KeyedRandom(key, 0)) for _ in range(2))
    require(isinstance(move, str), f"a chance move must be a string, not {brief(move)}")
    require(move == again, "roll() must draw only from the generator that it is given")
    if (odds := odds_at(game, state)) is not None:
        require(all(p > 0 for p in odds.values()), "every one of the odds must be above 0")
        total = math.fsum(odds.values())
        require(math.isclose(total, 1), f"the odds sum to {total}, not 1")
        require(move in odds, f"roll() gave {brief(move)}, which odds() does not list")
    return move


def some_moves(game: Game[Any], state: Any, seat: int, rng: Random) -> list[str]:
    if seat == CHANCE:
        return list(dict.fromkeys(check_roll(game, state, rng) for _ in range(_TRIED)))
    moves = list(check_moves(game, state, seat))
    require(moves == list(game.moves(state, seat)), "moves() differs from one call to the next")
    return rng.sample(moves, min(_TRIED, len(moves)))


def check_play(game: Game[Any], state: Any, seat: int, move: str) -> Any:
    after = game.play(state, seat, move)
    require(after == game.play(state, seat, move), f"play() of {move!r} gave two different states")
    remaining = check_movers(game, after)
    if remaining and not game.race:
        for other in set(game.movers(state)) - {seat}:
            require(
                other in remaining and {*game.moves(state, other)} <= {*game.moves(after, other)},
                f"{move!r} by {who(seat)} takes a move from {who(other)}, so set race = True",
            )
    return after


def check_scores(game: Game[Any], state: Any) -> None:
    scores = game.scores(state)
    require(
        isinstance(scores, Sequence) and len(scores) == game.seats and all(map(_finite, scores)),
        f"scores() must give one finite number for each seat, not {brief(scores)}",
    )


def check_evaluations(game: Game[Any], state: Any) -> None:
    for name, evaluate in [("evaluate", game.evaluate), *game.evaluations().items()]:
        for seat in range(game.seats):
            value = evaluate(state, seat)
            require(
                _finite(value) and abs(value) <= 10_000,
                f"evaluation {name!r} gave {brief(value)}, which is not a number within ±10,000",
            )


def check_position(game: Game[Any], state: Any, rng: Random) -> None:
    """A written position reads back, and a damaged one is refused in words."""
    written = game.write_position(state)
    read = game.read_position(written)
    require(game.write_position(read) == written, f"position {written!r} changes when read back")
    # A position has no past, so it may allow more than the state did, but never less.
    for seat in game.movers(state):
        require(
            seat in game.movers(read) and {*game.moves(state, seat)} <= {*game.moves(read, seat)},
            f"{who(seat)} loses moves when position {written!r} is read back",
        )
    cut = rng.randint(0, len(written))
    for damaged in "", written[:cut], written[cut:], f"{written[:cut]}?{written[cut + 1 :]}":
        try:
            game.read_position(damaged)
        except BadInput:
            continue
        except Exception as error:
            raise Broken(f"read_position({damaged!r}) must raise BadInput: {error!r}") from error


def _finite(value: object) -> bool:
    return isinstance(value, int | float) and math.isfinite(value)
