"""Counts the leaves of a game's move tree: the usual proof that a move generator is right."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from plyground import CHANCE, BadInput, Game
from plyground._bundled import quirks

#: Python counts about this many leaves in the time that it takes to load a kernel.
_FEW_LEAVES = 20_000

#: Counts the leaves under an unfinished state, or gives None if the rules must look for themselves.
Shortcut = Callable[[Any, int], int | None]


def count_leaves(game: Game[Any], state: Any, depth: int, shortcut: Shortcut | None = None) -> int:
    """The lines of `depth` moves from a state. In most games, one that ends sooner counts once."""
    if depth == 0:
        return 1
    if not (movers := game.movers(state)):
        return int(quirks(game).perft_counts_endings)
    if depth == 1:  # the last moves need only be counted, not played
        return sum(len(_moves(game, state, seat)) for seat in movers)
    if shortcut and (leaves := shortcut(state, depth)):
        return leaves
    return sum(
        count_leaves(game, game.play(state, seat, move), depth - 1, shortcut)
        for seat in movers
        for move in _moves(game, state, seat)
    )


def count_by_move(
    game: Game[Any], state: Any, depth: int, shortcut: Shortcut | None = None
) -> Iterator[tuple[str, int]]:
    """The leaves under each first move, written `SEAT:MOVE` where several seats may move."""
    movers = game.movers(state) if depth else ()
    for seat in movers:
        for move in _moves(game, state, seat):
            leaves = count_leaves(game, game.play(state, seat, move), depth - 1, shortcut)
            yield (f"{seat}:{move}" if len(movers) > 1 else move), leaves


def is_large(game: Game[Any], state: Any, depth: int) -> bool:
    """Whether a count is worth loading, and perhaps compiling, a kernel for."""
    return any(count_leaves(game, state, less) > _FEW_LEAVES for less in range(depth))


def by_kernel(game: Game[Any]) -> Shortcut | None:
    """Native counting, compiled and ready, if the game has a kernel.

    A kernel does not know how many repetitions end a game, so the rules take lines with any.
    Nor does it know which moves a ban on repeating forbids, so the rules count all of such a game.
    """
    if (kernel := game.kernel()) is None or kernel.unrepeatable:
        return None
    from plyground_clients.analysis.native.perft import count_natively

    return partial(count_natively, kernel)


def _moves(game: Game[Any], state: Any, seat: int) -> Sequence[str]:
    if seat != CHANCE:
        return game.moves(state, seat)
    if not game.supplies("odds"):
        raise BadInput(f"{game.title} does not list its chance moves, so they cannot be counted")
    return [move for move, odds in game.odds(state).items() if odds > 0]
