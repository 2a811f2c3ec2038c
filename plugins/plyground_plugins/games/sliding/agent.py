"""A player of the sliding puzzle: a row at a time, as people do, or by the shortest way."""

from collections.abc import Iterator
from typing import Any

from plyground import Agent, Attempt, Choice, Game, Thought, Turn, option
from plyground_plugins.games.racing import pause
from plyground_plugins.games.sliding.board import Tiles, Tray, adjacent, goal_of, slid
from plyground_plugins.games.sliding.drawing import counted
from plyground_plugins.games.sliding.game import Sliding
from plyground_plugins.games.sliding.problem import SlidingProblem
from plyground_plugins.games.sliding.solver import IdaStar
from plyground_plugins.solvers.paths import BreadthFirst, Given, Space

#: By level, the mean seconds a move. A row at a time, 15 tiles take about 100 moves.
SECONDS = {1: 3.0, 2: 2.0, 3: 1.3, 4: 0.9, 5: 0.6, 6: 0.4, 7: 0.25, 8: 0.1}
_LONGEST_SEARCH = 5.0

#: For each tray along the way, the tile to slide and why.
Plan = dict[Tiles, tuple[int, Thought]]


class Slider(Agent):
    """Brings the tiles home in order. At level 8 it takes the shortest way, up to 15 tiles."""

    level: int = option(
        8, "Its pace in a race, from a beginner's to all but instant", least=1, most=8
    )
    time: float | None = option(None, "Mean seconds a move in a race", least=0)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._plan: Plan = {}

    @classmethod
    def objection(cls, game: Game[Any]) -> str | None:
        return None if isinstance(game, Sliding) else "it plays only the sliding puzzle"

    def prepare(self, game: Game[Any]) -> None:
        assert isinstance(game, Sliding)
        if self._is_exact(game.size):  # have the tables ready before any clock runs
            _shortest(Tray(slid(game.goal, game.goal[-2]), game.size))

    def choose(self, turn: Turn) -> Choice:
        assert isinstance(turn.game, Sliding)
        tray = Tray(tuple(turn.view["trays"][turn.seat]), turn.game.size)
        if tray.tiles not in self._plan:
            self._plan = (self._is_exact(tray.width) and _shortest(tray)) or _by_stages(tray)
        tile, thought = self._plan[tray.tiles]
        mean = SECONDS[self.level] if self.time is None else self.time
        return Choice(str(tile), thought, wait=pause(turn, mean))

    def _is_exact(self, size: int) -> bool:
        return self.level == 8 and size <= 4


def _shortest(tray: Tray) -> Plan:
    """Empty if it takes too long to find."""
    moves = IdaStar().run(Attempt(SlidingProblem(), tray, _LONGEST_SEARCH)).answer or []
    return _plan(tray.tiles, moves, "shortest way", "The puzzle is {} from solved.")


def _by_stages(tray: Tray) -> Plan:
    """The fewest moves that bring the next tiles home, and leave the earlier ones there."""
    tiles, width = tray
    goal, settled = goal_of(len(tiles)), set[int]()
    stages = _stages(width)
    rule, group = next(stages)
    while all(tiles[tile - 1] == tile for tile in group):
        settled.update(tile - 1 for tile in group)
        rule, group = next(stages)

    def neighbours(places: tuple[int, ...]) -> Iterator[tuple[int, tuple[int, ...]]]:
        """A state is the cells of the blank and of the group. A move is the blank's new cell."""
        blank, *rest = places
        for cell in adjacent(len(goal), width)[blank]:
            if cell not in settled:
                yield cell, (cell, *(blank if place == cell else place for place in rest))

    start, homes = tuple(map(tiles.index, (0, *group))), tuple(map(goal.index, group))
    space = Space(start, lambda places: places[1:] == homes, neighbours, lambda _: 0)
    moves, after = [], tiles
    for cell in BreadthFirst().run(Attempt(Given(), space)).answer or ():
        moves.append(after[cell])
        after = slid(after, after[cell])
    names = " and ".join(map(str, group)) if len(group) < 3 else "the last three"
    return _plan(tiles, moves, rule, f"Bring {names} home, in {{}}.")


def _stages(width: int) -> Iterator[tuple[str, tuple[int, ...]]]:
    """The end of a row can only go in as a pair, and so can a column of the last two rows."""
    for row in range(width - 2):
        *singles, last_but_one, last = range(row * width + 1, (row + 1) * width + 1)
        yield from ((f"row {row + 1}", (tile,)) for tile in singles)
        yield f"end of row {row + 1}", (last_but_one, last)
    corner = (width - 1) * width
    for tile in range(corner - width + 1, corner - 1):
        yield "last two rows", (tile, tile + width)
    yield "last corner", (corner - 1, corner, corner + width - 1)


def _plan(tiles: Tiles, moves: list[int], rule: str, note: str) -> Plan:
    plan = {}
    for made, tile in enumerate(moves):
        plan[tiles] = tile, Thought(rule=rule, note=note.format(counted(len(moves) - made)))
        tiles = slid(tiles, tile)
    return plan
