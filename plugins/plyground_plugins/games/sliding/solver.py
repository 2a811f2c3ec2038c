"""The fast solver of sliding puzzles."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from plyground import Attempt, Outcome, option
from plyground_plugins.games.sliding.board import Tray, adjacent
from plyground_plugins.solvers.paths import Deepening, Search, Space

if TYPE_CHECKING:
    from plyground_plugins.games.sliding.patterns.search import Descent

#: Steps between two looks at the clock: a few milliseconds.
_STRETCH = 200_000


class IdaStar(Deepening):
    """IDA*, guided by additive pattern databases. Its path is the shortest, and needs no memory."""

    patterns: bool = option(True, "Use pattern databases, and not the Manhattan distance")

    def search(self, space: Space, attempt: Attempt[Any]) -> Search:
        if not (self.patterns and isinstance(attempt.instance, Tray)):
            return (yield from super().search(space, attempt))
        cells, width = len(space.start), attempt.instance.width
        is_turned = not space.is_goal(tuple(range(cells)))

        def renamed(tiles: Sequence[int]) -> list[int]:
            """The tables have the blank first. So has the other goal, turned and renumbered."""
            return [-tile % cells if is_turned else tile for tile in tiles]

        def upright(tiles: Sequence[int]) -> list[int]:
            return renamed(tiles[::-1] if is_turned else tiles)

        # Moves are tried in the same order as when the search is watched.
        sides = [others[:: -1 if is_turned else 1] for others in adjacent(cells, width)]
        # Which tables are needed, if any, depends on the instance, so `prepare` cannot load them.
        descent = attempt.off_the_clock(_descent, upright(space.start), sides, width, attempt)
        if descent is None:
            return Outcome("gave up")
        if attempt.watched:
            guided = space._replace(estimate=lambda tiles: descent.estimate(upright(tiles)))
            return (yield from super().search(guided, attempt))
        moves = None
        while moves is None and not attempt.expired():
            moves = descent.advance(_STRETCH)
        attempt.counters.update(descent.work)
        return Outcome("gave up") if moves is None else Outcome("solved", renamed(moves))


def _descent(
    tiles: list[int], sides: list[tuple[int, ...]], width: int, attempt: Attempt[Any]
) -> "Descent | None":
    from plyground_plugins.games.sliding.patterns.search import Descent
    from plyground_plugins.games.sliding.patterns.tables import Cancelled, patterns

    try:
        descent = Descent(tiles, sides, patterns(len(tiles), width, attempt.cancelled))
    except Cancelled:
        return None
    descent.advance(0)  # which compiles it
    return descent
