"""Alpha-beta: minimax's answer, without the lines that cannot change it."""

from collections.abc import Sequence
from math import inf
from typing import Any

from plyground import TreeStep
from plyground_plugins.agents.search import Line, Search, Searcher


def alphabeta(search: Search, state: Any, depth: int, alpha: float, beta: float) -> Line:
    """The line that best play follows from a state, looking `depth` moves ahead.

    Higher up the tree, the searching seat can already make sure of `alpha`, and its opponent can
    hold it to `beta`. A score between the two is minimax's. Any other is only a bound, which is
    enough: one of the players will keep the game from coming here.
    """
    search.visit()
    game, watch = search.game, search.watch
    if not (movers := game.movers(state)):
        return search.outcome(state, depth)
    if depth == 0:
        return search.estimate(state)

    (mover,) = movers  # asked each time, for some games let a seat move twice running
    maximising, merit = mover == search.seat, search.merit[mover]
    best = Line(-inf if maximising else inf)
    # The sooner a good move is tried, the more is cut off; and good elsewhere is often good here.
    for move in sorted(game.moves(state, mover), key=merit.__getitem__, reverse=True):
        if watch:
            watch(TreeStep("down", mover, move, window=(alpha, beta)))
        line = alphabeta(search, game.play(state, mover, move), depth - 1, alpha, beta)
        if maximising and line.score > best.score:
            best, alpha = line.after(move), max(alpha, line.score)
        elif not maximising and line.score < best.score:
            best, beta = line.after(move), min(beta, line.score)
        if watch:
            watch(TreeStep("up", score=line.score, window=(alpha, beta)))
        if alpha >= beta:
            if watch:
                watch(TreeStep("cut"))
            break
    merit[best.moves[0]] += 2**depth  # a deeper search is stronger evidence
    return best


class AlphaBeta(Searcher):
    """Searches as deep as its time allows, skipping lines that cannot matter."""

    def lines(self, search: Search, moves: Sequence[str], depth: int) -> list[Line]:
        lines, alpha = [], -inf
        for move in moves:
            if search.watch:
                search.watch(TreeStep("down", search.seat, move, window=(alpha, inf)))
            state = search.game.play(search.root, search.seat, move)
            line = alphabeta(search, state, depth - 1, alpha, inf).after(move)
            lines.append(line._replace(bound=line.score <= alpha))
            alpha = max(alpha, line.score)
            if search.watch:
                search.watch(TreeStep("up", score=line.score, window=(alpha, inf)))
        return lines
