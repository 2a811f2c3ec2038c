"""Counts the leaves of a game's move tree: the usual proof that a move generator is right."""

from collections.abc import Iterator, Sequence
from typing import Any

from plyground import CHANCE, BadInput, Game


def count_leaves(game: Game[Any], state: Any, depth: int) -> int:
    """The lines of `depth` moves from a state. A game that ends sooner counts once."""
    if depth == 0 or not (movers := game.movers(state)):
        return 1
    if depth == 1:  # the last moves need only be counted, not played
        return sum(len(_moves(game, state, seat)) for seat in movers)
    return sum(
        count_leaves(game, game.play(state, seat, move), depth - 1)
        for seat in movers
        for move in _moves(game, state, seat)
    )


def count_by_move(game: Game[Any], state: Any, depth: int) -> Iterator[tuple[str, int]]:
    """The leaves under each first move, written `SEAT:MOVE` where several seats may move."""
    movers = game.movers(state) if depth else ()
    for seat in movers:
        for move in _moves(game, state, seat):
            leaves = count_leaves(game, game.play(state, seat, move), depth - 1)
            yield (f"{seat}:{move}" if len(movers) > 1 else move), leaves


def _moves(game: Game[Any], state: Any, seat: int) -> Sequence[str]:
    if seat != CHANCE:
        return game.moves(state, seat)
    if not game.supplies("odds"):
        raise BadInput(f"{game.title} does not list its chance moves, so they cannot be counted")
    return [move for move, odds in game.odds(state).items() if odds > 0]
