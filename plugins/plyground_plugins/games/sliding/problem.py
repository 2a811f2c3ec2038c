"""The problem `sliding`: how it is read, stated as a space, checked and told."""

from collections.abc import Iterator, Mapping
from functools import partial
from operator import getitem
from textwrap import fill
from typing import Any

from plyground import BadInput, Outcome, Source, option
from plyground_plugins.games.sliding import drawing
from plyground_plugins.games.sliding.board import (
    Goal,
    Tiles,
    Tray,
    distance,
    goal_of,
    is_solvable,
    neighbours,
)
from plyground_plugins.games.sliding.display import SearchDisplay
from plyground_plugins.games.sliding.reading import read_trays
from plyground_plugins.solvers.paths import Moves, PathProblem, Space

_MOST_PRINTED = 500


class SlidingProblem(PathProblem[Tray]):
    """Find the fewest slides that put the tiles of an 8-puzzle or 15-puzzle in order."""

    solver = "idastar"
    example = "2 8 1 / 4 6 7 / 3 0 5"
    strategies = "bfs", "dfs", "astar", "idastar:patterns=false", "idastar"
    #: A well shuffled 24-puzzle would take days.
    patience = 300
    most_bytes = 4 * 2**20
    goal: Goal = option("blank-last", "Where the blank ends: after the tiles, or before them")
    width: int | None = option(None, "Tiles in a row, for one line that is not a square", least=2)

    def read(self, source: Source) -> Iterator[Tray]:
        if not (trays := [*read_trays(source.text, self.width)]):
            raise BadInput(
                "there is no puzzle here; write the tiles row by row, with 0 for the blank"
            )
        return iter(trays)

    def space(self, instance: Tray) -> Space | str:
        """Its estimate is the Manhattan distance."""
        tiles, width = instance
        goal = goal_of(len(tiles), self.goal)
        if not is_solvable(tiles, width, goal):
            other: Goal = "blank-first" if self.goal == "blank-last" else "blank-last"
            reason = f"it cannot reach {_in_short(goal)} unless two tiles are swapped"
            if is_solvable(tiles, width, another := goal_of(len(tiles), other)):
                reason += f"; if the goal is {_in_short(another)}, add -o goal={other}"
            return reason
        cells = range(len(tiles))
        far = [[tile and distance(at, goal.index(tile), width) for tile in cells] for at in cells]
        moves = partial(neighbours, width=width)
        return Space(tiles, goal.__eq__, moves, lambda state: sum(map(getitem, far, state)))

    def check(self, instance: Tray, answer: Moves) -> str | None:
        places = {tile: divmod(at, instance.width) for at, tile in enumerate(instance.tiles)}
        for number, tile in enumerate(answer, start=1):
            (row, column), blank = places.get(tile, places[0]), places[0]
            if abs(row - blank[0]) + abs(column - blank[1]) != 1:
                return f"at move {number}, tile {tile} is not beside the blank"
            places[0], places[tile] = places[tile], blank
        if tuple(sorted(places, key=places.__getitem__)) != goal_of(len(places), self.goal):
            return "the moves do not put the tiles in order"
        return None

    def report(self, instance: Tray, outcome: Outcome[Moves]) -> Mapping[str, Any]:
        moves = outcome.answer
        return {"moves": moves, "length": None if moves is None else len(moves), "goal": self.goal}

    def text(self, instance: Tray, answer: Moves) -> str:
        shown = " ".join(map(str, answer[:_MOST_PRINTED]))
        if len(answer) > _MOST_PRINTED:
            shown += " … (--json gives them all)"
        told = f"{drawing.counted(len(answer))}: {shown}" if answer else "It is in order already."
        return f"{drawing.tray_text(*instance)}\n{fill(told, 78)}"

    def display(self, instance: Tray) -> SearchDisplay:
        return SearchDisplay(instance, goal_of(len(instance.tiles), self.goal))


def _in_short(goal: Tiles) -> str:
    return " ".join(map(str, goal if len(goal) < 6 else (*goal[:2], "…", *goal[-2:])))
