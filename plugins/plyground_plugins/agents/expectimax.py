"""Expectimax: each seat picks what is best for itself, and chance is averaged."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from plyground import CHANCE, WIN, Game, TreeStep
from plyground_plugins.agents.evaluation import outcome
from plyground_plugins.agents.search import Line, Search, Searcher

#: What a win is worth: the top of the evaluations' scale. At `WIN`, the faintest hope of one would
#: outweigh everything else in an average.
CERTAIN = 10_000

Worth = Callable[[Any, int], list[float]]


class Expectimax(Searcher):
    """Searches games of chance for any number of seats, weighing each outcome by its odds."""

    @classmethod
    def objection(cls, game: Game[Any]) -> str | None:
        if game.simultaneous or game.secret or not game.supplies("sample"):
            return "it needs a game with one mover at a time and no secrets"
        if game.chance and not game.supplies("odds"):
            return "it needs the odds of each chance move, and the game has no odds()"
        return None

    def lines(self, search: Search, moves: Sequence[str], depth: int) -> list[Line]:
        game, seats = search.game, range(search.game.seats)
        # Points stay as they are.
        scale = 1 if game.seats == 1 or game.for_points else CERTAIN / WIN

        @cache  # dice reach the same state in many orders
        def worth(state: Any, left: int) -> list[float]:
            """What each seat can expect from a state, looking `left` moves ahead."""
            search.visit()
            if not (movers := game.movers(state)):
                return [scale * outcome(game, state, seat, depth - left) for seat in seats]
            if left == 0:
                search.estimated = True
                return [search.evaluate(state, seat) for seat in seats]

            (mover,) = movers
            if mover == CHANCE:
                odds = game.odds(state).items()
                after = [(p, ahead(play(state, CHANCE, move), left - 1)) for move, p in odds]
                return [sum(p * values[seat] for p, values in after) for seat in seats]
            states = (play(state, mover, move) for move in game.moves(state, mover))
            return max((ahead(each, left - 1) for each in states), key=lambda values: values[mover])

        play, ahead = _traced(search, worth)
        root, seat = search.root, search.seat
        try:
            return [Line(ahead(play(root, seat, m), depth - 1)[seat], (m,)) for m in moves]
        finally:
            worth.cache_clear()  # it refers to itself, so it would linger until a full collection


def _traced(search: Search, worth: Worth) -> tuple[Callable[[Any, int, str], Any], Worth]:
    """The game's `play` and the search's `worth`, made to tell the watcher if there is one."""
    watch = search.watch

    def down(state: Any, mover: int, move: str) -> Any:
        if watch:
            watch(TreeStep("down", mover, move))
        return search.game.play(state, mover, move)

    def up(state: Any, left: int) -> list[float]:
        values = worth(state, left)
        if watch:
            watch(TreeStep("up", score=values[search.seat]))
        return values

    return (down, up) if watch else (search.game.play, worth)
