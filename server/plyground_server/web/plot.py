"""Lays out the plot of a rating, for a template to draw as SVG."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from plyground.protocol import LedgerEntry

_STEPS = (10, 20, 50, 100, 200, 500, 1000)
_MOST_GAPS = 4


class Plot(NamedTuple):
    """Places are in hundredths of the width and height, from the top left."""

    #: The rating before the first match and after each, as the `points` of a polyline.
    points: str
    last: float
    #: Round ratings, each with its place.
    ticks: list[tuple[int, float]]


def rating_plot(ledger: Sequence[LedgerEntry]) -> Plot:
    """A step for each match, since an evening's matches would all fall on one date."""
    ratings = [ledger[-1].before, *(entry.after for entry in reversed(ledger))]
    least, most = min(ratings), max(ratings)
    step = next((each for each in _STEPS if most - least <= each * _MOST_GAPS), _STEPS[-1])
    low = math.floor(least / step) * step
    high = math.ceil(most / step) * step
    if low == high:
        low, high = low - step, high + step

    def place(rating: float) -> float:
        return round(100 * (high - rating) / (high - low), 1)

    points = (f"{100 * n / len(ledger):.1f},{place(each)}" for n, each in enumerate(ratings))
    ticks = [(tick, place(tick)) for tick in range(low, high + 1, step)]
    return Plot(" ".join(points), place(ratings[-1]), ticks)
