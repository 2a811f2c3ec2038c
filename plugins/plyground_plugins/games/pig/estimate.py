"""A quick estimate of each seat's chance, for any number of seats."""

import math
from functools import cache, lru_cache
from statistics import fmean

from plyground_plugins.games.pig.table import GOAL, Table

#: A turn gains 8.1 points, give or take 10.8. So over a race of n points the gap between two seats
#: drifts by 5.4 * sqrt(n), and a logistic curve of this width * sqrt(n) fits that normal one.
_WIDTH = 3.1


def chance_to_win(table: Table, seat: int) -> float:
    if table.rolling:
        return fmean(chance_to_win(table.rolled(face), seat) for face in range(1, 7))
    if table.banked[table.turn] + table.stake >= GOAL:
        return float(seat == table.turn)
    return _chances(table).get(seat, 0.0)


@lru_cache(maxsize=64)  # a search asks about each seat in a row
def _chances(table: Table) -> dict[int, float]:
    """Treat the game as a race, in which moving sooner is worth a part of a turn."""
    order = table.order
    points = [
        table.banked[seat] - _turn_worth(0) * wait / len(order) for wait, seat in enumerate(order)
    ]
    points[0] += _turn_worth(table.stake) - _turn_worth(0)
    to_go = max(1.0, GOAL - sum(sorted(points)[-2:]) / 2)
    weights = [math.exp(each / (_WIDTH * math.sqrt(to_go))) for each in points]
    total = sum(weights)
    return {seat: weight / total for seat, weight in zip(order, weights, strict=True)}


@cache
def _turn_worth(stake: int) -> float:
    """What a turn banks on average. From 20 up, a roll risks as much as it gains."""
    return stake if stake >= 20 else sum(_turn_worth(stake + face) for face in range(2, 7)) / 6
