"""Minimax: try every line, and expect each side to pick what is best for itself."""

from collections.abc import Sequence
from typing import Any

from plyground import TreeStep, option
from plyground_plugins.agents.search import MAX_DEPTH, Line, Search, Searcher


def minimax(search: Search, state: Any, depth: int) -> Line:
    """The line that best play follows from a state, looking `depth` moves ahead."""
    search.visit()
    game = search.game
    if not (movers := game.movers(state)):
        return search.outcome(state, depth)
    if depth == 0:
        return search.estimate(state)

    (mover,) = movers  # asked each time, for some games let a seat move twice running
    lines = (follow(search, state, mover, move, depth) for move in game.moves(state, mover))
    pick = max if mover == search.seat else min
    return pick(lines, key=lambda line: line.score)


def follow(search: Search, state: Any, mover: int, move: str, depth: int) -> Line:
    """The best line that begins with a move."""
    if search.watch:
        search.watch(TreeStep("down", mover, move))
    line = minimax(search, search.game.play(state, mover, move), depth - 1)
    if search.watch:
        search.watch(TreeStep("up", score=line.score))
    return line.after(move)


class Minimax(Searcher):
    """Searches every line to a fixed depth."""

    depth: int | None = option(4, "Moves to look ahead", least=1, most=MAX_DEPTH)

    def lines(self, search: Search, moves: Sequence[str], depth: int) -> list[Line]:
        return [follow(search, search.root, search.seat, move, depth) for move in moves]
